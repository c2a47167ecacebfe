"""The pool plugin's store: a snapshot with a journal, or a backup."""

import base64
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from dsh_memory.base.errors import DamagedError, InvalidInputError, KeyProblemError, PoolError
from dsh_memory.model.memory import text_hash
from dsh_memory.sources.documents import parse, parse_document, read_file
from dsh_memory.sources.haul import Haul
from dsh_memory.sources.loose import as_object, as_text
from dsh_memory.sources.records import RecordReader

FOLDER = Path("storages", "dsh-memory")
KEY = "key.bin"
SNAPSHOT = "memories.json"
JOURNAL = "memories.json.journal.jsonl"
CONFIG = "config.json"

_KEY_BYTES = 32
_ASSOCIATED_DATA = b"dsh-memory:v2"
_OWN_ENVELOPE = re.compile(rb'\{"format":"dsh-memory",.*"poolVersion":')
_ENVELOPE_START = '{"format":'
# The plugin's topics and entities are mostly cut-up words, so ours are derived anew.
_KEPT_FIELDS = (
    *("id", "text", "role", "hasReply", "tags", "project", "projectKey", "source"),
    *("compressed", "originalLength"),
    *("category", "categoryConfidence", "categoryScores", "categoryAlternatives", "categorySource"),
    *("createdAt", "updatedAt", "hits", "lastHitAt", "mergedCount"),
    *("feedbackUseful", "feedbackUseless", "lastFeedbackAt"),
)
_EVERYWHERE = "none"  # no project has this key, so the record's workspace does not give it one
Row = dict[str, Any]


def is_store(folder: Path) -> bool:
    return (folder / SNAPSHOT).is_file() or (folder / JOURNAL).is_file()


def is_envelope(document: object) -> bool:
    envelope = as_object(document)
    return envelope.get("format") == "dsh-memory" and envelope.get("encrypted") is True


def refuse_own_format(path: Path) -> None:
    """Our pool has the plugin's file names and envelope, and other contents."""
    if path.is_file():
        with suppress(OSError), path.open("rb") as file:  # reading it whole will name the cause
            if _OWN_ENVELOPE.match(file.read(200)):
                raise InvalidInputError(
                    f"{path} belongs to a dsh-memory pool, not to a plugin; use `dsh-memory restore` for"
                    " a backup, or `dsh-memory export` where that pool is."
                )


def read_store(haul: Haul, folder: Path, other_keys: Sequence[Path] = ()) -> None:
    refuse_own_format(folder / SNAPSHOT)
    keys = [folder / KEY, *other_keys]
    # The journal first: if the plugin compacts in between, the snapshot then holds its events.
    lines = read_file(folder / JOURNAL).splitlines() if (folder / JOURNAL).is_file() else []
    snapshot: Row = {}
    damage: PoolError | None = None
    if (path := folder / SNAPSHOT).is_file():
        try:
            snapshot = _payload(parse_document(read_file(path), str(path)), str(path), keys)
        except (DamagedError, InvalidInputError, KeyProblemError) as error:
            damage = error
    try:
        events = list(_events(haul, lines, str(folder / JOURNAL), keys))
    except KeyProblemError as error:
        if not snapshot:
            raise damage or error from None
        events, damage = [], error
    if damage and not events:
        if not snapshot:
            raise damage
        haul.report.unread.append(str(damage))
    elif damage:
        haul.report.unread.append(
            f"{path} is damaged, so only its journal was read; import the newest file in"
            f" {folder / 'backups'} for the rest."
        )
    _read_rows(haul, _replay(snapshot, events), str(path))


def read_backup(haul: Haul, document: object, name: str, keys: Sequence[Path]) -> None:
    _read_rows(haul, _replay(_payload(document, name, keys), ()), name)


def _payload(document: object, name: str, keys: Sequence[Path]) -> Row:
    if is_envelope(document):
        document = _open(as_object(document), name, _ciphers(name, keys))
    payload = {"memories": document} if isinstance(document, list) else as_object(document)
    if not isinstance(payload.get("memories"), list):
        raise DamagedError(f"{name} holds no list of memories; import one of the plugin's backups instead.")
    return payload


def _ciphers(name: str, keys: Sequence[Path]) -> list[AESGCM]:
    found = [read_file(path) for path in keys if path.is_file()]
    if ciphers := [AESGCM(key) for key in found if len(key) == _KEY_BYTES]:
        return ciphers
    raise KeyProblemError(f"{name} is encrypted and its key is missing; put the plugin's {KEY} beside it.")


