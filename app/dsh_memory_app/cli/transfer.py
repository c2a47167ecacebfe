"""Commands that bring memories in and take them out."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import click
import msgspec

from dsh_memory.base.clock import utc_now
from dsh_memory.base.errors import InvalidInputError
from dsh_memory.base.paths import Paths
from dsh_memory.base.process import switch_threads_quickly
from dsh_memory.model.commands import SetArchivePassphrase
from dsh_memory.model.ledger import Project
from dsh_memory.model.memory import Memory
from dsh_memory.sources import archive as archives
from dsh_memory.sources import exporting
from dsh_memory.sources.backfill import run_backfill
from dsh_memory.sources.batches import Cancelled, Progress
from dsh_memory.sources.documents import decode, read_file
from dsh_memory.sources.importing import run_import
from dsh_memory.sources.report import Report
from dsh_memory.store.config import Config
from dsh_memory.wire.envelope import load_key
from dsh_memory_app.cli.listing import all_memories
from dsh_memory_app.cli.session import call, emit, json_option, say, submit

_PASSPHRASE_VARIABLE = "DSH_MEMORY_PASSPHRASE"

_path_argument = click.argument("path", type=click.Path(path_type=Path))
_passphrase_option = click.option(
    "--passphrase-file",
    type=click.Path(path_type=Path),
    help=f"Take the archive's passphrase from this file's first line (or set {_PASSPHRASE_VARIABLE}).",
)


@click.command("import")
@_path_argument
@_passphrase_option
@json_option
def import_(path: Path, passphrase_file: Path | None, as_json: bool) -> None:
    """Bring in a dsh home, a plugin's store, an archive or JSON Lines. Safe to run again."""
    paths, path = Paths(), Path(os.path.expanduser(path))
    passphrase = _passphrase(passphrase_file, is_new=False) if archives.is_archive(path) else ""
    with _watched("records") as (progress, cancelled):
        report = run_import(
            path,
            submit,
            configure=Config(paths).update,
            passphrase=passphrase,
            progress=progress,
            cancelled=cancelled,
            paths=paths,
        )
    _show(report, as_json)


@click.command()
@click.option("--dry-run", is_flag=True, help="Count the new turns and store nothing.")
@json_option
def backfill(dry_run: bool, as_json: bool) -> None:
    """Learn from past dsh and Claude Code conversations. Safe to run again."""
    with _watched("conversations") as (progress, cancelled):
        report = run_backfill(Paths(), submit, dry_run=dry_run, progress=progress, cancelled=cancelled)
    _show(report, as_json)


@click.command()
@_path_argument
@click.option("--archive", "as_archive", is_flag=True, help="Write an archive, whatever the name.")
@click.option("--live", is_flag=True, help="Leave out what is superseded or in the trash.")
@_passphrase_option
@json_option
def export(path: Path, as_archive: bool, live: bool, passphrase_file: Path | None, as_json: bool) -> None:
    """Write every memory to PATH: plain JSON Lines, or a passphrase archive when it ends in .dshmem."""
    paths, path = Paths(), Path(os.path.expanduser(path))
    # Someone who has set a passphrase expects encryption, unless the name says otherwise.
    offered = passphrase_file or (os.environ.get(_PASSPHRASE_VARIABLE) and path.suffix != ".jsonl")
    sealed = as_archive or offered or path.suffix == archives.SUFFIX
    passphrase = _passphrase(passphrase_file, is_new=True) if sealed else ""
    memories, projects = _contents("live" if live else "all")
    workspaces = Config(paths).current().workspaces
    count = exporting.export(path, memories, projects, passphrase, workspaces=workspaces, paths=paths)
    if as_json:
        emit({"path": str(path.absolute()), "count": count, "encrypted": bool(passphrase)})
    else:
        say(f"Wrote {count:,} memories to {path}, {'encrypted' if passphrase else 'not encrypted'}.")


@click.command()
@click.argument(
    "folder", required=False, type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path)
)
@click.option("--every", type=click.IntRange(min=1), metavar="HOURS", help="How often; 24 at first.")
@click.option("--off", is_flag=True, help="Stop, and forget the passphrase.")
@_passphrase_option
@json_option
def archive(
    folder: Path | None, every: int | None, off: bool, passphrase_file: Path | None, as_json: bool
) -> None:
    """Have a passphrase archive written to FOLDER regularly. With no FOLDER, show what is set."""
    paths = Paths()
    config = Config(paths)
    if off and folder:
        raise click.UsageError("Give a folder or --off, not both.")
    if every:
        config.update({"archiveEveryHours": every})
    if off:
        config.update({"archiveFolder": None})
        submit(SetArchivePassphrase(""))
    elif folder:
        submit(SetArchivePassphrase(_passphrase(passphrase_file, is_new=True)))
        settings = config.update({"archiveFolder": str(folder)})
        archives.write_if_due(paths, load_key(paths), settings, utc_now(), _contents)
    settings = config.current()
    place, hours = settings.archive_folder, settings.archive_every_hours
    written = archives.regular_archives(Path(place).expanduser(), load_key(paths)) if place else []
    names = [str(path) for _, path in reversed(written)]
    if as_json:
        emit({"folder": place or None, "everyHours": hours, "archives": names})
    elif place:
        say("\n".join([f"An archive is written to {place} every {hours} hours.", *names]))
    else:
        say("No archives are written regularly; `dsh-memory archive FOLDER` starts that.")


def _contents(state: str = "all") -> tuple[list[Memory], list[Project]]:
    memories = all_memories(state, Memory)
    memories.sort(key=lambda memory: memory.created_at)
    return memories, msgspec.convert(call("projects"), list[Project])


def _passphrase(file: Path | None, *, is_new: bool) -> str:
    """Never an argument, which other users and the shell's history would see."""
    if file:
        given = next(iter(decode(read_file(file), str(file)).splitlines()), "")
    elif not (given := os.environ.get(_PASSPHRASE_VARIABLE, "")) and sys.stdin.isatty():
        given = click.prompt("Passphrase", hide_input=True, confirmation_prompt=is_new, err=True)
    elif not given:
        given = decode(sys.stdin.buffer.readline(), "The passphrase").rstrip("\r\n")
    if not given:
        raise InvalidInputError(
            f"An archive needs a passphrase; set {_PASSPHRASE_VARIABLE} or pass --passphrase-file."
        )
    return given


@contextmanager
def _watched(unit: str) -> Iterator[tuple[Progress, Cancelled]]:
    """Progress on a terminal. The first Ctrl-C stops after the batch under way, the second at once."""
    switch_threads_quickly()  # One thread posts a batch while another reads the next.
    stop = threading.Event()
    on_terminal = sys.stderr.isatty()

    def interrupt(*_: object) -> None:
        stop.set()
        signal.signal(signal.SIGINT, usual)

    def progress(done: int, total: int) -> None:
        if on_terminal:
            click.echo(f"\r{done:,} of {total:,} {unit}", nl=done == total, err=True)

    usual: Callable[..., object] | int | None = signal.signal(signal.SIGINT, interrupt)
    try:
        yield progress, stop.is_set
    finally:
        signal.signal(signal.SIGINT, usual)


def _show(report: Report, as_json: bool) -> None:
    emit(report.as_json()) if as_json else say("\n".join(report.outcome()))
    for warning in report.warnings():
        click.echo(f"dsh-memory: {warning}", err=True)
    if report.cancelled:
        raise click.Abort
    if report.unread:
        click.get_current_context().exit(1)
