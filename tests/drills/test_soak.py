from games.engine import GAMES
from tests.drills.soak import Soak
from tests.drills.stages import several_processes

MATCHES = 20


def test_every_game_is_played_soundly_through_random_failures():
    with several_processes() as stage:
        soak = Soak(stage, seed=1, calm=(0.5, 1.5), outages=(0, 1))
        soak.run(MATCHES, seconds=120)
        stage.check_logs()
    assert soak.faults == []
    assert (soak.played.total(), set(soak.played)) == (MATCHES, set(GAMES))
    assert soak.played_with_no_clock
    assert soak.failures
