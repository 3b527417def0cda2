"""The window's other half: it decides which moment is shown, and when a simulated match ticks."""

from collections.abc import Callable, Iterable, Mapping
from math import inf
from pathlib import Path
from time import perf_counter

from coach.errors import CoachError
from coach.model.inputs import Drive, GamepadPresence, Input, Quit, SetParameter
from coach.model.scene import Placement
from coach.referee.events import Call, Event
from coach.teams import Team
from drivers.config.strategy_source import StrategySource
from drivers.match.peripherals import Controls, Peripheral, parameters_of
from drivers.match.reloading import one_line
from drivers.views.messages import Bench, Mode
from drivers.views.requests import ChooseStrategy, Press, Request, SaveTest, Seek
from drivers.views.wording import timestamp
from drivers.workbench.playhead import Playhead
from drivers.workbench.simulated import SimulatedTimeline
from drivers.workbench.timeline import NotExactError, Timeline
from drivers.workbench.what_if import WhatIf

NEWS_SECONDS = 6.0
REFRESH = 0.1  # seconds between the pictures of a still moment


class _GivenUpError(Exception):
    """The person will not wait for a what-if after all."""


class Workbench(Peripheral):
    """Shows a main timeline, or a what-if that branches off it and leaves it untouched.

    As a peripheral of the main timeline's match, it holds each tick back until that is due.
    """

    def __init__(
        self, controls: Controls, main: Playhead, sources: Mapping[Team, StrategySource]
    ) -> None:
        self.quit = False
        self._controls = controls
        self._main = self.playhead = main
        self._what_if = WhatIf(sources)
        self._origin = ""  # how the what-if began
        self._news, self._news_until = "", -inf
        self._shown: object = None
        self._next_refresh = 0.0

    def before_tick(self) -> None:
        self.run()

    def run(self) -> None:
        """Until the main timeline's match is due a tick, or somebody quits."""
        while not self.turn():
            pass

    def inputs(self) -> Iterable[Input]:
        return [Quit()] * self.quit

    def pause(self) -> None:
        self._show()

    def turn(self) -> bool:
        """Show, listen and move on. True once the main match should tick, or all is over."""
        self._show()
        heard = self._controls.listen(self.playhead.rest())
        last_seek = next((asked for asked in heard[::-1] if isinstance(asked, Seek)), None)
        for asked in heard:
            try:
                if asked is last_seek or not isinstance(asked, Seek):  # dragging sends many
                    self._obey(asked)
            except CoachError as error:
                self.tell(one_line(error), inf)
        playhead, main = self.playhead, self._main
        playhead.timeline.work()
        due = playhead.move()
        if due and playhead is not main and playhead.live:
            self.guarded(playhead.live.match.advance)
        return self._over or (due and playhead is main)

    def tell(self, news: str, seconds: float = NEWS_SECONDS) -> None:
        """Show a message, for some seconds or until the next request."""
        self._news, self._news_until = news, perf_counter() + seconds

    def guarded(self, tick: Callable[[], object]) -> None:
        """Play a tick. A strategy that fails only pauses the view, so that it can be mended."""
        try:
            tick()
        except CoachError as error:
            self.playhead.pause()
            self.tell(one_line(error), inf)

    @property
    def _over(self) -> bool:
        return self.quit or (self._main.live is not None and self._main.live.match.quit)

    def _obey(self, asked: Input | Request) -> None:
        playhead, timeline = self.playhead, self.playhead.timeline
        if asked in (Press.WHAT_IF, Press.BACK, Press.PAUSE) or isinstance(asked, ChooseStrategy):
            self._news = ""
        match asked:
            case Quit():
                self.quit = True
            case Press.WHAT_IF:
                self._branch(timeline)
            case Press.BACK:
                self.playhead = self._main
            case ChooseStrategy(team, name):
                self._what_if.choose(team, name)
                if playhead is not self._main and playhead.live:
                    self._what_if.take_over(playhead.live.match)
                    playhead.live.changed()
            case SaveTest(team):
                self.tell(f"Saved {self._what_if.save_test(timeline, team, Path())}")
            case _ if isinstance(asked, Request):
                playhead.obey(asked)
            case _:
                self._pass_on(asked)

    def _pass_on(self, asked: Input) -> None:
        """Inputs act on the present, so they bring the view back to it."""
        playhead, live = self.playhead, self.playhead.live
        if isinstance(asked, GamepadPresence) and self._main.live:
            self._main.live.ask(asked, at_once=False)
        elif live is None:
            if isinstance(asked, Event) and asked.call is Call.HALT:  # a recording has no halt
                playhead.obey(Press.PAUSE)
        elif isinstance(asked, SetParameter):  # the view stays, for a what-if from there
            self._what_if.tuned[asked.team][asked.name] = asked.value
            live.ask(asked, at_once=True)
        elif isinstance(asked, Drive | Placement):
            if live.at_present and not (playhead.paused and isinstance(asked, Drive)):
                live.ask(asked, playhead.paused)
        else:
            if not live.at_present:
                playhead.obey(Seek(inf))
            live.ask(asked, playhead.paused)

    def _branch(self, timeline: Timeline) -> None:
        self.playhead.pause()
        try:
            match, how = self._what_if.match(timeline, self._progress)
        except _GivenUpError:
            how = ""
        self._news = ""
        if how:
            if self.playhead is self._main:
                self._origin = f"From {timestamp(timeline.position)} of {timeline.title}: {how}"
            speed = min(self.playhead.speed, 1.0)
            self.playhead = Playhead(SimulatedTimeline(match, "what if"), speed)

    def _progress(self, share: float) -> None:
        if perf_counter() < self._next_refresh:
            return
        self.tell(f"Replaying up to here: {share:.0%}. I starts from the scene; Escape gives up")
        self._show()
        heard = self._controls.listen()
        self.quit |= any(isinstance(asked, Quit) for asked in heard)
        if self._over or Press.BACK in heard:
            raise _GivenUpError
        if Press.WHAT_IF in heard:
            raise NotExactError("the replay was skipped")

    def _show(self) -> None:
        timeline, now = self.playhead.timeline, perf_counter()
        if timeline.snapshot is self._shown and now < self._next_refresh:
            return
        snapshot = self._shown = timeline.snapshot
        self._next_refresh = now + REFRESH
        if warnings := timeline.warnings():
            snapshot = snapshot._replace(notices=(*snapshot.notices, *warnings))
        self._controls.console.show(snapshot, self.bench)

    def bench(self) -> Bench:
        """What the window shows round the field."""
        playhead = self.playhead
        branched = playhead is not self._main
        return Bench(
            Mode.WHAT_IF if branched else Mode.SIMULATED if playhead.live else Mode.RECORDED,
            playhead.timeline.graphs(),
            parameters_of(playhead.live.match.tick) if playhead.live else (),
            playhead.playback(),
            self._origin if branched else playhead.timeline.title,
            self._news if perf_counter() < self._news_until else "",
            self._what_if.offered,
            self._what_if.choice,
        )
