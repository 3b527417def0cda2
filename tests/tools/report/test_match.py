import os
import re
import shutil
import subprocess
from html.parser import HTMLParser
from itertools import chain

import pytest

from coach.codec import Reply
from coach.errors import InputError
from coach.model.geometry import Vec
from coach.referee.state import Phase
from coach.snapshot import RobotStatus
from coach.teams import PerTeam, Side, Team
from drivers.generated import vision_pb2
from drivers.recording import snapshots
from drivers.recording.log_file import Kind, LogReader, LogWriter, Record
from drivers.report.reading import read_match
from tests.drivers.views.snapshots import snapshot_of
from tools.report.command import report as command


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.links, self.text = [], [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.links += [value for key, value in attributes if key in ("href", "src")]

    def handle_data(self, data):
        self.text += data


def written(path, records):
    with LogWriter(path) as writer:
        for record in records:
            writer.write(record)
    return path


def records_of(path, *kinds):
    with LogReader(path) as reader:
        return [record for record in reader if record.kind in kinds]


def log_of(path, shots):
    """Our own recording of these snapshots, ten to the second."""
    payloads = (snapshots.encode(snapshots.storable(snapshot)) for snapshot in shots)
    return written(path, (Record(n * 10**8, Kind.BLANK, data) for n, data in enumerate(payloads)))


def test_our_recording_gives_the_matchs_own_figures_on_a_page_of_its_own(played, report):
    path, result = played
    figures, html = report(path)
    assert all(figures[key] == result[key] for key in ("score", "teams", "goals"))
    page = Page(html)
    assert "</script><img src=x>&amp;" in page.text
    assert ("img" in page.tags, page.tags.count("script")) == (False, 2)
    assert all(link.startswith(("#", "data:")) for link in page.links)
    assert html.count('class="kick blue scored"') == result["score"]["blue"]


@pytest.mark.parametrize("kinds", [(Kind.VISION, Kind.REFEREE), (Kind.VISION,)])
def test_vision_alone_gives_the_same_match(played, tmp_path, kinds):
    path, result = played
    records = records_of(path, *kinds)
    goals = result["goals"]
    if Kind.REFEREE not in kinds:  # nothing says that the teams change ends
        records, goals = records[: len(records) // 2], [g for g in goals if g["time"] < 15]
    found = read_match(written(tmp_path / "league.log", records))
    assert found.refereed == (Kind.REFEREE in kinds)
    assert found.statistics.goals == tuple(
        (pytest.approx(goal["time"], abs=0.3), goal["team"]) for goal in goals
    )
    # Blue is drawn attacking +x in both halves.
    scored = [kick for kick in found.shots if kick.outcome == "goal"]
    assert [kick.end.x > 1.2 for kick in scored] == [True] * len(goals)


def test_a_silent_camera_and_lost_frames_are_counted(played, tmp_path):
    def kept(record):
        frame = vision_pb2.Wrapper.FromString(record.payload).detection
        lost = frame.frame_number in (*range(100, 130), 200, 300)
        return not (frame.camera_id == 0 and lost)

    records = filter(kept, records_of(played[0], Kind.VISION)[:2000])
    first, *others = read_match(written(tmp_path / "a.log", records)).cameras.all.values()
    assert (first.lost, first.gaps, first.rate) == (32, 1, pytest.approx(60, abs=1))
    assert first.longest_gap == pytest.approx(31 / 60, abs=0.01)
    assert {(camera.lost, camera.gaps) for camera in others} == {(0, 0)}


def test_calls_batteries_distance_and_cut_offs(settings, report, tmp_path):
    def at(tick):
        game = {"fouls": PerTeam(0, int(tick >= 20)), "yellow_cards": PerTeam(int(tick >= 50), 0)}
        reason = "<b>pushing</b>" * (tick >= 20)
        snapshot = snapshot_of(settings, clock=tick / 10, reason=reason, **game)
        mover, *rest = snapshot.scene.robots
        scene = snapshot.scene._replace(robots=(mover._replace(velocity=Vec(0.3, 0.4)), *rest))
        reply = Reply(0, battery=12.6 - tick / 100)
        status = RobotStatus(Team.BLUE, 0, f"stalled for {tick} s", tick % 40 >= 30, reply)
        return snapshot._replace(scene=scene, fleet=(status,), latency=0.05)

    path = log_of(tmp_path / "a.log", map(at, range(101)))
    found = read_match(path)
    assert list(found.timeline.calls) == [
        (2.0, "foul", Team.YELLOW, "<b>pushing</b>"),
        (5.0, "yellow card", Team.BLUE, ""),
    ]
    robot = found.movement.robots(Team.BLUE)[0]
    assert (robot.distance, robot.top_speed) == pytest.approx((5.0, 0.5))
    (incident,) = found.incidents.all.values()
    assert (incident.count, incident.seconds) == (2, pytest.approx(2.0))
    text = Page(report(path)[1]).text
    for words in ("11.6 from 12.6", "blue0: stalled for 30 s", "50 ms", "Foul: <b>pushing</b>"):
        assert words in text


def test_of_several_matches_the_longest_is_chosen(played, settings, report, tmp_path):
    extra = records_of(log_of(tmp_path / "b.log", [snapshot_of(settings, clock=0.0)]), Kind.BLANK)
    path = written(tmp_path / "a.log", chain(records_of(played[0], Kind.BLANK), extra))
    figures = report(path)[0]
    assert figures["score"] == played[1]["score"]
    assert "match 1 of 2" in figures["remarks"][0]
    assert report(path, "--match", 2)[0]["score"] == {"blue": 0, "yellow": 0}
    with pytest.raises(InputError, match="holds 2 matches"):
        report(path, "--match", 3)


def test_a_long_match_keeps_a_timeline_of_bounded_size(settings, tmp_path):
    shots = (
        snapshot_of(settings, clock=20.0 * n, phase=Phase.PLAY, blue_side=Side.RIGHT)
        for n in range(360)
    )
    spells = read_match(log_of(tmp_path / "a.log", shots)).timeline.spells.values()
    assert (len(spells) <= 121, sum(spell.samples for spell in spells)) == (True, 359)
    assert all(spell.advance < 0 for spell in spells)  # the ball lies in blue's half


def test_a_torn_recording_is_reported_as_far_as_it_goes(played, report, tmp_path):
    (torn := tmp_path / "torn.log").write_bytes(played[0].read_bytes()[:200_001])
    assert "cut short" in report(torn)[0]["remarks"][0]


def test_mistakes_are_named_and_nothing_is_lost(played, tmp_path):
    (old := tmp_path / "old.html").write_text("mine")
    for file, out, overwrite, complaint in (
        (played[0], old, False, "already exists"),
        (played[0], played[0], True, "itself"),
        (old, tmp_path / "new.html", False, "not an SSL log"),
        (tmp_path / "absent.log", old, True, "no file"),
    ):
        with pytest.raises(InputError, match=complaint):
            command(file, out, overwrite=overwrite)
    assert (old.read_text(), list(tmp_path.iterdir())) == ("mine", [old])


# Picks the last goal, drags the slider to each end, and notes where the ball is drawn.
VISITOR = """<script>
[...document.querySelectorAll("button[data-goal]")].at(-1).click();
const ends = [0, 99].map((value) => {
  Object.assign(document.getElementById("seek"), { value }).dispatchEvent(new Event("input"));
  return document.querySelector("circle.ball").transform.baseVal[0].matrix.e;
});
document.body.dataset.seen = [...ends, document.querySelectorAll(".player").length];
</script>"""


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")
def test_a_goal_plays_in_a_browser(played, report, tmp_path):
    (page := tmp_path / "visited.html").write_text(report(played[0])[1] + VISITOR, "utf-8")
    flags = "--headless --disable-gpu --no-first-run --disable-background-networking"
    flags += " --disable-component-update" + " --no-sandbox" * (os.geteuid() == 0)
    profile = f"--user-data-dir={tmp_path / 'profile'}"
    arguments = ["chromium", *flags.split(), profile, "--dump-dom", page.as_uri()]
    dom = subprocess.run(arguments, capture_output=True, text=True, timeout=120).stdout
    start, end, robots = map(float, re.search(r'data-seen="(.*?)"', dom)[1].split(","))
    assert (start < 1.35 < end, robots) == (True, 4)
