"""The ratings are computed again from the exports, in the feed's order.

A leaderboard is read a page at a time while matches end. So each line is held to what its player's
rating was after as many matches as the line says, which must be all that had ended by the run.
"""

from collections.abc import Iterator
from itertools import islice, pairwise
from math import isclose

from app.archive.disk_map import DiskMap
from app.archive.exports import Exports
from app.archive.record import Record
from app.archive.shapes import Item, Profile, Rating
from domain.match.erasure import is_erased
from domain.ratings import SIGMAS, Placing, Skill, rate
from domain.record.findings import Finding

_MOST_NAMED = 10


class _NoResult(Exception):
    """Every later rating may depend on a match whose result is not known."""


def unlisted(record: Record, exports: Exports) -> Iterator[str]:
    """The rated players who are missing from a leaderboard: banned, or moved between two pages."""
    listed, missing = _shown(record), DiskMap(bool)
    try:
        for _, game, placings in _counted(record, exports):
            for each in placings:
                if f"{game} {each.player_id}" not in listed and not is_erased(each.player_id):
                    missing[each.player_id] = True
    except _NoResult:
        return iter(())
    return iter(missing)


def check_ratings(record: Record, exports: Exports) -> Iterator[Finding]:
    yield from _order(record)
    shown, hidden = _shown(record), DiskMap(bool)
    for profile in record.snapshot.read("profiles", Profile):
        if profile.ratings is None:
            hidden[profile.player_id] = True
        for line in profile.ratings or ():
            shown.setdefault(f"{line.game} {line.player_id}", line)

    # By game and player: the latest, the last before the run, and the one that a line should have.
    latest, due, as_shown = DiskMap(Skill), DiskMap(Skill), DiskMap(Skill)
    try:
        for end, game, placings in _counted(record, exports):
            keys = {each.player_id: f"{game} {each.player_id}" for each in placings}
            before = {player: latest[key] for player, key in keys.items() if key in latest}
            for player, skill in rate(before, placings).items():
                latest[key := keys[player]] = skill
                if end.position <= record.as_of.position:
                    due[key] = skill
                if key in shown and shown[key].matches == skill.matches:
                    as_shown[key] = skill
    except _NoResult as match_id:
        detail = f"They cannot be computed without a sound export of match {match_id}."
        yield Finding("ratings", "ratings", detail, "note")
        return

    for key, line in shown.items():
        right, least = as_shown.get(key), due.get(key)
        if not (right and _agree(line, right)) or (least and line.matches < least.matches):
            said = f"{line.rating:.6g} after {line.matches} matches"
            yield _finding(
                key, f"It is shown as {said}, and the matches give {_said(latest.get(key))}."
            )
    for key, skill in due.items():
        player_id = key.rpartition(" ")[2]
        if key not in shown and player_id not in hidden and not is_erased(player_id):
            yield _finding(key, f"None is shown, and the matches give {_said(skill)}.")
    if hidden:
        some = ", ".join(islice(hidden, _MOST_NAMED))
        detail = f"Rated players who are not shown, as after a ban: {len(hidden)} ({some})."
        yield Finding("unlisted", "ratings", detail, "note")


def _counted(record: Record, exports: Exports) -> Iterator[tuple[Item, str, list[Placing]]]:
    for item in record.items.values():
        if item.type != "match_ended" or not item.match_id or record.told[item.match_id].void:
            continue
        if not ((judged := exports.judged.get(item.match_id)) and judged.facts):
            if not (shown := record.summaries.get(item.match_id)) or shown.rated:
                raise _NoResult(item.match_id)
            continue
        match = judged.facts.summary
        if match.rated and match.status == "finished":
            ranks = (match.result and match.result.ranks) or ()
            if not ranks or len(ranks) != len(match.seats):
                raise _NoResult(item.match_id)
            placings = [
                Placing(str(seat.player_id), seat.seat if seat.team is None else seat.team, rank)
                for seat, rank in zip(match.seats, ranks, strict=True)
            ]
            yield item, match.game, placings


def _shown(record: Record) -> DiskMap[Rating]:
    shown = DiskMap(Rating)
    lines = record.snapshot.read("ratings", Rating)
    shown.update((f"{line.game} {line.player_id}", line) for line in lines)
    return shown


def _order(record: Record) -> Iterator[Finding]:
    for above, line in pairwise(record.snapshot.read("ratings", Rating)):
        if above.game == line.game and above.rating < line.rating:
            yield _finding(f"{line.game} {line.player_id}", "It is listed below a lower one.")


def _agree(line: Rating, skill: Skill) -> bool:
    """Another machine's `exp` may differ in the last digit."""
    pairs = ((line.mu, skill.mu), (line.sigma, skill.sigma), (line.rating, _rating(skill)))
    return all(isclose(*each, abs_tol=1e-9) for each in pairs)


def _rating(skill: Skill) -> float:
    return skill.mu - SIGMAS * skill.sigma


def _said(skill: Skill | None) -> str:
    return f"{_rating(skill):.6g} after {skill.matches}" if skill else "none"


def _finding(key: str, detail: str) -> Finding:
    game, _, player_id = key.rpartition(" ")
    subject = f"the rating of {player_id[:64]} in {game[:64]}"
    return Finding("ratings", subject, detail, "overdue")
