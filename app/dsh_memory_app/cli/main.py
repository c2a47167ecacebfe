"""The root command, and how failures are reported."""

import gc
import io
import sys
from importlib import import_module

import click

from dsh_memory import __version__
from dsh_memory.base.errors import PoolError
lazy from dsh_memory_app.cli.window import open_window

_COMMANDS = {
    "listing": ("list",),
    "reading": ("search", "recall", "show", "log"),
    "changing": (
        "add",
        "edit",
        "feedback",
        "pin",
        "unpin",
        "block",
        "unblock",
        "forget",
        "unforget",
        "erase",
    ),
    "settings": ("config", "pause", "resume", "workspace"),
    "safety": ("backup", "backups", "verify", "restore", "clear", "reset", "move"),
    "transfer": ("import", "export", "backfill", "archive"),
    "agents": ("connect", "disconnect", "doctor", "mcp", "launcher", "uninstall"),
    "service": ("serve", "status", "hook"),
    "evaluate": ("eval",),
}
_MODULE_OF = {name: module for module, names in _COMMANDS.items() for name in names}
_INTERRUPTED = 130


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULE_OF)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULE_OF:
            return None
        found = vars(import_module(f"dsh_memory_app.cli.{_MODULE_OF[cmd_name]}")).values()
        return next(each for each in found if isinstance(each, click.Command) and each.name == cmd_name)


@click.group(
    cls=_LazyGroup, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]}
)
@click.option("--tab", type=click.Choice(["list", "graph", "test"]), help="The tab to open the window on.")
@click.option("--demo", is_flag=True, help="Open the window on a throwaway sample pool.")
@click.version_option(__version__)
@click.pass_context
def root(context: click.Context, tab: str | None, demo: bool) -> None:
    """One local, encrypted memory for all your coding agents. With no command it opens the window."""
    gc.freeze()
    gc.enable()
    if context.invoked_subcommand is None:
        context.exit(open_window(tab, demo))
    elif tab or demo:
        raise click.UsageError(
            "--tab and --demo are for the window; leave them out, or leave the command out."
        )


def run(args: list[str]) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        # Without this, click on Windows expands `*`, `~` and `$NAME` in people's text.
        code = root.main(args, prog_name="dsh-memory", standalone_mode=False, windows_expand_args=False)
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "dsh-memory"
        return _fail(f"{' '.join(error.format_message().split()).rstrip('.')}; see `{command} --help`.", 2)
    except (PoolError, click.ClickException) as error:
        return _fail(str(error), 1)
    except click.Abort:
        return _fail("Stopped.", _INTERRUPTED)
    except OSError as error:
        return _fail(f"{error.filename or 'A file'} cannot be used ({error.strerror or error}); check it.", 1)
    return code if isinstance(code, int) else 0


def _fail(sentence: str, code: int) -> int:
    click.echo(f"dsh-memory: {sentence}", err=True)
    return code
