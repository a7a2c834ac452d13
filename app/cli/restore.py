"""`tapete restore`"""

import sys
from pathlib import Path

import click

from app.cli.common import database_options, reach_database
from app.cli.printing import say

_NO_FILE = "With no FILE, this abandons every match here that is not over. Go on?"


@click.command()
@click.argument("file", required=False, type=click.Path(exists=True, path_type=Path))
# No variable stands for it: left in an environment, one would make a real restore unsafe.
@click.option(
    "--nothing-lost",
    is_flag=True,
    help="For a planned move, with every node stopped before the backup. All play goes on.",
)
@database_options
def restore(
    file: Path | None, nothing_lost: bool, database_url: str | None, data_dir: Path | None
) -> None:
    """Load the backup in FILE into an empty database, and make it safe to serve.

    With no FILE, make safe a database that was restored by other means. Matches that were not over
    are abandoned, operator keys end, and webhooks are turned off.
    """
    # Imported late, since they load the whole server.
    from app.runtime import logs
    from app.server.backups import archives, recovery

    logs.configure("error")
    if file:
        archives.require_a_backup(file)
    with reach_database(database_url, data_dir, create=bool(file)) as url:
        if file:
            archives.load(url, file)
        else:
            recovery.require_data_and_no_node(url)
            # A sound database looks the same as a restored snapshot, and FILE is easy to forget.
            if not nothing_lost and sys.stdin.isatty():
                click.confirm(_NO_FILE, abort=True, err=True)
        if nothing_lost:
            recovery.accept_as_it_is(url)
            say("The database can be served. Nothing in it was changed, and all play goes on.")
            return
        done = recovery.make_safe(url)
    for match_id in done.damaged:
        say(f"{match_id}  SKIPPED  its log cannot be read; see `tapete audit {match_id}`")
    as_of = f" as of {done.as_of}" if done.as_of else ""
    say(
        f"Restored the backup{as_of}. Whatever happened later is gone.\n"
        "Later bans, erasures and sign-outs must be made again.\n"
        f"Matches abandoned: {done.abandoned}. Webhooks turned off: {done.webhooks}.\n"
        f"Operator keys, tickets and link codes have ended. The new key is:\n{done.key}"
    )
