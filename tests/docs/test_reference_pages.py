import re
import tomllib
from pathlib import Path
from typing import get_args

from pydantic import BaseModel

from coach.playbook.roles import DIAGRAM
from coach.settings import Settings
from coach.settings.modern import ModernParameters
from coach.settings.parameters import describe
from drivers.settings_file import load_settings, preset_names

DOCS = Path(__file__).parents[2] / "docs"


def page(name):
    return (DOCS / name).read_text(encoding="utf-8")


def keys(model, table=()):
    """Every key of the schema, with the tables that it stands in, as if shared by both teams."""
    for name, field in model.model_fields.items():
        kinds = (field.annotation, *get_args(field.annotation))
        inner = [kind for kind in kinds if isinstance(kind, type) and issubclass(kind, BaseModel)]
        if inner:
            yield from keys(inner[0], () if name in ("blue", "yellow") else (*table, name))
        else:
            yield table or ("blue",), name


def sections():
    """The text of each table's sections, by the top-level table's name."""
    return re.findall(r"^### `\[(\w+)(.*?)(?=^#|\Z)", page("settings.md"), re.M | re.S)


def test_no_key_is_missing_from_the_docs():
    linked = re.findall(r"^\| `\[(\w+)[\w.]*\]` \| \[.*\]\((\w+\.md)", page("settings.md"), re.M)
    texts = sections() + [(table, page(name)) for table, name in linked]
    missing = {
        ".".join((*tables, key))
        for tables, key in keys(Settings)
        if not any(
            table == tables[0] and re.search(rf"`{key}`|^{key} =", text, re.M)
            for table, text in texts
        )
    }
    assert not missing


def test_the_documented_defaults_are_those_of_2v2(settings):
    actual = {
        "field": settings.field,
        "ball": settings.ball,
        "robots": settings.blue.robots,
        "kick": settings.blue.kick,
    }
    texts = dict(sections())
    for table, section in actual.items():
        rows = re.findall(r"^\| `(\w+)` \| ([\d.]+|true|false) \|", texts[table], re.M)
        documented = tomllib.loads("\n".join(" = ".join(row) for row in rows))
        assert documented == section.model_dump(exclude={"per_robot", "wheels"}, exclude_none=True)


def test_every_preset_is_listed():
    presets = page("settings.md").split("## Presets")[1].split("##")[0]
    assert sorted(re.findall(r"^\| `([\w-]+)`", presets, re.M)) == preset_names()


def test_the_example_file_does_what_it_says(tmp_path):
    path = tmp_path / "lab.toml"
    path.write_text(re.search(r"```toml\n(.*?)```", page("settings.md"), re.S)[1])
    lab = load_settings(path)
    assert (lab.blue.ids, lab.yellow.ids) == ((3, 7), (0, 1, 2))
    assert lab.blue.robots.max_speed == lab.yellow.robots.max_speed == 1.2
    assert (lab.blue.robots.dribbler, lab.yellow.robots.dribbler) == (True, False)
    assert lab.blue.kick.of(7).a == 0.06 != lab.blue.kick.of(3).a


def test_the_parameters_of_modern_are_current():
    for each in describe(ModernParameters()):
        assert f"| `{each.name}` | {each.value:g} | {each.unit} |" in page("modern.md")


def test_the_role_diagram_is_current():
    assert f"```mermaid\n{DIAGRAM.mermaid()}\n```" in page("classic.md")
