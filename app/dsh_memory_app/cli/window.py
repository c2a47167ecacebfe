"""The command with no arguments."""

import os
import sys

from dsh_memory.base.errors import UnavailableError


def open_window(tab: str | None, demo: bool) -> int:
    """Returns the exit status."""
    # Qt would abort the process with a page of advice about plugins.
    if sys.platform == "linux" and not any(
        map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))
    ):
        raise UnavailableError(
            "There is no display to open the window on; run it from a desktop, or see `dsh-memory --help`."
        )
    try:
        from dsh_memory_app.window.launch import launch
    except ImportError as error:
        raise UnavailableError(
            f"Qt cannot be loaded ({error}); install its system libraries, which docs/install.md lists."
        ) from error
    return launch(tab, demo)
