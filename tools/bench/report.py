"""Running benchmarks and printing their figures as they come."""

import json
import sys
from collections.abc import Iterator
from importlib import import_module

from drivers.bench.figure import Figure


def report(topics: list[str], quick: bool, grsim_host: str | None, as_json: bool) -> None:
    text = sys.stderr if as_json else sys.stdout
    figures = []
    for topic in topics:
        print(topic, file=text, flush=True)
        for figure in _measure(topic, quick, grsim_host):
            line = f"  {figure.name:<62} {_text(figure.value):>9} {figure.unit:<12} {figure.target}"
            print(line.rstrip(), file=text, flush=True)
            figures.append({"topic": topic, **figure._asdict()})
    if as_json:
        print(json.dumps({"figures": figures}))


def _text(value: float | None) -> str:
    if value is None:
        return "-"
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"


def _measure(topic: str, quick: bool, grsim_host: str | None) -> Iterator[Figure]:
    module = import_module(f"drivers.bench.{topic}")
    figures: Iterator[Figure] = (
        module.measure(quick) if grsim_host is None else module.measure_on_grsim(quick, grsim_host)
    )
    return figures
