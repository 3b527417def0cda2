"""The field and the cameras' positions, to and from vision's geometry message."""

from math import hypot, tau

from coach.model.detections import Geometry
from drivers.generated import vision_pb2 as wire

MM = 1000.0
REACH = 50_000.0  # millimetres from the centre, beyond which nothing can be
CAMERAS = 32
LINE_THICKNESS = 10

# The key in `Field`, the name on the wire, and the least and most millimetres accepted.
_SIZES = (
    ("length", "field_length", 1000, 30_000),
    ("width", "field_width", 800, 20_000),
    ("goal_width", "goal_width", 100, 5000),
    ("goal_depth", "goal_depth", 20, 1000),
    ("goal_height", "goal_height", 50, 1000),
    ("margin", "boundary_width", 0, 3000),
    ("end_margin", "boundary_width_goal_line", 1, 3000),
    ("substitution_width", "goal_substitution_area_width", 0, 3000),
    ("area_depth", "penalty_area_depth", 0, 5000),
    ("area_width", "penalty_area_width", 0, 10_000),
    ("centre_radius", "center_circle_radius", 0, 3000),
)
_AREA_LINES = {"LeftPenaltyStretch": "area_width", "LeftFieldLeftPenaltyStretch": "area_depth"}
_REQUIRED_CALIBRATION = [f.name for f in wire.Calibration.DESCRIPTOR.fields if f.number <= 12]


def read_geometry(message: wire.Geometry) -> Geometry | None:
    """The message in metres, or None if no such field could exist."""
    given = _millimetres(message.field)
    field = {
        key: round(given[key]) / MM
        for key, _, low, high in _SIZES
        if key in given and low <= given[key] <= high
    }
    if "length" not in field or "width" not in field:
        return None
    widest = max(field.get("goal_width", 0), field.get("area_width", 0))
    if widest > field["width"] or field.get("area_depth", 0) >= field["length"] / 2:
        return None
    cameras = {}
    for camera in message.calib[:CAMERAS]:
        x, y = camera.derived_camera_world_tx, camera.derived_camera_world_ty
        z = camera.derived_camera_world_tz
        if camera.camera_id < CAMERAS and abs(x) < REACH and abs(y) < REACH and 0 < z < REACH:
            cameras[camera.camera_id] = (x / MM, y / MM, z / MM)
    if field.get("margin") == 0:  # `Field` has walls on all of its lines or on none
        field.pop("end_margin", None)
    return Geometry(field, cameras, _ball_model(message.models))


def _ball_model(models: wire.BallModels) -> dict[str, float]:
    """The values that are given and possible, under their names in `[ball]`."""
    straight, chipped = models.straight_two_phase, models.chip_fixed_loss
    given = (
        ("slide_deceleration", -straight.acc_slide, 50),
        ("roll_deceleration", -straight.acc_roll, 5),
        ("roll_ratio", straight.k_switch, 1),
        ("first_hop_ratio", chipped.damping_xy_first_hop, 1),
        ("bounce", chipped.damping_z, 1),
    )
    return {key: value for key, value, most in given if 0.001 < value <= most}


def _millimetres(size: wire.FieldSize) -> dict[str, float]:
    # Field 6 is a number only in the legacy message; as a list of lines it does not parse.
    legacy = wire.LegacyFieldSize.FromString(size.SerializeToString())
    if legacy.HasField("goal_width"):
        return {
            "length": legacy.field_length,
            "width": legacy.field_width,
            "goal_width": legacy.goal_width,
            "goal_depth": legacy.goal_depth,
            "margin": legacy.boundary_width,
            "centre_radius": legacy.center_circle_radius,
            # The rectangle around the rounded area of those years.
            "area_depth": legacy.defense_radius,
            "area_width": legacy.defense_stretch + 2 * legacy.defense_radius,
        }
    # grSim gives the areas and the circle only as markings.
    sizes: dict[str, float] = {
        _AREA_LINES[line.name]: hypot(line.p2.x - line.p1.x, line.p2.y - line.p1.y)
        for line in size.field_lines
        if line.name in _AREA_LINES
    }
    for arc in size.field_arcs:
        if arc.name == "CenterCircle":
            sizes["centre_radius"] = arc.radius + arc.thickness / 2
    present = {field.name: value for field, value in size.ListFields()}
    return sizes | {key: present[name] for key, name, _, _ in _SIZES if name in present}


def write_geometry(geometry: Geometry) -> wire.Geometry:
    """The message for a geometry, which must have a length and a width."""
    sizes = {key: round(value * MM) for key, value in geometry.field.items() if value is not None}
    size = wire.FieldSize(goal_width=0, goal_depth=0, boundary_width=0)
    for key, name, _, _ in _SIZES:
        if key in sizes:
            setattr(size, name, sizes[key])
    _add_markings(size)
    message = wire.Geometry(field=size)
    for camera, (x, y, z) in geometry.cameras.items():
        calibration = message.calib.add(**dict.fromkeys(_REQUIRED_CALIBRATION, 0))
        calibration.camera_id = camera
        calibration.q0 = 1  # half a turn about x: looking straight down
        calibration.tx, calibration.ty, calibration.tz = -x * MM, y * MM, z * MM
        calibration.derived_camera_world_tx = x * MM
        calibration.derived_camera_world_ty = y * MM
        calibration.derived_camera_world_tz = z * MM
    return message


def _add_markings(size: wire.FieldSize) -> None:
    """Add the markings, which other teams' programs draw and measure."""
    x, y = size.field_length / 2, size.field_width / 2
    lines = {
        "TopTouchLine": (-x, y, x, y),
        "BottomTouchLine": (-x, -y, x, -y),
        "LeftGoalLine": (-x, -y, -x, y),
        "RightGoalLine": (x, -y, x, y),
        "HalfwayLine": (0, -y, 0, y),
        "CenterLine": (-x, 0, x, 0),
    }
    if size.penalty_area_depth:
        front, side = x - size.penalty_area_depth, size.penalty_area_width / 2
        for end, sign in (("Left", -1), ("Right", 1)):
            goal, edge, left = sign * x, sign * front, -sign * side
            lines[f"{end}PenaltyStretch"] = (edge, -side, edge, side)
            lines[f"{end}FieldLeftPenaltyStretch"] = (goal, left, edge, left)
            lines[f"{end}FieldRightPenaltyStretch"] = (goal, -left, edge, -left)
    for name, (x1, y1, x2, y2) in lines.items():
        start, finish = wire.Point(x=x1, y=y1), wire.Point(x=x2, y=y2)
        size.field_lines.add(name=name, p1=start, p2=finish, thickness=LINE_THICKNESS)
    if size.center_circle_radius:
        size.field_arcs.add(
            name="CenterCircle",
            center=wire.Point(x=0, y=0),
            radius=size.center_circle_radius - LINE_THICKNESS / 2,
            a1=0,
            a2=tau,
            thickness=LINE_THICKNESS,
        )
