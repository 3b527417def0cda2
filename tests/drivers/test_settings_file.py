import pytest

from coach.errors import InputError
from drivers.config.text_file import MAX_CHARACTERS
from drivers.settings_file import load_settings, preset_names


@pytest.fixture
def saved(tmp_path):
    def save(text, name="lab.toml"):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    return save


def refusal(source):
    with pytest.raises(InputError) as caught:
        load_settings(source)
    return str(caught.value)


@pytest.mark.parametrize("name", preset_names())
def test_every_preset_loads_and_can_be_extended(saved, name):
    assert load_settings(saved(f'extends = "{name.upper()}"')) == load_settings(name)


def test_a_chain_is_merged_key_by_key_from_each_files_own_folder(saved):
    saved('extends = "division-b"\n[field]\nlength = 8\nwidth = 5', "shared/hall.toml")
    weights = '[positioning]\nshoot_weights = "mine.npz"'
    middle = saved(f'extends = "hall.toml"\n[field]\nlength = 7\n{weights}', "shared/carpet.toml")
    lab = load_settings(saved('extends = "shared/carpet.toml"\nids = [4]'))
    assert (lab.field.length, lab.field.width, lab.field.goal_width) == (7, 5, 1)
    assert lab.blue.ids == lab.yellow.ids == (4,)
    assert lab.positioning.shoot_weights == str(middle.resolve().with_name("mine.npz"))


def test_a_teams_own_key_wins_within_a_file_and_the_later_file_wins_overall(saved):
    base = saved("[blue.robots]\nmax_speed = 2\n[robots]\nmax_speed = 1", "base.toml")
    both = load_settings(base)
    assert (both.blue.robots.max_speed, both.yellow.robots.max_speed) == (2, 1)
    slow = load_settings(saved('extends = "base.toml"\n[robots]\nmax_speed = 0.3'))
    assert slow.blue.robots.max_speed == slow.yellow.robots.max_speed == 0.3


@pytest.mark.parametrize("parent", ["lab.toml", "./other.toml"])
def test_a_loop_is_refused(saved, parent):
    saved('extends = "lab.toml"', "other.toml")
    assert "lab.toml: it extends itself" in refusal(saved(f'extends = "{parent}"'))


@pytest.mark.parametrize("parent", ["3v3", "~nobody-at-all/x.toml", "x" * 300], ids=len)
def test_a_missing_parent_names_the_file_that_asked_for_it_and_the_presets(saved, parent):
    path = saved(f'extends = "{parent}"')
    assert refusal(path).startswith(f"{path}: extends: ")
    assert "division-b" in refusal(path)


@pytest.mark.parametrize(
    ("text", "key", "nearest"),
    [
        ("[robots]\nmax_sped = 1", "robots.max_sped", "robots.max_speed"),
        ("[yellow.kick]\ncool_down = 1", "yellow.kick.cool_down", "yellow.kick.cooldown"),
        ("[feild]\nlength = 3", "feild", "field"),
        ("[field]\nstall_time = 3", "field.stall_time", "rules.stall_time"),
        ('extend = "2v2"', "extend", "extends"),
    ],
)
def test_an_unknown_key_names_its_file_and_the_nearest_key(saved, text, key, nearest):
    base = saved(text, "base.toml")
    message = refusal(saved('extends = "base.toml"'))
    assert message == f"{base}: unknown key {key}. The nearest valid key is {nearest}."


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[robots]\nmax_speed = 60", "robots.max_speed = 60: Input should be less than"),
        ("[robots]\nmax_speed = nan", "robots.max_speed = nan"),
        ('[field]\nlength = "long"', "field.length = 'long'"),
        ("[field]\ngoal_width = 3", "goal_width and area_width must not exceed width"),
        ("ids = [1, 1]", "an id stands twice"),
        ("ids = [16]", "ids.0 = 16"),
        ("robots = 3", "robots = 3"),
        ("[field]\nlength = 3\nLength = 4", "length stands twice"),
        ("[field]\nlength = 2,7", "(at line 2, column 11)\n  length = 2,7"),
        ("extends = \u201c2v2\u201d", "(at line 1, column 11)\n  extends = \u201c2v2"),
        ("ids = [1]".encode("utf-16"), "Save it as UTF-8"),
        pytest.param("#" * (MAX_CHARACTERS + 1), "at most 1,000,000 characters", id="huge"),
        pytest.param("ids = " + "[" * 5000, "not valid TOML", id="deep"),
        pytest.param("ids = " + "9" * 5000, "digits", id="digits"),
        pytest.param("k" * 900_000 + " = 1", "unknown key kkk", id="long key"),
        pytest.param("".join(f"k{n} = 1\n" for n in range(20_000)), "key k0.", id="many keys"),
        (r'extends = "~\u0000"', "control character"),
        ('[mqtt]\nca_file = "C:\\team\\new.pem"', "single quotes"),
        ("[radio]\nlow_battery = true", "radio.low_battery = True: this key is not a switch"),
        ("[ball]\nroll_deceleration = 1e-320", "ball.roll_deceleration = 1e-320"),
        ("[classic.normal]\nour_half = [1e308, 1e308, 0, 0]", "our_half.0 = 1e+308"),
    ],
)
def test_a_bad_file_is_refused_with_its_name_and_the_cause(saved, text, cause):
    path = saved(text)
    message = refusal(path)
    assert message.startswith(f"{path}: ")
    assert cause in message


def test_a_file_as_windows_saves_it_reads_the_same(saved):
    plain = load_settings(saved('[blue]\nname = "Équipe"\n'))
    assert plain.blue.name == "Équipe"
    assert load_settings(saved('\ufeff\r\n[Blue]\r\nNAME = "Équipe"\r\n')) == plain


def test_choices_are_read_in_any_letter_case(saved):
    text = """
        radio = {codec = "ascii", corrections.0.axes = ["-left", "forward", "turn"]}
        simulator = {realism = "good", dead = ["blue1"]}
        network.grsim_protocol = "grsim"
    """
    plain = load_settings(saved(text))
    assert load_settings(saved(text.upper())) == plain
