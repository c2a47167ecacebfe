"""A menu entry for the window and a `dsh-memory` command on the PATH, for this user only."""

import os
import plistlib
import shlex
import shutil
import subprocess
import sys
from importlib.resources import files
from pathlib import Path

from dsh_memory import __version__
from dsh_memory.base.errors import WriteFailedError
from dsh_memory.base.files import replace_file
from dsh_memory.base.process import NO_WINDOW
from dsh_memory_app.agents.program import console_command, powershell_word, windowless_command

NAME = "dsh-memory"
_MARK = "Written by dsh-memory"
_SUMMARY = "One memory for all of your coding agents"


def install() -> list[str]:
    """Returns what happened, as sentences. Installing again points both at this copy of the program."""
    command = _command_path()
    try:
        _add_menu_entry()
        # pip or pipx may have put their own command there.
        if not os.path.lexists(command) or _is_ours(command):
            _write(command, _script(console_command()), mode=0o755)
    except (OSError, UnicodeEncodeError, subprocess.CalledProcessError) as error:
        raise WriteFailedError(
            f"The launcher could not be written ({error}); mend that and try again."
        ) from error
    said = [f"Added {NAME} to the applications menu. The command is {command}."]
    if command.parent not in map(Path, os.get_exec_path()):
        said.append(f"Add {command.parent} to your PATH to run it by name.")
    return said


def remove() -> list[str]:
    entries = [path for path in (_menu_path(), _icon_path()) if path.exists()]
    entries += filter(_is_ours, [_command_path()])
    for path in entries:
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink()
    return [f"Removed {path}." for path in entries]


def desktop_entry(command: list[str], icon: str) -> str:
    return (
        "[Desktop Entry]\nType=Application\n"
        f"Name={NAME}\nComment={_SUMMARY}\nComment[zh_CN]=所有编程助手共用的一份记忆\n"
        f"Exec={' '.join(map(_desktop_word, command))}\nIcon={icon}\n"
        f"Terminal=false\nCategories=Development;\nStartupWMClass={NAME}\n"
    )


def _desktop_word(word: str) -> str:
    """Quoted as an argument, then escaped as a string value, as the Desktop Entry Specification asks."""
    quoted = "".join(f"\\{char}" if char in '"`$\\' else char for char in word)
    return '"' + quoted.replace("\\", "\\\\").replace("%", "%%") + '"'


def _add_menu_entry() -> None:
    command = windowless_command()
    if sys.platform == "win32":
        _add_shortcut(command)
        return
    if home := os.environ.get("DSH_HOME"):  # a menu does not see the shell's variables
        command = ["env", f"DSH_HOME={os.path.abspath(os.path.expanduser(home))}", *command]
    if sys.platform == "darwin":
        about = {
            "CFBundleName": NAME,
            "CFBundleExecutable": NAME,
            "CFBundleIdentifier": f"local.{NAME}",
            "CFBundlePackageType": "APPL",
            "CFBundleShortVersionString": __version__,
        }
        _write(_menu_path() / "Contents" / "Info.plist", plistlib.dumps(about))
        _write(_menu_path() / "Contents" / "MacOS" / NAME, _script(command), mode=0o755)
    else:
        _write(_icon_path(), (files("dsh_memory_resources") / "icons" / f"{NAME}.svg").read_bytes())
        _write(_menu_path(), desktop_entry(command, str(_icon_path())).encode())


def _add_shortcut(command: list[str]) -> None:
    script = (
        f"$link = (New-Object -ComObject WScript.Shell).CreateShortcut({powershell_word(str(_menu_path()))});"
        f"$link.TargetPath = {powershell_word(command[0])};"
        f"$link.Arguments = {powershell_word(subprocess.list2cmdline(command[1:]))};"
        f"$link.Description = {powershell_word(_SUMMARY)}; $link.Save()"
    )
    subprocess.run(
        ["powershell", "-NoProfile", "-NonInteractive", "-Command", script],
        check=True,
        creationflags=NO_WINDOW,
    )


def _script(command: list[str]) -> bytes:
    if sys.platform == "win32":
        words = " ".join(f'"{word}"' for word in command).replace("%", "%%")
        return f"@rem {_MARK}\r\n@{words} %*\r\n".encode("oem")
    return os.fsencode(f'#!/bin/sh\n# {_MARK}\nexec {shlex.join(command)} "$@"\n')


def _is_ours(command: Path) -> bool:
    return command.is_file() and not command.is_symlink() and _MARK.encode() in command.read_bytes()


def _write(path: Path, content: bytes, mode: int = 0o644) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    replace_file(path, content, mode=mode)


def _folder(variable: str, default: str) -> Path:
    return Path(os.environ.get(variable) or Path.home() / default)


def _command_path() -> Path:
    if sys.platform == "win32":  # Windows puts this folder on every user's PATH
        return _folder("LOCALAPPDATA", "AppData/Local") / "Microsoft" / "WindowsApps" / f"{NAME}.cmd"
    return Path.home() / ".local" / "bin" / NAME


def _menu_path() -> Path:
    if sys.platform == "win32":
        return _folder("APPDATA", "AppData/Roaming") / "Microsoft/Windows/Start Menu/Programs" / f"{NAME}.lnk"
    if sys.platform == "darwin":
        return Path.home() / "Applications" / f"{NAME}.app"
    return _folder("XDG_DATA_HOME", ".local/share") / "applications" / f"{NAME}.desktop"


def _icon_path() -> Path:
    return _folder("XDG_DATA_HOME", ".local/share") / "icons/hicolor/scalable/apps" / f"{NAME}.svg"
