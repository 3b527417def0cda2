from pathlib import Path
from xml.etree import ElementTree

import pytest

from coach.errors import InputError
from tools.grsim_settings.command import grsim_settings


def values(path):
    return {var.get("name"): var.text for var in ElementTree.parse(path).iter("Var")}


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    monkeypatch.chdir(tmp_path)


def test_the_default_is_the_2v2_field_and_overwrites_nothing(capsys):
    grsim_settings()
    written = values("grsim.xml")
    keys = ("Robots Count", "Length", "Width", "Goal width", "Penalty width", "Penalty depth")
    assert [written[key] for key in keys] == ["2", "2.7", "2.0", "0.35", "0.7", "0.35"]
    assert "coach --grsim" in capsys.readouterr().out
    with pytest.raises(InputError, match="already exists"):
        grsim_settings(config="division-b")
    assert values("grsim.xml") == written


def test_installing_keeps_every_earlier_file():
    Path(".grsim.xml").write_text("mine")
    Path("ours.toml").write_text("ids = [1, 4]\n[field]\nlength = 4.0")
    grsim_settings(install=True)
    grsim_settings(config="ours.toml", install=True)
    assert Path(".grsim.xml.backup1").read_text() == "mine"
    assert values(".grsim.xml.backup2")["Length"] == "2.7"
    assert [values(".grsim.xml")[key] for key in ("Length", "Robots Count")] == ["4.0", "5"]


def test_the_walls_behind_the_goals_have_their_own_margin():
    grsim_settings(config="division-a")
    assert values("grsim.xml")["Margin behind the goal lines"] == "0.6"
