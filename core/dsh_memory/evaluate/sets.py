"""A set of pools, each with its memories and the prompts to ask of it."""

from datetime import UTC, datetime, timedelta
from pathlib import Path

import msgspec

from dsh_memory.base.clock import stamp
from dsh_memory.base.errors import InvalidInputError
from dsh_memory.model.memory import Memory, Source, split_episode

Id = str | int
_UNDATED_START = datetime(2026, 1, 1, tzinfo=UTC)


class Doc(msgspec.Struct):
    id: Id
    text: str
    session: Id | None = None
    time: str | None = None
    tags: tuple[str, ...] | None = None
    project: str = ""
    changes: Id | None = None  # the older doc that it outdates; a label, which the engine never sees


class Query(msgspec.Struct):
    id: Id
    text: str
    relevant: frozenset[Id] | None = None  # empty means "stay silent", and None is no label
    kind: str | None = None
    previous: str = ""  # the prompt before it
    project: str = ""  # where it is asked


class Pool(msgspec.Struct):
    id: Id
    docs: list[Doc]
    queries: list[Query]


class RecallSet(msgspec.Struct):
    pools: list[Pool]
    name: str = ""


def read_set(path: Path) -> RecallSet:
    try:
        found = msgspec.json.decode(path.read_text(encoding="utf-8-sig"), type=RecallSet)
        for pool in found.pools:
            records_of(pool)
    except OSError as error:
        raise InvalidInputError(f"{path} cannot be read ({error.strerror}); check the path.") from error
    except (ValueError, msgspec.DecodeError) as error:
        raise InvalidInputError(
            f"{path} is not a recall set ({error}); it must be UTF-8 JSON with pools of docs and queries."
        ) from error
    return RecallSet(found.pools, found.name or path.stem)


def records_of(pool: Pool) -> list[tuple[Id, Memory]]:
    """Each doc's id and record, oldest first. A doc without a time follows the one before it."""
    moment, records = _UNDATED_START, []
    for doc in pool.docs:
        moment = datetime.fromisoformat(doc.time) if doc.time else moment + timedelta(seconds=1)
        is_episode = all(split_episode(doc.text))
        record = Memory(
            id="",
            text=doc.text,
            kind="episode" if is_episode else "note",
            role="episode" if is_episode else "",
            has_reply=is_episode,
            tags=doc.tags or (),
            project=doc.project,
            project_key=doc.project,
            created_at=stamp(moment if moment.tzinfo else moment.replace(tzinfo=UTC)),
            source=Source(session_id="" if doc.session is None else str(doc.session)),
        )
        records.append((doc.id, record))
    return sorted(records, key=lambda pair: pair[1].created_at)


def asked_at(records: list[tuple[Id, Memory]]) -> datetime:
    """The day after the last memory, so that a result does not depend on when it is measured."""
    return (datetime.fromisoformat(records[-1][1].created_at) if records else _UNDATED_START) + timedelta(
        days=1
    )
