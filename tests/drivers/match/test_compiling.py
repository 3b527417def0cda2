from numba import njit

from drivers.match.compiling import compiling


def test_each_kernel_is_named_once_and_its_helpers_are_not(settings, capfd):
    @njit
    def helper(x):
        return 2 * x

    @njit
    def first(x):
        return helper(x)

    @njit
    def second(x):
        return -x

    with compiling(settings, ()):
        assert (first(1), first(2), second(3)) == (2, 4, -3)
    assert capfd.readouterr().err.splitlines() == [
        "coach: compiling kernel 1: first (only the first run takes this long)",
        "coach: compiling kernel 2: second",
    ]
