"""A JSON object becomes a record. Only `text` is required."""

import math
import os
import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any, get_args

import msgspec

from dsh_memory.base.limits import MAX_NOTE_CHARS
from dsh_memory.model.category import category_named
from dsh_memory.model.ledger import Project
from dsh_memory.model.memory import Kind, Memory, Source
from dsh_memory.sources.dates import AmbiguousDateError, DateReader
from dsh_memory.sources.haul import Haul
from dsh_memory.sources.loose import as_object, as_text, without_surrogates
from dsh_memory.text.mask import mask

# An export writes it once for each project, so that the project is recognised on another machine.
PROJECT_IDENTITY = "projectIdentity"

_KINDS = frozenset(get_args(Kind)) - {"block"}
_TIMES = ("createdAt", "updatedAt", "lastHitAt", "lastFeedbackAt", "stateAt")
_FLAGS = ("pinned", "blocked", "done", "hasReply", "compressed")
_FLAG_WORDS = dict.fromkeys(("true", "yes", "y", "1", "是"), True) | dict.fromkeys(
    ("false", "no", "n", "0", "否"), False
)
_SHARES = ("importance", "category_confidence")
_COUNTS = ("hits", "feedback_useful", "feedback_useless", "useless_streak", "merged_count", "original_length")
# How spreadsheets and data frames write an empty cell.
_NO_VALUE = frozenset(("", "-", "n/a", "na", "nan", "nat", "null", "none"))
_MEASURES = frozenset((*_TIMES, *_FLAGS, "importance", "hits"))
_MAX_COUNT = 2**53
_MAX_RECORD_BYTES = 50 * MAX_NOTE_CHARS
_PLAIN_ID = re.compile(r"[\w.:-]{1,64}")
_TAG_SEPARATORS = re.compile(r"[,;，；、|]")
_SOURCE_FIELDS = ("cwd", "sessionId")
_FIELDS = frozenset((*Memory.__struct_encode_fields__, *_SOURCE_FIELDS, PROJECT_IDENTITY))
_FIELD_BY_SPELLING = {name.lower(): name for name in _FIELDS} | {
    **dict.fromkeys(("created", "date", "time", "timestamp"), "createdAt"),
    "updated": "updatedAt",
    "tag": "tags",
    "workspace": "cwd",
}
_SHOWN_CHARS = 40


class BadRecordError(ValueError):
    """`reason` is what the report counts it under. The message ends a sentence about the line."""

    def __init__(self, reason: str, message: str, *, field: str = "", may_clear_up: bool = False) -> None:
        super().__init__(message)
        self.reason = reason
        self.field = field
        self.may_clear_up = may_clear_up


class RecordReader:
    """Reads the records of one file into a haul, and reports each one that it cannot use.

    A `lenient` reader, for the plugins' stores, drops a bad field and keeps the record, as they do.
    """

    def __init__(self, haul: Haul, name: str, *, lenient: bool = False) -> None:
        self._haul = haul
        self._name = name
        self._agent = f"import:{as_text(os.path.basename(name))}"
        self._lenient = lenient
        self._dates = DateReader()
        self._unknown_fields: set[str] = set()

    def read(self, rows: Iterable[tuple[str, object]]) -> None:
        """Each row comes with its place, such as "line 7"."""
        undecided = [(place, row) for place, row in rows if not self._take(place, row)]
        self._dates.whole_file_seen = True
        for place, row in undecided:
            self._take(place, row)
        if self._unknown_fields and not self._lenient:
            names = ", ".join(_shown(name) for name in sorted(self._unknown_fields)[:10])
            self._haul.report.warn(
                f"{self._name} has fields that a memory lacks, which were left out: {names}."
            )

    def _take(self, place: str, row: object) -> bool:
        try:
            self._haul.add(self._record(row))
        except BadRecordError as error:
            if error.may_clear_up and not self._dates.whole_file_seen:
                return False
            if self._lenient and error.field in as_object(row):
                return self._take(place, {k: v for k, v in as_object(row).items() if k != error.field})
            self._haul.report.skip(error.reason, f"{self._name}, {place}, was skipped: {error}.")
        return True

    def _record(self, row: object) -> Memory:
        if not isinstance(row, dict):
            raise BadRecordError("not a record", 'it is not an object like {"text": "..."}')
        fields = self._known_fields(row)
        fields["text"] = _text(fields.get("text"))
        fields["id"] = _id(fields.get("id"))
        self._read_times(fields)
        _read_flags(fields)
        _read_tags(fields)
        _read_kind_and_category(fields)
        _read_origin(fields)
        if "hash" not in fields:  # an exported record stays exactly as it was
            fields["source"].setdefault("agent", self._agent)
        record = _converted(fields)
        if identity := fields.get(PROJECT_IDENTITY):
            self._read_project(identity)
        return record

    def _known_fields(self, row: Mapping[str, Any]) -> dict[str, Any]:
        fields = {}
        for key, value in row.items():
            name = key if key in _FIELDS else _field_named(key)
            if name is None:
                self._unknown_fields.add(key)
            elif not _is_blank(name, value) and (name == key or name not in row):
                fields[name] = value
        return fields

    def _read_times(self, fields: dict[str, Any]) -> None:
        for name in _TIMES:
            if name in fields:
                fields[name] = self._time(name, fields[name])
        if isinstance(history := fields.get("history"), list):
            entries = map(as_object, history)
            fields["history"] = [{**e, "until": self._time("history", e.get("until"))} for e in entries]
        if stated := fields.get("updatedAt") or fields.get("createdAt"):
            fields.setdefault("createdAt", stated)
            fields.setdefault("updatedAt", stated)

    def _time(self, name: str, value: object) -> str:
        try:
            return self._dates.read(value)
        except ValueError as error:
            unclear = isinstance(error, AmbiguousDateError)
            message = f"its {name} {_shown(value)} {error}"
            raise BadRecordError("unreadable date", message, field=name, may_clear_up=unclear) from None

    def _read_project(self, identity: object) -> None:
        try:
            project = msgspec.convert(without_surrogates(identity), Project)
        except msgspec.ValidationError, RecursionError:
            raise _bad_field(PROJECT_IDENTITY, "is not as an export writes it") from None
        self._haul.projects[project.key] = project


