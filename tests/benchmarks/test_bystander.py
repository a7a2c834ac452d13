import pytest

from benchmarks.neighbours.bystander import stand_by


@pytest.mark.slow
def test_it_times_a_move_and_a_timeout_however_short_its_stay(server):
    seen = stand_by(server.port, seconds=0)

    assert seen.failures == []
    assert seen.move_seconds and seen.clocks_late
