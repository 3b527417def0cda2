from coach import Strategy
from coach.strategies.modern import Modern


def test_a_subclass_is_shown_under_its_own_name():
    class Mine(Modern):
        pass

    class Named(Mine):
        name = "the best"

    class Later(Named):
        pass

    assert [kind().name for kind in (Modern, Mine, Named, Later)] == [
        "modern",
        "Mine",
        "the best",
        "Later",
    ]


def test_a_name_that_is_worked_out_is_inherited():
    class Versioned(Strategy):
        name = property(lambda self: f"{type(self).__name__} 2")

    class Mine(Versioned):
        def play(self, world):
            return {}

    assert Mine().name == "Mine 2"
