"""Regular expressions that cost nothing until they are used.

Compiling all of this package's takes over 100 ms, and most processes need few of them.
"""

import re
from typing import cast


class _Deferred:
    def __init__(self, source: str, flags: int) -> None:
        self._arguments = source, flags

    def __getattr__(self, name: str) -> object:
        found = getattr(re.compile(*self._arguments), name)
        setattr(self, name, found)  # so that the next use does not come here
        return found


def lazy_pattern(source: str, flags: int = 0) -> re.Pattern[str]:
    """Call its methods; the functions of `re` do not take it."""
    return cast(re.Pattern[str], _Deferred(source, flags))
