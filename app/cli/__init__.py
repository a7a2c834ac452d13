"""The `tapete` command."""

import os
import sys
from importlib import import_module
from pathlib import Path
from typing import Any

import click

from app.runtime.settings import StartupError

COMMANDS = (
    *("serve", "migrate", "rebuild", "export", "audit", "operator-key", "backup", "restore"),
    *("verify", "archive", "replay", "deck", "game", "arena", "bot"),
)


class Commands(click.Group):
    """Imports a command only to run it, so that `verify` loads no server and no driver."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        name = cmd_name.replace("-", "_")
        command: click.Command = getattr(import_module(f"app.cli.{name}"), name)
        return command

    def invoke(self, ctx: click.Context) -> Any:
        # Python makes a stream `None` if the shell has closed it.
        sys.stdin = sys.stdin or Path(os.devnull).open()  # noqa: SIM115
        sys.stdout = sys.stdout or Path(os.devnull).open("w")  # noqa: SIM115
        try:
            return super().invoke(ctx)
        except StartupError as error:
            raise click.ClickException(str(error)) from None


@click.group(cls=Commands)
@click.version_option(package_name="tapete")
def main() -> None:
    """A server for turn-based card games with hidden hands."""
