"""`tapete replay`: an export as a story, or as the full state at one version."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

import click
import msgspec

from app.cli.evidence import UnreadableInput, read_file
from app.cli.flags import LANGUAGE, option
from app.cli.printing import say, say_json
from app.runtime.signatures import signature_holds
from domain.audit.checks import audit_of
from domain.audit.files import ExportAsRead, game_of, read_evidence
from domain.installed import REGISTRY
from domain.match import evolve
from domain.match.entries import entry_type
from domain.match.evolve import Step
from domain.match.state import Match
from domain.match.views import summary
from domain.transcript.sentences import tell
from domain.values import Language


@click.command()
@click.argument("file")
@option("--lang", type=LANGUAGE, default="en", help="The language of the sentences.")
@option(
    "--at", "version", type=int, metavar="N", help="Print the full state at version N, as JSON."
)
def replay(file: str, lang: Language, version: int | None) -> None:
    """Tell a match from its export or evidence, with every hand shown.

    A FILE of - is standard input.
    """
    export = read_file(file, lambda data: read_evidence(data, REGISTRY, signature_holds)).export
    if version is not None and not 1 <= version <= len(export.entries):
        raise UnreadableInput("--at", f"this match has versions 1 to {len(export.entries)}")
    try:
        steps = list(islice(_steps(export), version))
        story = list(_story(steps, lang))
    # Events are folded as recorded, and a forged one can break a game's code in any way.
    except Exception:
        raise UnreadableInput(file, "the log is damaged: `tapete verify` says where") from None
    if version is None:
        say("\n".join(story))
    else:
        say_json(_full_state(steps[-1].match))
    if not audit_of(export, REGISTRY, signature_holds).verdict(in_play=True).valid:
        click.echo("Warning: this export is not valid. `tapete verify` says why.", err=True)


def _steps(export: ExportAsRead) -> Iterator[Step]:
    game = game_of(export.entries[0], REGISTRY)
    entries = (msgspec.convert(entry, entry_type(game)) for entry in export.entries)
    return evolve.replay(game, entries)


def _story(steps: list[Step], language: Language) -> Iterator[str]:
    for (entry, after), before in zip(steps, [None, *(step.match for step in steps)], strict=False):
        yield from tell(entry, before, after, language)


def _full_state(match: Match) -> dict[str, Any]:
    return msgspec.structs.asdict(summary(match)) | {"at": match.at, "table": match.game_state}
