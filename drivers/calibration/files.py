"""The files that a calibration leaves, all named after its settings file."""

from pathlib import Path

from coach.calibration.rolls import Roll
from drivers.calibration.table import ROLLS_HEADER, roll_lines
from drivers.config.settings_extension import claim_settings
from drivers.new_file import append_whole, write_whole


class Files:
    """Checked before the first kick, so that no run ends with nowhere to put its result."""

    def __init__(
        self, out: Path | None, overwrite: bool, config: str | None, measuring: bool
    ) -> None:
        def written(settings: Path) -> list[Path]:
            plot, *tables = _companions(settings)
            return [plot, *(tables if measuring else [])]

        self.settings = claim_settings(out, "calibrated", config, overwrite, written)
        self.plot, self.kicks, self.rolls = _companions(self.settings)
        self._count = 0

    def keep(self, roll: Roll, contact: float) -> None:
        """On disk at once, so that even a killed run loses only the kick in hand."""
        self._count += 1
        first = self._count == 1
        lines = ROLLS_HEADER * first + roll_lines(self._count, roll, contact)
        (write_whole if first else append_whole)(self.rolls, lines)


def _companions(settings: Path) -> tuple[Path, Path, Path]:
    stem = settings.stem
    return (
        settings.with_name(f"{stem}.png"),
        settings.with_name(f"{stem}-kicks.csv"),
        settings.with_name(f"{stem}-rolls.csv"),
    )
