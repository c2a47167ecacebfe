"""Making regular expressions that are quick to load and to scan with.

Patterns that read every word write an optional group as `(?:x|)`, which `re` matches faster than `(?:x)?`.
"""

import re
from collections.abc import Callable, Iterable
from typing import cast


class _Deferred:
    def __init__(self, source: str, flags: int) -> None:
        self._arguments = source, flags

    def __getattr__(self, name: str) -> object:
        found = getattr(re.compile(*self._arguments), name)
        setattr(self, name, found)  # so that the next use does not come here
        return found


def lazy_pattern(source: str, flags: int = 0) -> re.Pattern[str]:
    """Compiled on first use: all of this package's take over 100 ms, and most processes need few of them.

    Call its methods; the functions of `re` do not take it.
    """
    return cast(re.Pattern[str], _Deferred(source, flags))


def any_of(words: Iterable[str], followed_by: Callable[[str], str] = lambda _: "") -> str:
    """A pattern for the longest of `words`, grouped by first character so that `re` can skip to those."""
    endings: dict[str, list[str]] = {}
    for word in sorted(words, key=len, reverse=True):
        endings.setdefault(word[0], []).append(re.escape(word[1:]) + followed_by(word))
    return "|".join(f"{re.escape(first)}(?:{'|'.join(rest)})" for first, rest in endings.items())
