"""Collect the window's strings and the engine's phrases into the Chinese translation, and compile it.

Run it, translate what is new (`pyside6-linguist` edits the .ts file), then run it again.
"""

import json
import subprocess
import sysconfig
from pathlib import Path
from tempfile import TemporaryDirectory

from dsh_memory_app.qt.phrases import CONTEXT
from scripts.engine_phrases import engine_phrases

ROOT = Path(__file__).parent.parent
CHINESE = ROOT / "resources/dsh_memory_resources/translations/zh_CN.ts"


def collect(translation: Path) -> None:
    options = ["-extensions", "py", "-locations", "none", "-no-obsolete", "-target-language", "zh_CN"]
    calls = (
        f'translate("{CONTEXT}", {json.dumps(each, ensure_ascii=False)})\n' for each in engine_phrases(ROOT)
    )
    with TemporaryDirectory() as folder:
        Path(folder, "engine.py").write_text("".join(calls), "utf-8")
        _run("lupdate", *options, str(ROOT / "app"), folder, "-ts", str(translation))


def _run(tool: str, *arguments: str) -> None:
    subprocess.run([Path(sysconfig.get_path("scripts")) / f"pyside6-{tool}", *arguments], check=True)


if __name__ == "__main__":
    collect(CHINESE)
    _run("lrelease", str(CHINESE))