@lru_cache(maxsize=256)
def _field_named(key: str) -> str | None:
    return _FIELD_BY_SPELLING.get(re.sub(r"[\W_]", "", key).lower())


def _is_blank(name: str, value: object) -> bool:
    if isinstance(value, str):
        return not value or (name in _MEASURES and value.strip().lower() in _NO_VALUE)
    return value is None or (isinstance(value, float) and math.isnan(value))


def _shown(value: object) -> str:
    return repr(mask(as_text(str(value)))[:_SHOWN_CHARS])


def _bad_field(name: str, complaint: str) -> BadRecordError:
    return BadRecordError("bad field", f"its {name} {complaint}", field=name)


def _text(value: object) -> str:
    if value is not None and not isinstance(value, str):
        raise BadRecordError("no text", "its text is not a string; put it in quotes")
    text = as_text(value).replace("\r\n", "\n").strip()
    if not text:
        raise BadRecordError("no text", 'it has no "text"')
    if len(text) > MAX_NOTE_CHARS:
        raise BadRecordError("too long", f"its text is over {MAX_NOTE_CHARS:,} characters; split it up")
    return text


def _id(value: object) -> str:
    """An id is shown to models and typed by people, so any other kind is replaced."""
    written = str(value).strip() if isinstance(value, str | int) else ""
    return written if _PLAIN_ID.fullmatch(written) else ""


def _read_flags(fields: dict[str, Any]) -> None:
    for name in _FLAGS:
        if not isinstance(value := fields.get(name, False), bool):
            fields[name] = _FLAG_WORDS.get(str(value).strip().lower())
            if fields[name] is None:
                raise _bad_field(name, f"is {_shown(value)}; write true or false")


def _read_tags(fields: dict[str, Any]) -> None:
    tags = fields.get("tags", [])
    if isinstance(tags, str):
        tags = _TAG_SEPARATORS.split(tags)
    if not isinstance(tags, list) or any(isinstance(tag, dict | list) for tag in tags):
        raise _bad_field("tags", 'are not a list like ["a", "b"]')
    fields["tags"] = [word for tag in tags if tag is not None and (word := str(tag).strip())]


def _read_kind_and_category(fields: dict[str, Any]) -> None:
    kind = as_text(fields.get("kind")).strip().lower()
    fields["kind"] = kind if kind in _KINDS else "note"
    # The workspace plugin and the model's tool both call the category `kind`.
    written = as_text(fields.pop("category", "" if kind in _KINDS - {"activity"} else kind)).strip()
    if category := category_named(written):
        fields["category"] = category
        fields.setdefault("categorySource", "user")
        fields.setdefault("categoryConfidence", 1.0 if fields["categorySource"] == "user" else 0.0)
    else:
        fields.pop("categorySource", None)
        if written:  # the person's own word for it stays searchable
            fields["tags"].append(written)


def _read_origin(fields: dict[str, Any]) -> None:
    source = {name: fields.pop(name) for name in _SOURCE_FIELDS if name in fields}
    source |= {name: value for name, value in as_object(fields.get("source")).items() if value is not None}
    fields["source"] = {name: source[name] for name in Source.__struct_encode_fields__ if name in source}
    if isinstance(project := fields.get("project"), int | str):
        fields["project"] = str(project).strip()
    # The pool plugin's keys are git:FOLDER, directory:FOLDER and unresolved:NAME.
    scope, _, place = as_text(fields.get("projectKey")).partition(":")
    if scope in ("git", "directory"):
        fields["projectKey"] = place
    elif scope == "unresolved":
        fields.setdefault("project", place)


def _converted(fields: dict[str, Any]) -> Memory:
    try:
        try:
            record = msgspec.convert(fields, Memory, strict=False)
            size_bytes = len(msgspec.json.encode(record))
        except UnicodeEncodeError:
            record = msgspec.convert(without_surrogates(fields), Memory, strict=False)
            size_bytes = len(msgspec.json.encode(record))
    except msgspec.ValidationError as error:
        complaint, _, place = as_text(str(error)).rpartition(" - at `$.")
        name = re.split(r"\W", place)[0]
        raise _bad_field(name, f"has the wrong form ({complaint[:80].replace('`', '').lower()})") from None
    except RecursionError:
        raise BadRecordError("bad field", "it is nested too deeply") from None
    if size_bytes > _MAX_RECORD_BYTES:
        raise BadRecordError("too long", f"it is over {_MAX_RECORD_BYTES:,} bytes")
    _check_numbers(record)
    return record


def _check_numbers(record: Memory) -> None:
    for names, top in ((_SHARES, 1), (_COUNTS, _MAX_COUNT)):
        for name in names:
            if not 0 <= getattr(record, name) <= top:
                expected = "between 0 and 1" if top == 1 else "a count"
                raise _bad_field(_field_named(name) or name, f"is not {expected}")
    if not all(map(math.isfinite, record.category_scores.values())):
        raise _bad_field("categoryScores", "are not all numbers")
