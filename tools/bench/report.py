"""Running benchmarks and printing their figures as they come."""

import json
import sys
from importlib import import_module


def report(topics: list[str], quick: bool, grsim: str | None, as_json: bool) -> None:
    text = sys.stderr if as_json else sys.stdout
    figures = []
    for topic in topics:
        print(topic, file=text, flush=True)
        bench = import_module(f"drivers.bench.{topic}")
        for figure in bench.measure_on_grsim(quick, grsim) if grsim else bench.measure(quick):
            line = f"  {figure.name:<62} {_text(figure.value):>9} {figure.unit:<12} {figure.target}"
            print(line.rstrip(), file=text, flush=True)
            figures.append({"topic": topic, **figure._asdict()})
    if as_json:
        print(json.dumps({"figures": figures}))


def _text(value: float | None) -> str:
    if value is None:
        return "-"
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"
