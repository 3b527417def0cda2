import pytest

from drivers.bench.soak import soak


@pytest.mark.parametrize("seed", range(6))
def test_random_faults_break_no_limit_and_freeze_no_robot(seed):
    found = soak(seed, seconds=20)
    assert found == {"moved in a halt": 0, "out of limits": 0, "frozen": 0}