def _open(envelope: Row, name: str, ciphers: Iterable[AESGCM]) -> Any:
    for cipher in ciphers:
        try:
            iv, data, tag = (base64.b64decode(as_text(envelope.get(part))) for part in ("iv", "data", "tag"))
            return parse(cipher.decrypt(iv, data + tag, _ASSOCIATED_DATA).decode(errors="replace"))
        except InvalidTag, ValueError:
            continue  # the next key may fit
    raise KeyProblemError(
        f"{name} is damaged or was sealed with another key; put the {KEY} that wrote it beside it."
    )


def _events(haul: Haul, lines: Sequence[bytes], name: str, keys: Sequence[Path]) -> Iterator[Row]:
    ciphers: list[AESGCM] = []
    opened = 0
    locked: KeyProblemError | None = None
    damaged = []
    for number, line in enumerate(lines, 1):
        # The plugin appends straight after a torn line, so one line can hold a fragment and an event.
        before, *pieces = line.decode("utf-8-sig", errors="replace").split(_ENVELOPE_START)
        for piece in filter(str.strip, [before, *(_ENVELOPE_START + piece for piece in pieces)]):
            try:
                envelope = as_object(parse(piece))
                ciphers = ciphers or _ciphers(name, keys)
                yield as_object(_open(envelope, name, ciphers))
                opened += 1
            except (KeyProblemError, ValueError) as error:
                locked = error if isinstance(error, KeyProblemError) else locked
                damaged.append(number)
    if locked and not opened:
        raise locked
    for number in damaged:
        haul.report.skip("damaged", f"{name}, line {number}, is torn or damaged; that one change is lost.")


def _replay(snapshot: Row, events: Iterable[Row]) -> list[object]:
    """The rows that the plugin would show."""
    rows = _Rows()
    for row in snapshot.get("memories", ()):
        rows.put(row, replace=False)
    revision, generation = _revision(snapshot), snapshot.get("generation")
    for event in events:
        stale = _revision(event) <= revision or (generation and event.get("generation") != generation)
        if snapshot and stale:
            continue
        match event.get("op"):
            case "put":
                rows.put(event.get("memory"), replace=True)
            case "delete":
                rows.delete(as_text(event.get("id")))
            case "clear":
                rows = _Rows()
    return list(rows.by_id.values())


def _revision(holder: Row) -> int:
    revision = holder.get("revision")
    return revision if isinstance(revision, int) else 0


class _Rows:
    """The plugin holds one row for an id, and one for a text in a scope."""

    def __init__(self) -> None:
        self.by_id: dict[object, object] = {}
        self._id_by_text: dict[tuple[str, str], object] = {}

    def put(self, row: object, *, replace: bool) -> None:
        identity = as_text(as_object(row).get("id")) or object()
        if replace:
            self.delete(identity)
            self.delete(self._id_by_text.get(_scoped_text(row)))
        elif identity in self.by_id or self._id_by_text.get(_scoped_text(row)) in self.by_id:
            return
        self.by_id[identity] = row
        self._id_by_text[_scoped_text(row)] = identity

    def delete(self, identity: object) -> None:
        if identity in self.by_id:
            self._id_by_text.pop(_scoped_text(self.by_id.pop(identity)), None)


def _scoped_text(row: object) -> tuple[str, str]:
    fields = as_object(row)
    return as_text(fields.get("projectKey")), text_hash(as_text(fields.get("text")))


def _read_rows(haul: Haul, rows: Iterable[object], name: str) -> None:
    numbered = ((f"record {number}", _translated(row)) for number, row in enumerate(rows, 1))
    RecordReader(haul, name, lenient=True).read(numbered)


def _translated(row: object) -> object:
    if not isinstance(row, dict):
        return row
    fields = {name: row[name] for name in _KEPT_FIELDS if name in row}
    fields["kind"] = row["kind"] if row.get("kind") in ("dialogue", "episode") else "note"
    fields["importance"] = row.get("importance") or None
    fields["pinned"], fields["blocked"] = row.get("pinned") is True, row.get("blocked") is True
    fields["categorySource"] = row.get("categorySource") or "legacy"
    fields.setdefault("categoryConfidence", 0.6)
    if row.get("projectKey", "") is None:
        fields["projectKey"] = _EVERYWHERE
    if not row.get("feedbackUseful"):
        fields["uselessStreak"] = row.get("feedbackUseless")
    return fields
