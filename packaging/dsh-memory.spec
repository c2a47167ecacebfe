# PyInstaller's recipe; `bootstrap.py bundle` runs it. One folder, so that a hook starts without unpacking.
import shutil
import sys
from importlib.resources import files
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules
from PySide6.QtGui import QImage

import dsh_memory_app
from dsh_memory_app.agents.launcher import NAME, desktop_entry

PACKAGES = ("dsh_memory", "dsh_memory_app", "dsh_memory_resources")

icon = Path(str(files("dsh_memory_resources") / "icons" / f"{NAME}.svg"))
analysis = Analysis(
    [str(Path(dsh_memory_app.__file__).with_name("__main__.py"))],
    # Commands are imported by name, which the analysis can't follow.
    hiddenimports=[module for package in PACKAGES for module in collect_submodules(package)],
    datas=[data for package in PACKAGES for data in collect_data_files(package)],
    runtime_hooks=[str(Path(SPECPATH) / "start_without_qt.py")],
    excludes=["tkinter", "pytest", "mypy", "hypothesis", "wordfreq", "scipy", "setuptools"],
)
archive = PYZ(analysis.pure)

consoles = {NAME: True}
windows_icon = None
if sys.platform == "win32":
    consoles[f"{NAME}w"] = False  # for the menu and the engine; see agents/program.py
    windows_icon = str(Path(workpath) / f"{NAME}.ico")
    QImage(str(icon)).scaledToWidth(256).save(windows_icon)
programs = [
    EXE(archive, analysis.scripts, exclude_binaries=True, name=name, console=console, icon=windows_icon)
    for name, console in consoles.items()
]
COLLECT(*programs, analysis.binaries, analysis.datas, name=NAME)

if sys.platform == "linux":
    folder = Path(DISTPATH) / NAME
    shutil.copy(icon, folder)
    (folder / f"{NAME}.desktop").write_text(desktop_entry([NAME], NAME), encoding="utf-8")
