"""The kick curve with its residuals."""

from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from coach.calibration.curve import Kick, miss, reach
from coach.settings.robots import KickCurve
from drivers.calibration.result import Result
from drivers.new_file import whole_file


def plot_fit(path: Path, result: Result, before: KickCurve) -> None:
    figure = Figure(figsize=(8, 6.5), layout="constrained")
    curves, residuals = figure.subplots(2, sharex=True, height_ratios=(2, 1))
    fits = {f"robot {number}": fit for number, fit in result.robots.items()}
    strongest = max(kick.power for kick in result.overall.kicks + result.overall.strays)
    powers = np.linspace(0, strongest * 1.02, 200).tolist()
    curves.plot([reach(before, p) for p in powers], powers, ":", color="grey", label="before")
    kinds: dict[str, tuple[str, str]] = {}
    for index, (name, fit) in enumerate((fits or {"fit": result.overall}).items()):
        curve, colour = fit.curve, f"C{index}"
        label = f"{name}: a = {curve.a:.5f}, d0 = {curve.d0:.0f} mm, scatter {fit.scatter:.1%}"
        curves.plot([reach(curve, p) for p in powers], powers, color=colour, lw=1, label=label)
        groups: list[tuple[str, list[Kick], str, str]] = [
            ("came to rest", [k for k in fit.kicks if not k.extrapolated], "o", "full"),
            ("extrapolated", [k for k in fit.kicks if k.extrapolated], "o", "none"),
            ("left out", fit.strays, "x", "full"),
        ]
        for kind, kicks, marker, fill in groups:
            style = {"marker": marker, "fillstyle": fill, "color": colour, "ls": "", "ms": 4.5}
            distances = [kick.distance for kick in kicks]
            curves.plot(distances, [kick.power for kick in kicks], **style)
            residuals.plot(distances, [miss(curve, kick) * 100 for kick in kicks], **style)
            if kicks:
                kinds[kind] = marker, fill
    for kind, (marker, fill) in kinds.items():
        curves.plot([], [], marker, fillstyle=fill, color="black", ms=4.5, label=kind)
    curves.set(title="Kick curve P = a √(d \N{MINUS SIGN} d0)", ylabel="power P (m/s)", ylim=0)
    curves.legend(loc="lower right")
    residuals.axhline(0, color="black", lw=0.8)
    residuals.set(xlabel="distance d from the robot's centre (m)", ylabel="beyond the fit (cm)")
    for axes in figure.axes:
        axes.grid(alpha=0.3)
    with whole_file(path) as file:
        figure.savefig(file, format="png", dpi=110)
