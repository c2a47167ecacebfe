"""Taking over what the replaced plugins had stored."""

from dsh_memory.base.errors import DamagedError, NotFoundError
from dsh_memory.base.paths import Paths
from dsh_memory.model.commands import submit_through
from dsh_memory.store.config import Config
from dsh_memory.wire.client import Client
lazy from dsh_memory.sources.importing import run_import


def import_old_stores(paths: Paths) -> list[str]:
    """Returns the import's report. Raises unless every store in the dsh home was read."""
    with Client(paths) as client:
        submit = submit_through(client.submit)
        try:
            report = run_import(paths.home, submit, configure=Config(paths).update, paths=paths)
        except NotFoundError:
            return []  # the plugin never stored anything
    if report.unread:
        raise DamagedError(" ".join(report.unread))
    return [f"Imported {', '.join(report.sources)}.", *report.lines()]
