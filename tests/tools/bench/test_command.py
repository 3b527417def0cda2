import json
import subprocess
import sys


def bench(*arguments):
    command = [sys.executable, "-m", "tools", "bench", *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def test_a_topic_prints_its_figures_as_json():
    run = bench("referee", "--quick", "--json")
    figures = json.loads(run.stdout)["figures"]
    assert figures
    assert all(figure["topic"] == "referee" and figure["value"] > 0 for figure in figures)
    assert figures[0]["name"] in run.stderr


def test_an_unknown_topic_lists_the_real_ones():
    run = bench("speed")
    assert run.returncode == 2
    assert "simulator" in run.stderr
