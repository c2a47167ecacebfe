"""Brings a plugin's store, an archive or JSON Lines into the pool."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import msgspec

from dsh_memory.base.paths import Paths
from dsh_memory.model.commands import Admit, Submit
from dsh_memory.model.settings import Settings
from dsh_memory.sources.batches import Cancelled, Progress, batches, send, settings_unless_paused
from dsh_memory.sources.haul import Haul
from dsh_memory.sources.plugins.notes import copy_note
from dsh_memory.sources.recognising import read_path
from dsh_memory.sources.report import Report
from dsh_memory.wire.gate import may_record


def run_import(
    path: Path,
    submit: Submit,
    *,
    configure: Callable[[dict[str, Any]], object],
    passphrase: str = "",
    progress: Progress | None = None,
    cancelled: Cancelled | None = None,
    paths: Paths | None = None,
) -> Report:
    """Reads all of `path` before anything is sent, and never changes it. Safe to run again."""
    paths = paths or Paths()
    settings = settings_unless_paused(paths)
    haul = read_path(Path(os.path.abspath(os.path.expanduser(path))), paths, passphrase)
    report = haul.report
    report.read = len(haul.records)
    if cancelled and cancelled():
        report.cancelled = True
        return report
    # Settings first: what is private must be so before its first memory arrives.
    report.settings = _new_settings(haul, settings, paths)
    if report.settings:
        configure(report.settings)
    _send(haul, submit, progress, cancelled)
    for place, source in () if report.cancelled else haul.notes:
        copy_note(source, paths.notes / place, report)
    return report


def _new_settings(haul: Haul, settings: Settings, paths: Paths) -> dict[str, Any]:
    """What the person has set here wins."""
    current, defaults = msgspec.to_builtins(settings), msgspec.to_builtins(Settings())
    changes = {name: value for name, value in haul.settings.items() if current[name] == defaults[name]}
    # An archive can only tighten: "shared" or "private" inside a stricter folder of ours would lift it.
    stricter = {
        folder: mode
        for folder, mode in haul.workspaces.items()
        if mode != "shared" and folder not in settings.workspaces and may_record(paths, folder)
    }
    if stricter:
        changes["workspaces"] = stricter | settings.workspaces
    return changes


def _send(haul: Haul, submit: Submit, progress: Progress | None, cancelled: Cancelled | None) -> None:
    done = 0

    def commands() -> Iterator[Admit]:
        for records in batches(haul.records):
            keys = dict.fromkeys(record.project_key for record in records)
            yield Admit(records, tuple(haul.projects[key] for key in keys if key in haul.projects))

    def applied(command: Admit) -> None:
        nonlocal done
        done += len(command.records)
        if progress:
            progress(done, len(haul.records))

    send(commands(), submit, haul.report, cancelled, applied)
