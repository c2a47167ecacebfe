"""dsh's session logs, formats 0 to 4."""

import re
from collections.abc import Generator, Iterator
from compression import zstd
from contextlib import closing
from pathlib import Path
from typing import Any

from dsh_memory.base.errors import DamagedError, NewerFormatError
from dsh_memory.model.turn import Turn
from dsh_memory.sources.dates import from_epoch_ms
from dsh_memory.sources.documents import parse
from dsh_memory.sources.dsh_events import AGENT, EVENT_TYPES, is_subagent, turns_from_events
from dsh_memory.sources.logs import Log, objects
from dsh_memory.sources.loose import as_object, as_text
from dsh_memory.sources.report import Report

NEWEST_FORMAT = 4

_FILE_NAME = re.compile(r"session(?:\.v(\d+))?\.jsonl(?:\.zstd)?")
_END_SEED = "session/end-seed"
# Most of a log's bytes are in events that no turn needs, and dsh writes the type first.
_UNWANTED = re.compile(rb'\{"type":"(?!(?:%b)")' % "|".join((*EVENT_TYPES, _END_SEED)).encode())


def log_files(home: Path) -> Iterator[Path]:
    """A migrated session keeps its older files, so only the highest format counts."""
    for folder in home.glob("sessions/*/*/"):
        matches = ((_FILE_NAME.fullmatch(path.name), path) for path in folder.glob("session*"))
        if versions := [(int(match[1] or 0), path) for match, path in matches if match]:
            yield max(versions)[1]


def describe(path: Path) -> Log:
    with closing(_lines(path)) as lines:
        header = _header(lines, path)
    return Log(
        from_epoch_ms(header.get("createdAt")), path, AGENT, as_text(header.get("cwd")), is_subagent(header)
    )


def read_turns(path: Path, report: Report) -> Iterator[Turn]:
    with closing(_lines(path)) as lines:
        header = _header(lines, path)
        own_from = _first_own_event(path, header)
        yield from turns_from_events(header, _own_events(lines, own_from, path, report))


def _lines(path: Path) -> Generator[bytes]:
    with zstd.ZstdFile(path) if path.suffix == ".zstd" else path.open("rb") as file:
        try:
            yield from file
        except EOFError:
            return  # The last frame is still being written.
        except zstd.ZstdError:
            raise DamagedError(f"{path} is damaged; the turns before the damage were read.") from None


def _header(lines: Iterator[bytes], path: Path) -> dict[str, Any]:
    try:
        header = as_object(parse(next(lines, b"").decode("utf-8-sig")))
    except ValueError:
        header = {}
    if header.get("type") != "session" or not as_text(header.get("id")):
        raise DamagedError(f"{path} does not begin like a dsh session log, so it was left out.")
    if isinstance(version := header.get("version"), int) and version > NEWEST_FORMAT:
        raise NewerFormatError(f"{path} has format {version}; update dsh-memory to read it.")
    return header


def _first_own_event(path: Path, header: dict[str, Any]) -> float:
    """A fork begins with a copy of its parent, which may itself be a fork: the last mark counts."""
    if isinstance(length := header.get("seedLength"), int):
        return length
    if not header.get("isSeeded"):
        return 0
    with closing(_lines(path)) as lines:
        marks = objects((line for line in lines if _END_SEED.encode() in line), path, Report())
        ends = [
            (as_object(m.get("data")).get("inherited"), _seq(m)) for m in marks if m.get("type") == _END_SEED
        ]
    inherited = [seq for is_inherited, seq in ends if is_inherited]
    return inherited[-1] if inherited else ends[0][1] if ends else float("inf")


def _own_events(
    lines: Iterator[bytes], own_from: float, path: Path, report: Report
) -> Iterator[dict[str, Any]]:
    for event in objects((line for line in lines if not _UNWANTED.match(line)), path, report):
        if _seq(event) >= own_from:
            yield event
        elif event.get("type") == "turn/start":
            report.skip("inherited from another conversation")


def _seq(event: dict[str, Any]) -> int:
    seq = event.get("seq")
    return seq if isinstance(seq, int) else 0
