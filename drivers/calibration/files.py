"""The files that a calibration leaves, all named after its settings file."""

from pathlib import Path

from coach.calibration.rolls import Roll
from coach.errors import InputError
from drivers.calibration.table import ROLLS_HEADER, roll_lines
from drivers.config.settings_extension import check_not_extended, numbered
from drivers.new_file import append_whole, claim, write_whole


class Files:
    """Checked before the first kick, so that no run ends with nowhere to put its result."""

    def __init__(
        self, out: Path | None, overwrite: bool, config: str | None, measuring: bool
    ) -> None:
        self._measuring = measuring
        if out and out.suffix.lower() != ".toml":
            raise InputError(f"--out names a settings file, so it must end in .toml: {out}")
        if out and config:
            check_not_extended(out, config)
        free = (n for n in numbered("calibrated") if not any(p.exists() for p in self._all(n)))
        self.settings = out or next(free)
        self.plot, self.kicks, self.rolls = _companions(self.settings)
        self._count = 0
        for path in self._all(self.settings):
            if not (overwrite and path.is_file()):
                claim(path, "choose another --out, or replace it with --overwrite")

    def keep(self, roll: Roll, contact: float) -> None:
        """On disk at once, so that even a killed run loses only the kick in hand."""
        self._count += 1
        first = self._count == 1
        lines = ROLLS_HEADER * first + roll_lines(self._count, roll, contact)
        (write_whole if first else append_whole)(self.rolls, lines)

    def _all(self, settings: Path) -> list[Path]:
        plot, *tables = _companions(settings)
        return [settings, plot, *(tables if self._measuring else [])]


def _companions(settings: Path) -> tuple[Path, Path, Path]:
    stem = settings.stem
    return (
        settings.with_name(f"{stem}.png"),
        settings.with_name(f"{stem}-kicks.csv"),
        settings.with_name(f"{stem}-rolls.csv"),
    )
