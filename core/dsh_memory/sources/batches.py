"""Bulk work goes to the engine in commands that are small enough to let others in between."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from itertools import chain
from typing import Any

import msgspec

from dsh_memory.base.errors import RefusedError
from dsh_memory.base.limits import BATCH_SIZE, MIB
from dsh_memory.base.paths import Paths
from dsh_memory.model.commands import Admit, Backup, Receipt, Submit
from dsh_memory.model.settings import Settings
from dsh_memory.sources.helpers import Batch, prepared_ahead
from dsh_memory.sources.report import Report
from dsh_memory.store.config import Config

Progress = Callable[[int, int], None]  # done, total
Cancelled = Callable[[], bool]

_BATCH_BYTES = 2 * MIB


def settings_unless_paused(paths: Paths) -> Settings:
    config = Config(paths)
    if (settings := config.current()).paused:
        raise RefusedError(config.error or "Memory is paused; run `dsh-memory resume` first.")
    return settings


def batches[Item](items: Iterable[Item]) -> Iterator[tuple[Item, ...]]:
    batch: list[Item] = []
    size_bytes = 0
    for item in items:
        batch.append(item)
        size_bytes += len(msgspec.json.encode(item))
        if len(batch) == BATCH_SIZE or size_bytes >= _BATCH_BYTES:
            yield tuple(batch)
            batch, size_bytes = [], 0
    if batch:
        yield tuple(batch)


def send(
    batches: Iterable[Batch],
    submit: Submit,
    report: Report,
    cancelled: Cancelled | None,
    applied: Callable[[Any], None] = lambda _: None,
) -> None:
    """Keeps one batch under way while the next are made. Backs up first, so that all can be taken back."""
    under_way: Future[Receipt] | None = None
    previous = None
    is_adding = not report.dry_run  # On a second run, what was prepared would be thrown away.

    def is_worth_preparing(batch: Batch) -> bool:
        is_export = isinstance(batch, Admit) and all(record.hash for record in batch.records)
        return is_adding and not is_export

    with (
        ThreadPoolExecutor(1, "bulk") as thread,
        closing(prepared_ahead(batches, is_worth_preparing)) as ready,
    ):
        for batch in chain(ready, [None]):
            if under_way:
                receipt = under_way.result()
                report.count_receipt(receipt)
                is_adding = "added" in receipt.counts
                applied(previous)
            if batch is None:
                return
            if cancelled and cancelled():
                report.cancelled = True
                return
            if previous is None and not report.dry_run:
                report.backup = submit(Backup(reason="pre-import")).detail
            under_way, previous = thread.submit(submit, batch), batch
