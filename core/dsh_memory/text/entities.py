"""The names in a text: files, identifiers, products, versions and people."""

import re
from functools import lru_cache

from dsh_memory.text.lexicon import is_known
from dsh_memory.text.patterns import lazy_pattern

MAX_ENTITIES = 14
MAX_ENTITY_CHARS = 48

# It steps over what begins no name and always matches, which is quicker than failing at each character.
_CANDIDATE = lazy_pattern(
    r"[^`\[\w~./\\@-]*+(?:`([^`]{2,48})`|https?://[!-~]+|\[[^\]]{0,80}\]"
    r"|([A-Z](?<=[a-z,] .)[a-z]++(?: [A-Z][a-z]++|)(?![\w.'-]\w))"
    r"|((?:[A-Z]:|)[\w~./\\@-]*\w(?:\+\+|#|))|.?)",
    re.ASCII,
)
_NAME_SHAPE = lazy_pattern(
    r"[A-Za-z].*[A-Z\d+#]|[a-z][_./\\-][A-Za-z]{2}|^[~.]?/\w|^\d+\.\d+\.\d+$|^\.[a-z]{2}"
)


def find_entities(text: str) -> list[str]:
    """In order of first mention."""
    names = [code or name or _named(word) for code, name, word in _CANDIDATE.findall(text)]
    return list(dict.fromkeys(filter(None, names)))[:MAX_ENTITIES]


@lru_cache(maxsize=30_000)
def _named(word: str) -> str:
    if not 2 <= len(word) <= MAX_ENTITY_CHARS:
        return ""
    return word if _NAME_SHAPE.search(word) or (word.isalpha() and not is_known(word)) else ""
