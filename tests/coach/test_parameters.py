import pytest

from coach import Match, Modern, ModernParameters, Parameters, Strategy, parameter
from coach.errors import InputError
from coach.settings.parameters import describe
from drivers.config import tuned_name
from drivers.config.strategy_file import load_strategy
from drivers.settings_file import load_settings

DEFAULT = ModernParameters()


class Numbers(Parameters):
    aim: float = parameter(0.2, 0, 0.5, "goal widths", "From the middle")


class Sniper(Strategy):
    parameters = Numbers()

    def play(self, world):
        return {}


def in_play(**options):
    return [coach.strategy.parameters for coach in Match(**options).tick.coaches.values()]


def test_each_team_has_its_own(tmp_path):
    file = tmp_path / "a.toml"
    file.write_text("[modern]\nfeint = 0.5\npatience = 2\n[yellow.modern]\npatience = 3\n")
    blue, yellow = in_play(config=str(file))
    assert (blue.feint, blue.patience, yellow.feint, yellow.patience) == (0.5, 2, 0.5, 3)
    assert Modern.parameters == DEFAULT


def test_values_after_a_name_win_over_the_settings(tmp_path):
    file = tmp_path / "me@lab.toml"
    file.write_text("[modern]\nfeint = 0.5\n")
    overrides = {"modern": {"feint": 0.1, "patience": 2}}
    blue, yellow = in_play(blue=f"modern@{file}", yellow="Modern@Patience=4", overrides=overrides)
    assert (blue.feint, blue.patience, yellow.feint, yellow.patience) == (0.5, 2, 0.1, 4)


def test_a_users_strategy_is_set_by_its_name_and_forgets_the_last_match():
    sniper = Sniper()
    assert in_play(blue=sniper, overrides={"parameters": {"sniper": {"aim": 0.4}}})[0].aim == 0.4
    assert in_play(blue=sniper)[0].aim == 0.2


def test_a_subclass_of_modern_follows_both_tables():
    class Mine(Modern):
        pass

    overrides = {"modern": {"feint": 0.1}, "parameters": {"mine": {"patience": 2}}}
    mine, plain = in_play(blue=Mine, overrides=overrides)
    assert (mine.feint, mine.patience, plain.patience) == (0.1, 2, DEFAULT.patience)


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("modern@fient=0.1", "The nearest is feint"),
        ("modern@feint=9", "feint = 9.0: Input should be less"),
        ("modern@feint=nan", "finite"),
        ("modern@feint=0,1", "decimal points"),
        ("modern@absent.toml", "neither a file nor a preset"),
        ("classic@feint=0.1", "The strategy has none"),
    ],
)
def test_a_mistake_after_a_name_is_explained(name, message):
    with pytest.raises(InputError, match=message):
        load_strategy(name)


def test_a_mistake_in_a_file_is_explained(tmp_path):
    file = tmp_path / "a.toml"
    file.write_text("[blue.modern]\nfient = 0.1\n")
    with pytest.raises(InputError, match=r"nearest valid key is blue\.modern\.feint"):
        load_settings(file)
    with pytest.raises(InputError, match=r"\[parameters.sniper\]: .* nearest is aim"):
        in_play(blue=Sniper, overrides={"parameters": {"sniper": {"aym": 0.4}}})


def test_an_at_sign_in_a_folder_is_no_tuning():
    assert tuned_name.split("a@b/team.py:Team") == ("a@b/team.py:Team", "")
    assert tuned_name.split("a@b/team.py:Team@C:/t.toml") == ("a@b/team.py:Team", "C:/t.toml")


def test_every_parameter_of_modern_is_described():
    assert [p.name for p in describe(DEFAULT) if p.unit and p.reason] == [*dict(DEFAULT)]
