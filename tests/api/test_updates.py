"""An update is put together from shared parts, and must equal the one that the domain describes."""

import msgspec
import pytest

from app.features.matches.live.updates import Updates
from domain.match import views
from domain.match.faults import require_able_to_move
from tests.audit.recording import Recording


@pytest.mark.parametrize("public", [False, True])
@pytest.mark.parametrize(("game", "seats"), [("plaga", 3), ("cazador", 2)])
def test_each_audience_gets_exactly_its_own_update(game, seats, public):
    recording = Recording(game, ("Ana", "Beto", "Caro")[:seats], public=public)
    recording.start()
    for step in recording.play(120).steps:
        entry, match = step
        code = "ABCD" if match.status == "lobby" else None
        for occupants in ([None, *match.occupants], [*match.occupants, None]):
            updates = Updates(step, "ABCD", require_able_to_move(match))
            for occupant, lang in [(each, lang) for each in occupants for lang in (None, "es")]:
                expected = views.update(entry, match, match.seat_of(occupant), code, lang)
                assert updates.seen_by(occupant, lang) == msgspec.json.encode(expected)
