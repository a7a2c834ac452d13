"""How long matches of PLAGA last under the benchmark's play, so that the peer's last as long."""

from functools import cache
from random import Random

from domain.fairness.chain import commitment
from domain.games.plaga import PLAGA
from domain.match.commands import Create, Player, Start
from domain.match.decide import create, decide
from domain.match.entries import Act
from domain.match.views import legal_moves

MATCHES_SAMPLED = 200
AT = "2026-01-01T00:00:00.000Z"


@cache
def match_lengths() -> list[int]:
    random = Random(1)
    return [_moves_in_a_match(random) for _ in range(MATCHES_SAMPLED)]


def _moves_in_a_match(random: Random) -> int:
    seed = random.randbytes(32)
    opening = Create(
        match_id="sample",
        game=PLAGA.id,
        rules_version=PLAGA.rules_version,
        commitment=commitment(seed),
        options={},
        creator=Player("sample", "Sample"),
        local_players=("A", "B", "C", "D"),
    )
    lobby = create(PLAGA, seed, AT, opening).match
    match = started = decide(lobby, seed, Act(AT, "player", 0, Start())).match
    while not match.over:
        seat = match.awaiting[0]
        moves = legal_moves(match, seat)
        plays = [move for move in moves if move.__struct_config__.tag == "plaga.play"]
        match = decide(match, seed, Act(AT, "player", seat, random.choice(plays or moves))).match
    return match.version - started.version
