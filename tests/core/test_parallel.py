import os

import pytest

from drill.core.errors import DrillError
from drill.core.parallel import map_in_parallel


@pytest.mark.parametrize("processes", [1, 2])
def test_results_come_in_order(processes):
    assert list(map_in_parallel(abs, range(-20, 0), processes)) == list(range(20, 0, -1))


def test_a_worker_that_dies_is_an_error_and_not_a_hang():
    with pytest.raises(DrillError, match="was stopped"):
        list(map_in_parallel(os._exit, [1, 1], 2))
