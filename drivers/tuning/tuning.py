"""One run of `coach tune`, from a strategy's name to a settings file and a plot."""

from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from coach.errors import InputError
from coach.settings.parameters import Described, describe
from coach.strategy import Strategy
from drivers.batch.progress import tell
from drivers.batch.runner import RunOptions
from drivers.config import tuned_name
from drivers.config.settings_extension import claim_settings, write_extension
from drivers.config.strategy_file import load_strategy
from drivers.settings_file import load_settings
from drivers.tuning.search import Gain, Generation, check, result_of, search
from drivers.tuning.trials import Trials

SPARRING = ("classic", "wall")


class Tuned(NamedTuple):
    start: list[Described]  # the parameters that were searched, as they were
    values: dict[str, float]
    gain: Gain
    out: Path
    plot: Path | None


class Tuning(NamedTuple):
    strategy: str
    opponents: Sequence[str]  # none: itself as declared, and the sparring teams
    config: str
    physics: str
    only: Sequence[str]  # the parameters to search; none: all
    generations: int
    candidates: int  # in each generation
    matches: int  # for each candidate
    checks: int  # matches on fresh seeds
    duration: float
    spread: float  # of the first generation, as a share of each parameter's range
    seed: int

    def run(self, options: RunOptions, out: Path | None, overwrite: bool) -> Tuned:
        settings = load_settings(self.config).overridden({"simulator": {"physics": self.physics}})
        strategy = load_strategy(self.strategy)
        strategy.configure(settings.blue)
        start = {each.name: each.value for each in describe(strategy.parameters)}
        searched = self._searched(strategy)
        out = claim_settings(
            out, "tuned", self.config, overwrite, lambda p: [p.with_suffix(".png")]
        )

        # The opponent that is its own kind keeps its declared values, whatever the settings say.
        declared = {each.name: each.default for each in describe(strategy.parameters)}
        pool = self.opponents or (tuned_name.with_values(self.strategy, declared), *SPARRING)
        trials = Trials(self.strategy, start, pool, settings, self.duration, options)
        generations: list[Generation] = []
        sizes = self.generations, self.candidates, self.matches
        for each in search(trials, searched, *sizes, self.spread, self.seed):
            generations.append(each)
            count = f"{len(generations)} of {self.generations}"
            tell(f"Generation {count}: {fmean(each.margins):+.2f} goals a minute on average")
        values = result_of(generations)
        gain = check(trials, {}, values, self.checks, self.seed)

        keys = strategy.settings_for(start | values)
        write_extension(out, self.config, keys, f"Written by coach tune. {verdict(gain)}")
        plot = out.with_suffix(".png") if find_spec("matplotlib") else None
        if plot:
            from drivers.tuning.plot import plot_search

            plot_search(plot, searched, generations, verdict(gain))
        return Tuned(searched, values, gain, out, plot)

    def _searched(self, strategy: Strategy) -> list[Described]:
        found = {each.name: each for each in describe(strategy.parameters)}
        if not found:
            raise InputError(f"{self.strategy} declares no parameters, so there is nothing to tune")
        if unknown := [name for name in self.only if name not in found]:
            raise InputError(f"--only {unknown[0]}: the parameters are {', '.join(found)}")
        return [found[name] for name in dict.fromkeys(self.only or found)]


def verdict(gain: Gain) -> str:
    low, high = gain.interval
    figures = (
        f"{gain.after - gain.before:+.2f} goals a minute (95% interval {low:+.2f} to {high:+.2f}, "
        f"{gain.matches} fresh seeds)"
    )
    return f"A gain of {figures}." if gain.shown else f"No gain was shown: {figures}."
