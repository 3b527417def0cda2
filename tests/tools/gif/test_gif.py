import av
import numpy as np
import pytest
from PIL import Image
from typer import Typer
from typer.testing import CliRunner

from coach.errors import InputError
from coach.model.geometry import Vec
from coach.model.scene import Ball
from coach.teams import PerTeam
from drivers.recording.log_file import Kind
from drivers.recording.match_log import MatchLog, Tick
from drivers.recording.setup import Setup
from tests.drivers.views.snapshots import snapshot_of, with_ball
from tools.gif.command import register


@pytest.fixture(scope="module")
def recording(settings, tmp_path_factory):
    """Ten seconds of a ball rolling to the right, with a goal after six."""
    path = tmp_path_factory.mktemp("gif") / "match.log"
    log = MatchLog(path, Setup(settings), Kind.VISION, {})
    for tick in range(250):
        snapshot = snapshot_of(settings, shapes=(), score=PerTeam(int(tick >= 150), 0))
        ball = Ball(Vec(tick / 125 - 1, -0.9))
        log.write(Tick(10**18 + tick * 40_000_000, [], with_ball(snapshot, ball)))
    log.close()
    return path


def gif(*arguments):
    app = Typer()
    register(app)
    words = [*map(str, arguments), "--width", "480"]
    return CliRunner().invoke(app, words, catch_exceptions=False).output


def ball_column(picture):
    pixels = np.asarray(picture.convert("RGB"), int)[picture.height * 3 // 4 :]
    return np.nonzero(pixels[..., 0] - pixels[..., 1] > 60)[1].mean()


def test_the_ball_rolls_in_real_time(recording, tmp_path):
    gif(recording, tmp_path / "a.gif", "--start", 1, "--duration", 1, "--toggle", "roles")
    with Image.open(tmp_path / "a.gif") as picture:
        assert (picture.width, picture.n_frames, picture.info["duration"]) == (480, 25, 40)
        before = ball_column(picture)
        picture.seek(24)
        assert ball_column(picture) - before == pytest.approx(0.19 * 480 / 3.45, abs=3)


def test_it_ends_on_the_first_goal_by_default(recording, tmp_path):
    assert "Wrote 5.5 s to 8.0 s" in gif(recording, tmp_path / "a.gif", "--duration", 2.5)


def test_mistakes_are_named_and_nothing_is_lost(recording, tmp_path):
    (old := tmp_path / "old.gif").write_text("mine")
    for arguments, complaint in (
        ([old], "already exists"),
        ([tmp_path / "a.avi"], "must end in .gif or .mp4"),
        ([recording, "--overwrite"], "the recording itself"),
        ([old, "--overwrite", "--start", 99], "past the recording's end"),
        ([old, "--overwrite", "--toggle", "rolls"], "no layer rolls"),
    ):
        with pytest.raises(InputError, match=complaint):
            gif(recording, *arguments, "--duration", 0.2)
    assert old.read_text() == "mine"
    assert list(tmp_path.iterdir()) == [old]


def test_an_mp4_plays_in_real_time_to_the_recordings_end(recording, tmp_path):
    gif(recording, tmp_path / "a.MP4", "--start", 8, "--duration", "inf")
    with av.open(tmp_path / "a.MP4") as video:
        assert "mp4" in video.format.name
        frames = list(video.decode())
    assert (len(frames), frames[25].time) == (49, 1.0)
    moved = ball_column(frames[25].to_image()) - ball_column(frames[0].to_image())
    assert moved == pytest.approx(0.2 * 480 / 3.45, abs=3)
