"""The backups folder."""

import re
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path

from dsh_memory.base.clock import local_day
from dsh_memory.base.errors import (
    DamagedError,
    InvalidInputError,
    KeyProblemError,
    NewerFormatError,
    NotFoundError,
)
from dsh_memory.base.files import make_private_folder, remove_file
from dsh_memory.base.giving_way import NO_READERS, Lock
from dsh_memory.model.ledger import BackupInfo
from dsh_memory.store.frames import Header, Snapshot, read_frames, read_header, write_frames
from dsh_memory.wire.envelope import Key

KEPT = 16
_KEPT_DAYS = 8
_REASON = re.compile(r"[a-z0-9-]{1,32}")
_NAME = re.compile(rf"backup-\d{{8}}-\d{{6}}-\d{{3}}-({_REASON.pattern})\.json")


class Backups:
    def __init__(self, folder: Path, key: Key) -> None:
        self._folder = folder
        self._key = key

    def files(self) -> list[Path]:
        return [path for path in self._folder.glob("backup-*.json") if _NAME.fullmatch(path.name)]

    def headers(self) -> list[tuple[Path, Header]]:
        """Newest first, by revision, since a clock can be set back. An unreadable one has an empty header."""
        found = []
        for path in self.files():
            header = None
            # Listing must not fail over one file; `read` names the cause.
            with suppress(KeyProblemError, NewerFormatError, OSError):
                header = read_header(path, self._key)
            found.append((path, header or Header()))
        return sorted(found, key=lambda pair: (pair[1].revision, pair[1].at, pair[0].name), reverse=True)

    def infos(self) -> list[BackupInfo]:
        infos = []
        for path, header in self.headers():
            with suppress(FileNotFoundError):  # Pruned while we listed.
                infos.append(self.info(path.name, header))
        return infos

    def info(self, name: str, header: Header) -> BackupInfo:
        reason = _NAME.sub(r"\1", name)
        return BackupInfo(name, header.at, reason, header.count, (self._folder / name).stat().st_size)

    def read(self, name: str) -> Snapshot:
        """The whole backup, or an error."""
        if not _NAME.fullmatch(name) or not (self._folder / name).is_file():
            raise NotFoundError(f"There is no backup named {name!r}; `dsh-memory backups` lists them.")
        snapshot = read_frames(self._folder / name, self._key)
        if snapshot.lost_frames:
            raise DamagedError(
                f"{name} is damaged: {snapshot.lost_frames} of its frames are lost; use another."
            )
        return snapshot

    def write(self, snapshot: Snapshot, reason: str, readers: Lock = NO_READERS) -> str:
        if not _REASON.fullmatch(reason):
            raise InvalidInputError("A backup's reason is up to 32 lowercase letters, digits and hyphens.")
        make_private_folder(self._folder)
        moment = datetime.fromisoformat(snapshot.header.at).astimezone()
        while (path := self._path(moment, reason)).exists():
            moment += timedelta(milliseconds=1)
        write_frames(path, self._key, snapshot, readers)
        self._prune(path)
        return path.name

    def _path(self, moment: datetime, reason: str) -> Path:
        return self._folder / f"backup-{moment:%Y%m%d-%H%M%S}-{moment.microsecond // 1000:03d}-{reason}.json"

    def _prune(self, newest: Path) -> None:
        """Keep the fullest backup of each recent day, and fill up with the newest."""
        readable = [(path, header) for path, header in self.headers() if header.at]
        by_day: dict[str, list[tuple[Path, Header]]] = {}
        for path, header in readable:
            if header.count:
                by_day.setdefault(local_day(header.at), []).append((path, header))
        daily = [max(day, key=lambda pair: pair[1].count)[0] for day in by_day.values()][:_KEPT_DAYS]
        for path in list(dict.fromkeys([newest, *daily, *(path for path, _ in readable)]))[KEPT:]:
            remove_file(path)
