import pytest

from drivers.bench.soak import soak


@pytest.mark.parametrize("seed", range(6))
def test_random_faults_break_no_limit_and_freeze_no_robot(seed):
    assert +soak(seed, seconds=20) == {}
