"""The refusal for trouble that may pass, and how long anything waits before it gives that."""

from domain.refusals import Code, Refusal

# Well within the ten seconds in which a request gets its 503.
TIMEOUT_SECONDS = 5.0

# A cause is what the log and the metrics call it. The sentence is for clients.
CAUSES = {
    "unreachable": "The database cannot be reached just now.",
    "no_answer": "The database does not answer in time.",
    "login_refused": "The database refuses this server's login.",
    "no_connections": "The database has no connection to spare.",
    "read_only": "The database is read-only just now.",
    "disk_full": "The database's disk is full.",
    "disk_failing": "The database cannot use its disk.",
    "standby_stalled": "The database is waiting for its synchronous standby.",
    "restored_copy": "The database is a restored copy, and needs `tapete restore` and a restart.",
    "busy": "The database is too busy just now.",
    "statement_refused": "The database refuses this server's statements.",
}


class Unavailable(Refusal):
    def __init__(self, detail: str | None = None, *, cause: str = "unreachable") -> None:
        detail = detail or CAUSES[cause]
        super().__init__(Code.UNAVAILABLE, f"{detail} Repeat the request in a moment.")
        self.cause = cause
