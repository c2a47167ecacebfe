"""Learns from past conversations, through the same capture rules as live turns."""

from collections.abc import Iterable, Iterator
from functools import cache

from msgspec.structs import replace

from dsh_memory.base.clock import seconds_between, stamp, utc_now
from dsh_memory.base.limits import MAX_MESSAGE_CHARS
from dsh_memory.base.paths import Paths
from dsh_memory.model.commands import Capture, Submit
from dsh_memory.model.turn import Turn
from dsh_memory.sources.batches import Cancelled, Progress, batches, send, settings_unless_paused
from dsh_memory.sources.history import History
from dsh_memory.sources.report import Report
from dsh_memory.store.pauses import pause_switches, was_paused
from dsh_memory.text.clipping import head_and_tail
from dsh_memory.wire.gate import may_record

# A last turn with no reply may still be running. Taking it now would shut out its reply.
_RUNNING_S = 6 * 3600
# Far above what the engine reads of a message, and well inside one inbox file.
_SENT_CHARS = 5 * MAX_MESSAGE_CHARS


def run_backfill(
    paths: Paths,
    submit: Submit,
    *,
    dry_run: bool = False,
    progress: Progress | None = None,
    cancelled: Cancelled | None = None,
) -> Report:
    """Holds a few batches of turns at a time. `progress` counts conversations. Safe to run again."""
    settings_unless_paused(paths)
    report = Report(dry_run=dry_run)
    turns = _turns(paths, report, progress, cancelled)
    send(
        (Capture(batch, backfill=True, dry_run=dry_run) for batch in batches(turns)),
        submit,
        report,
        cancelled,
    )
    return report


def _turns(
    paths: Paths, report: Report, progress: Progress | None, cancelled: Cancelled | None
) -> Iterator[Turn]:
    history = History(paths, report)
    logs = history.conversations()
    report.sources = sorted({log.agent for log in logs})
    switches = pause_switches(paths)
    is_on = cache(lambda cwd: may_record(paths, cwd))
    for done, log in enumerate(logs, 1):
        if cancelled and cancelled():
            report.cancelled = True
            return
        for turn in _ended(history.turns(log), report):
            report.read += 1
            if not is_on(turn.cwd):
                report.skip("its workspace is off")
            elif was_paused(switches, turn.at):
                report.skip("memory was paused then")
            else:
                prompt, reply = (head_and_tail(text, _SENT_CHARS) for text in (turn.prompt, turn.reply))
                yield replace(turn, prompt=prompt, reply=reply)
        if progress:
            progress(done, len(logs))


def _ended(turns: Iterable[Turn], report: Report) -> Iterator[Turn]:
    last = None
    for turn in turns:
        if last:
            yield last
        last = turn
    if last and not last.reply and 0 <= seconds_between(last.at, stamp(utc_now())) < _RUNNING_S:
        report.skip("may still be running")
    elif last:
        yield last
