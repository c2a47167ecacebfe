"""How other programs start this one. Windows has two executables: one with a console, one without."""

import json
import re
import sys
from pathlib import Path

from dsh_memory.base.process import own_command

_WINDOWS_TWINS = (("python.exe", "pythonw.exe"), ("dsh-memory.exe", "dsh-memoryw.exe"))


def console_command() -> list[str]:
    """For callers that use stdin and stdout, and wait for the end."""
    return _twin(0)


def windowless_command() -> list[str]:
    """For the menu and the background engine, where no console may flash up."""
    return _twin(1)


def _twin(which: int) -> list[str]:
    program, *arguments = own_command()
    for names in _WINDOWS_TWINS if sys.platform == "win32" else ():
        twin = Path(program).with_name(names[which])
        if Path(program).name.lower() in names and twin.exists():
            program = str(twin)
    return [program, *arguments]


def same_entry(found: object, wanted: object) -> bool:
    """Whether two settings agree. A virtual environment has its one Python under several names."""
    if sys.prefix == sys.base_prefix:
        return found == wanted
    return _with_one_name(found) == _with_one_name(wanted)


def _with_one_name(entry: object) -> str:
    return re.sub(r"(?<=/bin/python)3[.\d]*", "", json.dumps(entry, sort_keys=True, default=repr))


def powershell_word(word: str) -> str:
    """PowerShell takes typographic quotes for plain ones."""
    return "'" + re.sub("['‘’‚‛]", r"\g<0>\g<0>", word) + "'"
