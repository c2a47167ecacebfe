"""An archive: the memories under a passphrase instead of the pool's key.

Line 1 is a plain header with the salt. Each further line is an envelope with one compressed frame.
"""

import os
import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from compression import zstd
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

import msgspec
from cryptography.hazmat.primitives.kdf.scrypt import Scrypt

from dsh_memory.base.errors import (
    DamagedError,
    InvalidInputError,
    KeyProblemError,
    NewerFormatError,
    WriteFailedError,
)
from dsh_memory.base.files import replace_file
from dsh_memory.base.limits import MAX_IMPORT_BYTES
from dsh_memory.base.paths import Paths
from dsh_memory.model.ledger import Project
from dsh_memory.model.memory import Memory, Value
from dsh_memory.model.settings import Settings, WorkspaceMode
from dsh_memory.sources.batches import batches
from dsh_memory.sources.haul import Haul
from dsh_memory.store.sealed import Salvage
from dsh_memory.wire.envelope import Key

SUFFIX = ".dshmem"
MIN_PASSPHRASE_CHARS = 8
KEPT_ARCHIVES = 7

ProjectList = Mapping[str, Project] | Iterable[Project]
Contents = Callable[[], tuple[Iterable[Memory], ProjectList]]

_START = b'{"format":"dsh-memory-archive"'
_VERSION = 1
_SALT_BYTES = 16
_SECRET_BYTES = 32
# Fixed by the version rather than read from the file, so that no file can ask for any amount of memory.
_SCRYPT_COST = 2**17
_MAX_FRAME_BYTES = MAX_IMPORT_BYTES // 16
_KEY_CONTEXT = ":archive-key"
_TIME_IN_NAME = "%Y%m%dT%H%M%SZ"


class _Header(Value, frozen=True, tag_field="format", tag="dsh-memory-archive"):
    version: int
    salt: bytes


class _Frame(Value, frozen=True):
    memories: tuple[Memory, ...] = ()
    # Every frame repeats what its memories need, so a damaged one lifts no privacy setting.
    projects: tuple[Project, ...] = ()
    workspaces: dict[str, WorkspaceMode] = msgspec.field(default_factory=dict)


class ArchiveKey(Value, frozen=True):
    salt: bytes
    secret: bytes


def derive_key(passphrase: str) -> ArchiveKey:
    if len(passphrase) < MIN_PASSPHRASE_CHARS:
        raise InvalidInputError(
            f"A passphrase needs {MIN_PASSPHRASE_CHARS} characters or more; choose a longer one."
        )
    salt = os.urandom(_SALT_BYTES)
    return ArchiveKey(salt, _stretch(passphrase, salt))


def _stretch(passphrase: str, salt: bytes) -> bytes:
    # Keyboards and input methods spell the same characters in different ways.
    typed = unicodedata.normalize("NFKC", passphrase).encode(errors="surrogatepass")
    return Scrypt(salt, _SECRET_BYTES, n=_SCRYPT_COST, r=8, p=1).derive(typed)


def by_key(projects: ProjectList) -> Mapping[str, Project]:
    return projects if isinstance(projects, Mapping) else {project.key: project for project in projects}


def archive_lines(
    archive_key: ArchiveKey,
    memories: Iterable[Memory],
    projects: Mapping[str, Project],
    workspaces: Mapping[str, WorkspaceMode],
) -> Iterator[bytes]:
    yield msgspec.json.encode(_Header(_VERSION, archive_key.salt)) + b"\n"
    key, file_id = Key(archive_key.secret), os.urandom(8).hex()
    parts = list(batches(memories)) or [()]
    for number, part in enumerate(parts):
        needed = tuple(projects[name] for name in {m.project_key for m in part} if name in projects)
        frame = msgspec.json.encode(_Frame(part, needed, dict(workspaces)))
        yield key.seal(zstd.compress(frame), frame=f":archive:{file_id}:{number}:{len(parts)}")


def starts_archive(data: bytes) -> bool:
    return data.startswith(_START)


def is_archive(path: Path) -> bool:
    if not path.is_file():
        return False
    try:
        with path.open("rb") as file:
            return starts_archive(file.read(len(_START)))
    except OSError:
        return False  # importing it will say why it cannot be read


def read_archive(haul: Haul, data: bytes, name: str, passphrase: str) -> None:
    """Every frame that is intact."""
    first, *lines = data.splitlines()
    header = _read_header(first, name)
    if not passphrase:
        raise KeyProblemError(f"{name} is an archive; give its passphrase.")
    file_id, total, numbers = "", 0, set[str]()
    try:
        for label, frame in Salvage(lines, Key(_stretch(passphrase, header.salt)), _decode):
            frame_file, number, frame_total = label.split(":")[-3:]
            file_id = file_id or frame_file
            if frame_file == file_id and number not in numbers:
                total = int(frame_total)
                numbers.add(number)
                _take(haul, frame)
    except KeyProblemError:
        raise KeyProblemError(f"That is not the passphrase of {name}; check it and try again.") from None
    if not numbers:
        raise DamagedError(f"{name} is damaged or cut short; use another copy.")
    if lost := total - len(numbers):
        haul.report.unread.append(
            f"{name} has lost {lost} of its {total} parts; import another copy for the rest."
        )


