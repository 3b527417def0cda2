"""Our field in the format of grSim's own settings file. grSim keeps its defaults for the rest."""

from xml.etree import ElementTree

from coach.settings import Settings

_Tree = dict[str, "_Tree | tuple[str, object]"]  # a value comes with grSim's name for its type

DIVISION = "Division B"


def settings_xml(settings: Settings) -> str:
    field, blue, yellow = settings.field, settings.blue, settings.yellow
    sizes = {
        "Length": field.length,
        "Width": field.width,
        "Radius": field.centre_radius,
        "Penalty width": field.area_width,
        "Penalty depth": field.area_depth,
        "Margin along the touch lines": field.margin,
        "Margin behind the goal lines": field.behind_goals,
        "Goal depth": field.goal_depth,
        "Goal width": field.goal_width,
        "Goal height": field.goal_height,
    }
    # grSim numbers its robots from 0, without gaps.
    count = max(*blue.squad, *yellow.squad) + 1
    geometry: _Tree = {
        "Game": {"Division": ("stringenum", DIVISION), "Robots Count": ("int", count)},
        "Field": {DIVISION: {name: ("double", size) for name, size in sizes.items()}},
    }
    root = ElementTree.Element("VarXML")
    _add_elements(root, {"Geometry": geometry})
    ElementTree.indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{ElementTree.tostring(root, "unicode")}\n'


def _add_elements(parent: ElementTree.Element, tree: _Tree) -> None:
    for name, content in tree.items():
        if isinstance(content, dict):
            _add_elements(ElementTree.SubElement(parent, "Var", name=name, type="list"), content)
        else:
            kind, value = content
            leaf = ElementTree.SubElement(parent, "Var", name=name, type=kind, minval="", maxval="")
            leaf.text = str(value)
