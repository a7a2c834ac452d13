"""The list of features. Each is given those that it builds on."""

from app.feature import Base, Feature
from app.features import (
    admin,
    audits,
    blocks,
    feed,
    games,
    health,
    inbox,
    lobbies,
    matches,
    players,
    presence,
    push,
    ratings,
    removals,
    seeks,
    talk,
    tournaments,
    webhooks,
)


def all_features(base: Base) -> list[Feature]:
    return [
        # The core.
        the_players := players.feature(base),
        games.feature(base),
        health.feature(base),
        the_matches := matches.feature(base, the_players),
        the_lobbies := lobbies.feature(base, the_matches),
        the_feed := feed.feature(base),
        removals.feature(base, the_matches, the_feed),
        # The core runs without these.
        audits.feature(base, the_matches, the_feed),
        blocks.feature(base),
        talk.feature(base, the_matches, the_feed),
        inbox.feature(base, the_players, the_matches, the_feed),
        the_webhooks := webhooks.feature(base, the_feed),
        push.feature(base),
        presence.feature(base, the_players, the_matches),
        ratings.feature(base),
        seeks.feature(base, the_matches, the_lobbies),
        tournaments.feature(base, the_matches, the_lobbies, the_feed),
        admin.feature(base, the_players, the_matches, the_feed, the_webhooks),
    ]
