"""The plugins' settings that carry over. Ranking settings never do: ours rank differently."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import msgspec
import yaml

from dsh_memory.base.errors import InvalidInputError, PoolError
from dsh_memory.model.settings import Settings
from dsh_memory.sources.documents import decode, parse_document, read_file
from dsh_memory.sources.haul import Haul
from dsh_memory.sources.loose import as_object, as_text

_PLUGIN_NAMES = ("dsh-memory", "dsh-cross-workspace-memory")
_PATCH_FILE = "cordis.patch.yml"
# dsh 0.2 renames the first to the second, and leaves this plugin's section behind in it.
_SETTINGS_FILES = ("settings.yaml.imported", "settings.yaml")
_CARRIED = (
    *("capture", "maxIndexChars", "keepActivities"),
    *("autoMemory", "searchLimit", "embeddingBaseUrl", "embeddingModel"),
)
_DEFAULTS: dict[str, Any] = msgspec.to_builtins(Settings())


class _Script:
    """A value that dsh computes with JavaScript."""


class _PatchLoader(yaml.SafeLoader):
    pass


_PatchLoader.add_multi_constructor("", lambda loader, tag, node: _Script())


def read_pool_config(haul: Haul, path: Path) -> None:
    if not path.is_file():
        return
    try:
        config = parse_document(read_file(path), str(path))
    except PoolError as error:
        haul.report.warn(f"{error} If capture was off there, run `dsh-memory config capture false`.")
    else:
        _carry(haul, {"capture": as_object(config).get("capture")}, path)


def read_home_settings(haul: Haul, home: Path) -> list[Path]:
    """Returns the folders that the workspace plugin's `dir` names."""
    folders = []
    patches = [*sorted(home.glob(f"profiles/*/{_PATCH_FILE}")), home / _PATCH_FILE]
    for path in (*(home / name for name in _SETTINGS_FILES), *patches):
        try:
            configs = list(_configs(_load(path))) if path.is_file() else []
        except PoolError as error:
            haul.report.warn(str(error))
            continue
        for config in configs:
            _carry(haul, config, path)
            if isinstance(config.get("dir"), _Script):
                haul.report.warn(f"{path} computes `dir` with a script; import that folder by its path.")
            elif folder := as_text(config.get("dir")).strip():
                folders.append(_expanded(folder, home))
    return folders


def _load(path: Path) -> object:
    try:
        return yaml.load(decode(read_file(path), str(path)), _PatchLoader)
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        line = f", line {mark.line + 1}," if mark else ""
        raise InvalidInputError(f"{path}{line} is not valid YAML, so its settings were not read.") from None


def _configs(document: object) -> Iterator[dict[str, Any]]:
    """The plugins' section of a settings file, or the config of their rows in a patch file."""
    if isinstance(document, dict):
        yield as_object(document.get(_PLUGIN_NAMES[0]))
    for patch in document if isinstance(document, list) else ():
        inserted = as_object(patch).get("insert")
        for row in map(as_object, [patch, *(inserted if isinstance(inserted, list) else ())]):
            if row.get("id") in _PLUGIN_NAMES or row.get("name") in _PLUGIN_NAMES:
                yield as_object(row.get("config"))


def _carry(haul: Haul, config: Mapping[str, Any], path: Path) -> None:
    for key in _CARRIED:
        written = config.get(key)
        if written is None:
            continue
        try:
            plain = written.strip() if isinstance(written, str) else written
            value = msgspec.to_builtins(msgspec.convert({key: plain}, Settings, strict=False))[key]
        except msgspec.ValidationError, UnicodeError:
            haul.report.warn(
                f"{key} in {path} has a value that cannot be used; set it with `dsh-memory config`."
            )
            continue
        # Only a departure from the default is carried, so a capture that any plugin had off stays off.
        if value != _DEFAULTS[key] and value != "":
            haul.settings[key] = value


def _expanded(folder: str, home: Path) -> Path:
    if folder == "~" or folder.startswith(("~/", "~\\")):
        return Path.home() / folder[2:]
    return home / folder
