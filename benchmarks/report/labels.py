"""How figures, and what they are of, are written."""

from statistics import median

from benchmarks.baseline import COMMIT
from benchmarks.bench import BASELINE, PEER_IN_MEMORY, PEER_ON_POSTGRES, TAPETE

SIDES = {
    TAPETE: "Tapete",
    BASELINE: f"Tapete at {COMMIT[:7]}",
    PEER_ON_POSTGRES: "boardgame.io on PostgreSQL",
    PEER_IN_MEMORY: "boardgame.io in memory",
}
# Those that are published, in the order of the page.
SCENARIOS = {
    "throughput": "Under load",
    "scale": "By processes, at 300 moves a second",
    "scale-citus": "The same on Citus, with two workers",
    "signed": "Under load, with signed commands",
    "idle": "An idle node",
    "idle-streams": "Idle streams",
    "growth": "By entries stored",
    "long-match": "By entry of the match",
    "verify": "`tapete verify`, by entries in the export",
    "archive": "`tapete archive`, by matches on the server",
    "memory": "Memory over time, by lap",
    "seeks": "Seeks that arrive at once",
    "competition": "Tournaments and leaderboards",
    "feed": "The feed under load, and by its length",
    "talk": "A message, to a stream on another node",
    "offline": "Offline PLAGA, by seats",
    "neighbours": "A bystander, by what another address does",
    "webhooks": "A bystander, beside live and dead webhooks",
    "erasure": "A bystander, beside an erasure",
}
MEASURES = {
    "moves_per_second": "moves a second",
    "server_cpu_us": "server CPU per move, µs",
    "postgres_cpu_us": "PostgreSQL CPU per move, µs",
    "generator_cpu_us": "load generator CPU per move, µs",
    "server_core_percent": "server, % of a core",
    "generator_core_percent": "load generator, % of a core",
    "stolen_core_percent": "taken by the host of a virtual machine, % of a core",
    "statements_per_move": "statements per move",
    "matches_per_1000_moves": "matches ended per 1,000 moves",
    "stored_bytes": "bytes stored per move, with indexes",
    "update_bytes": "bytes in a seat's update",
    "megabytes": "resident memory, MB",
    "steady_moves_per_second": "moves a second at the steady rate",
    "p50_ms": "p50 latency at that rate, ms",
    "p99_ms": "p99 latency at that rate, ms",
    "cpu_against_one": "both, as a multiple of one process's",
    "p50_against_one": "that, as a multiple of one process's",
    "streams": "streams",
    "kilobytes_each": "KB for each",
    "kilobytes_each_with_match": "KB for each, with its quarter of a match",
    "moves_per_second_alone": "moves a second elsewhere, before",
    "moves_per_second_beside": "moves a second elsewhere, with them open",
    "slowdown": "times slower",
    "entries": "entries at the start of a run",
    "cold_load_ms": "cold load of a match, ms",
    "public_list_ms": "page of public matches, ms",
    "own_list_ms": "page of a player's matches, ms",
    "move_ms": "latency of a move, ms",
    "command_seconds": "whole command, s",
    "entries_per_second": "entries a second, once it has started",
    "matches": "matches ended",
    "seeks": "seeks",
    "quiet_message_ms": "with no other load, p50, ms",
    "busy_message_ms": "from a node under full load, p50, ms",
    "entrants": "entrants",
    "round_seconds": "making their round, s",
    "small_players": "players on the small leaderboard",
    "small_page_ms": "a page of it, ms",
    "large_players": "players on the large leaderboard",
    "large_page_ms": "a page of that, ms",
    "item_p50_ms": "from an entry to its item at a follower, p50, ms",
    "feed_rows_for_ordinary_moves": "rows written for the feed by ordinary moves",
    "players_matches": "matches of one player",
    "players_connections": "connections that it holds",
    "feed_page_ms": "page of the feed, ms",
    "moves_per_cpu_second": "moves a CPU second",
    "failed_requests": "failed requests",
    "slowest_move_ms": "slowest move, ms",
    "clock_late_seconds": "a clock's lateness, s",
    "server_errors": "answers of 500",
    "arranged_matches": "matches that the server arranged",
    "refusal_cpu_ms": "CPU to refuse a body, ms",
    "placed_seconds": "until all are placed, s",
    "paired_seconds": "until all are invited, s",
    "statements_per_second": "statements a second",
    "items": "items waiting for each webhook",
    "deliveries_per_second": "deliveries a second",
    "erased_per_second": "matches erased a second",
    "quiet_move_ms": "latency of a move beforehand, ms",
    "share_of_unsigned": "as a share of the unsigned rate",
    "entries_in_a_match": "entries in a match, on average",
    "archive_seconds": "first run, s",
    "peak_megabytes": "its peak resident memory, MB",
    "folder_megabytes": "the folder, MB",
    "again_seconds": "second run, with nothing new, s",
    "again_peak_megabytes": "peak resident memory of that, MB",
    "again_exports": "exports that it requests",
    "verify_folder_seconds": "`tapete verify` of the folder, s",
    "times_the_smaller": "first run, as a multiple of the smaller one's time",
}


def subject(name: str) -> str:
    return f"{int(name):,}" if name.isdecimal() else SIDES.get(name, name)


def number(value: float) -> str:
    decimals = 0 if value >= 100 or value == int(value) else 1 if value >= 10 else 2
    return f"{value:,.{decimals}f}"


def median_and_range(values: list[float]) -> str:
    middle, low, high = number(median(values)), number(min(values)), number(max(values))
    return middle if low == high else f"{middle} ({low} to {high})"