def _read_header(line: bytes, name: str) -> _Header:
    if (version := re.search(rb'"version":(\d{1,9})', line)) and int(version[1]) > _VERSION:
        raise NewerFormatError(f"{name} was written by a newer dsh-memory; upgrade to read it.")
    try:
        return msgspec.json.decode(line, type=_Header)
    except msgspec.DecodeError, UnicodeError, RecursionError:
        raise DamagedError(f"The first line of {name} is damaged; use another copy.") from None


def _decode(envelope: dict[str, Any], data: bytes) -> tuple[str, _Frame]:
    size = zstd.get_frame_info(data).decompressed_size
    if size is None or size > _MAX_FRAME_BYTES or envelope.get("frame", "").count(":") < 3:
        raise DamagedError("It is no frame of an archive.")
    return envelope["frame"], msgspec.json.decode(zstd.ZstdDecompressor().decompress(data), type=_Frame)


def _take(haul: Haul, frame: _Frame) -> None:
    for memory in frame.memories:
        haul.add(memory)
    haul.projects.update(by_key(frame.projects))
    haul.workspaces.update(frame.workspaces)


def remember_passphrase(paths: Paths, key: Key, passphrase: str) -> None:
    """Keeps the derived key, sealed, and never the passphrase. An empty one forgets it."""
    try:
        if passphrase:
            replace_file(
                paths.archive_key, key.seal(msgspec.json.encode(derive_key(passphrase)), _KEY_CONTEXT)
            )
        else:
            paths.archive_key.unlink(missing_ok=True)
    except OSError as error:
        raise WriteFailedError.from_os_error(error, paths.pool) from error


def regular_archives(folder: Path, key: Key) -> list[tuple[datetime, Path]]:
    """This pool's, oldest first. Several machines can share a folder."""
    prefix, found = _prefix(key), []
    for path in folder.glob(f"{prefix}*{SUFFIX}"):
        try:
            found.append(
                (datetime.strptime(path.stem.removeprefix(prefix), _TIME_IN_NAME).replace(tzinfo=UTC), path)
            )
        except ValueError:
            continue  # renamed, so the person means to keep it
    return sorted(found)


def write_if_due(
    paths: Paths, key: Key, settings: Settings, now: datetime, contents: Contents
) -> Path | None:
    """Writes to `archiveFolder` when no archive there is within `archiveEveryHours` of now."""
    if not settings.archive_folder:
        return None
    folder = Path(os.path.expanduser(settings.archive_folder))
    # It is not created: a drive that is not mounted would fill its mount point instead.
    if not folder.is_absolute() or not os.path.isdir(folder):
        raise WriteFailedError(f"The archive folder {folder} is not there; mount it, or choose another.")
    earlier = regular_archives(folder, key)
    hour = timedelta(hours=1)
    if any(abs(now - at) / hour < settings.archive_every_hours for at, _ in earlier):
        return None
    archive_key = _remembered_key(paths, key)
    memories, projects = contents()
    stored = stored_memories(memories)
    if not any(memory.state == "live" for memory in stored):
        return None  # an emptied pool must not push the good archives out
    path = folder / f"{_prefix(key)}{now.astimezone(UTC).strftime(_TIME_IN_NAME)}{SUFFIX}"
    try:
        replace_file(path, archive_lines(archive_key, stored, by_key(projects), settings.workspaces))
        for _, old in earlier[: -(KEPT_ARCHIVES - 1)]:
            old.unlink(missing_ok=True)
    except OSError as error:
        raise WriteFailedError.from_os_error(error, folder) from error
    return path


def stored_memories(memories: Iterable[Memory]) -> Collection[Memory]:
    """Daily notes are files of their own."""
    return [memory for memory in memories if memory.kind != "block"]


def _prefix(key: Key) -> str:
    return f"dsh-memory-{key.id[:8]}-"


def _remembered_key(paths: Paths, key: Key) -> ArchiveKey:
    try:
        return msgspec.json.decode(key.open(paths.archive_key.read_bytes(), _KEY_CONTEXT), type=ArchiveKey)
    except OSError, DamagedError, KeyProblemError:
        raise KeyProblemError(
            "Regular archives need a passphrase; set one with `dsh-memory archive FOLDER`."
        ) from None
