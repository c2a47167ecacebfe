"""config.json, which people also edit by hand."""

import json
import threading
from contextlib import suppress
from pathlib import Path, PureWindowsPath
from typing import Any
lazy from difflib import get_close_matches  # Most files have no unknown key.

import msgspec

from dsh_memory.base import jsontext
from dsh_memory.base.errors import InvalidInputError, WriteFailedError
from dsh_memory.base.files import make_private_folder, replace_file, signature
from dsh_memory.base.paths import Paths
from dsh_memory.model.settings import Settings
from dsh_memory.store.pauses import note_pausing

SETTING_NAMES = Settings.__struct_encode_fields__
_PRIVACY_NAMES = ("paused", "capture", "workspaces")


def require_setting(name: str) -> None:
    if name not in SETTING_NAMES:
        raise InvalidInputError(f"There is no setting {name!r}; `dsh-memory config` lists them.")


class Config:
    """Follows the file. While it is broken the last good settings hold, and `error` says why."""

    def __init__(self, paths: Paths) -> None:
        self._paths = paths
        self._lock = threading.RLock()
        self._signature: tuple[int, ...] | None = None
        self._settings: Settings | None = None
        self._values: dict[str, Any] = {}
        self.error = ""

    def current(self) -> Settings:
        """Costs one stat while nothing changes, and returns the same object then."""
        with self._lock:
            found = signature(self._paths.config)
            if self._settings is None or found != self._signature:
                self._signature = found
                self._settings = self._reload()
            return self._settings

    def update(self, changes: dict[str, Any]) -> Settings:
        """None puts a setting back to its default."""
        for name in changes:
            require_setting(name)
        with self._lock:
            self.current()
            if self.error:
                raise InvalidInputError(self.error)
            values = {name: value for name, value in (self._values | changes).items() if value is not None}
            try:
                _validate(values)
            except ValueError as error:
                raise InvalidInputError(f"That setting is not valid: {error}.") from error
            try:
                make_private_folder(self._paths.pool)
                replace_file(self._paths.config, _render(values))
            except OSError as error:
                raise WriteFailedError.from_os_error(error, self._paths.pool) from error
            self._signature = None
            return self.current()

    def _reload(self) -> Settings:
        self.error = ""
        try:
            self._values, settings = _read(self._paths.config)
        except FileNotFoundError:
            # Editors remove the file for a moment as they save it.
            return self._last_good() or Settings()
        except (OSError, ValueError) as error:
            last_good = self._last_good()
            held = "the last good settings hold" if last_good else "memory is paused"
            self.error = f"{self._paths.config} cannot be used ({error}), so {held} until you fix it."
            return _tightened(last_good, self._paths.config) if last_good else Settings(paused=True)
        self._keep_copy(settings.paused)
        return settings

    def _last_good(self) -> Settings | None:
        try:
            self._values, settings = _read(self._paths.last_good_config)
        except OSError, ValueError:
            return self._settings if self._values else None
        return settings

    def _keep_copy(self, paused: bool) -> None:
        copy, content = self._paths.last_good_config, _render(self._values)
        with suppress(OSError):  # On a full or read-only disk the older copy has to do.
            if not copy.exists() or copy.read_bytes() != content:
                replace_file(copy, content)
            # The file's own time, since a change by hand may be noticed only later.
            note_pausing(self._paths, paused, self._paths.config.stat().st_mtime)


def _read(path: Path) -> tuple[dict[str, Any], Settings]:
    values = jsontext.loads(path.read_bytes())
    return values, _validate(values)


def _validate(values: Any) -> Settings:
    if not isinstance(values, dict):
        raise ValueError("it must hold one JSON object")
    for name in values.keys() - set(SETTING_NAMES):
        # Other keys are ignored, but a misspelt privacy setting would silently be lifted.
        if meant := get_close_matches(name.lower(), _PRIVACY_NAMES, 1, 0.8):
            raise ValueError(f"{name!r} is not a setting; write {meant[0]!r}")
    if values.get("recallMode") == "legacy":  # the pool plugin's name for it
        values = values | {"recallMode": "classic"}
    try:
        settings = msgspec.convert(values, Settings, strict=False)
    except msgspec.ValidationError as error:
        raise ValueError(str(error).replace("`$.", "`")) from error
    for folder in settings.workspaces:
        # An archive may bring a folder of another operating system.
        if not (folder.startswith(("/", "~")) or PureWindowsPath(folder).is_absolute()):
            raise ValueError(f"the workspace {folder!r} must be an absolute path")
    return settings


def _tightened(settings: Settings, broken: Path) -> Settings:
    """A broken file still counts where it can be read and asks for more privacy."""
    try:
        values = jsontext.loads(broken.read_bytes())
        asked = _validate({name: values[name] for name in _PRIVACY_NAMES if name in values})
    except OSError, ValueError, TypeError:
        return settings
    stricter = {
        folder: mode
        for folder, mode in asked.workspaces.items()
        if mode != "shared" and settings.workspaces.get(folder) != "off"
    }
    return msgspec.structs.replace(
        settings,
        paused=settings.paused or asked.paused,
        capture=settings.capture and asked.capture,
        workspaces=settings.workspaces | stricter,
    )


def _render(values: dict[str, Any]) -> bytes:
    return (json.dumps(values, ensure_ascii=False, indent=2) + "\n").encode(errors="replace")
