"""Commands that read and write config.json. They need no engine."""

import json
import os
from typing import get_args

import click
import msgspec

from dsh_memory.base.errors import InvalidInputError
from dsh_memory.base.paths import Paths
from dsh_memory.model.settings import Settings, WorkspaceMode
from dsh_memory.store.config import Config, require_setting
from dsh_memory.view.modes import with_mode
from dsh_memory_app.cli.session import emit, json_option, say


@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("name", required=False)
@click.argument("value", required=False)
@click.option("--unset", is_flag=True, help="Put NAME back to its default.")
@json_option
def config(name: str | None, value: str | None, unset: bool, as_json: bool) -> None:
    """Show the settings, or set one. A list or a map is written as JSON."""
    file = Config(Paths())
    if name:
        require_setting(name)
        if unset or value is not None:
            file.update({name: None if value is None or unset else _typed(name, value)})
    values = msgspec.to_builtins(file.current())
    if as_json:
        emit(values[name] if name else values)
    else:
        for each in [name] if name else values:
            say(f"{each} = {json.dumps(values[each], ensure_ascii=False)}")
    if file.error:
        raise InvalidInputError(file.error)


def _typed(name: str, value: str) -> object:
    if isinstance(msgspec.to_builtins(Settings())[name], str):
        return value
    try:
        return json.loads(value)
    except ValueError as error:
        raise InvalidInputError(
            f"{value!r} does not suit {name}; give a number, true, false or JSON."
        ) from error


@click.command()
def pause() -> None:
    """Store and inject nothing until `resume`."""
    Config(Paths()).update({"paused": True})
    say("Memory is paused.")


@click.command()
def resume() -> None:
    """Undo `pause`."""
    Config(Paths()).update({"paused": False})
    say("Memory is on.")


@click.command()
@click.argument("folder", type=click.Path(file_okay=False))
@click.argument("mode", type=click.Choice(get_args(WorkspaceMode)))
def workspace(folder: str, mode: WorkspaceMode) -> None:
    """Make FOLDER shared, private (its memories stay in it) or off. It covers what is stored already."""
    file, folder = Config(Paths()), os.path.realpath(os.path.expanduser(folder))
    file.update({"workspaces": with_mode(file.current().workspaces, [folder], mode)})
    say(f"{folder} is {mode}.")
