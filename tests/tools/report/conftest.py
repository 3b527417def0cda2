import json

import pytest
from typer import Typer
from typer.testing import CliRunner

import coach
from tools.report.command import register

HOSTILE = "</script><img src=x>&amp;\x1b[2J"


@pytest.fixture(scope="package")
def played(settings, tmp_path_factory):
    """A recording with goals in both halves, and the match's own result."""
    path = tmp_path_factory.mktemp("report") / "match.log"
    named = settings.overridden({"blue": {"name": HOSTILE}})
    options = {"blue": "classic", "yellow": "idle", "seed": 1, "duration": 30}
    with coach.Match(config=named, record=path, **options) as match:
        match.run()
    result = match.result()
    assert result["goals"][0]["time"] < 15 < result["goals"][-1]["time"]
    return path, result


@pytest.fixture
def report(tmp_path):
    """Runs the command, and gives its JSON and its page."""

    def run(file, *options):
        app, out = Typer(), tmp_path / "page.html"
        register(app)
        words = [*map(str, (file, "--out", out, "--json", "--overwrite", *options))]
        ended = CliRunner().invoke(app, words, catch_exceptions=False)
        assert "\x1b" not in ended.stderr
        return json.loads(ended.stdout), out.read_text(encoding="utf-8")

    return run
