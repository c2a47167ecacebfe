"""Other words for a word: synonyms and topics in both languages, dictionary glosses, the user's own."""

from collections import defaultdict
from functools import cache, lru_cache

from dsh_memory.text.fold import simplify
from dsh_memory.text.tokens import PIECE, RUN, stem, word_terms
from dsh_memory.text.word_lists import WORD_LISTS, look_up

# How the other word stands to the one asked about. The marks are those of thesaurus.txt.
SYNONYM, NEAR, TRANSLATION, RELATED = "=", "+", ":", "~"
SAME_MEANING = SYNONYM, NEAR
# As from "editor" to "Vim", from "Vim" to "editor", and from "Vim" to "Emacs".
INSTANCE, LOOSER, AKIN = ">", "<", "|"
# Not a word, but the key of a line of links that many words share.
TOPIC = "#"
INSTANCES_TOPIC, KIN_TOPIC = TOPIC + INSTANCE, TOPIC + AKIN
# The stop words that make an idiom of the word beside them, as in "log in" and "on call".
PARTICLES = frozenset(("in", "out", "up", "off", "on", "only", "by"))

Link = tuple[str, str]


def key_of(phrase: str) -> str:
    """The phrase's stems and unspaced runs, with a space between them."""
    pieces = (
        word_terms(piece[0])[:1] if piece[1] else RUN.findall(piece[0])
        for piece in PIECE.finditer(simplify(phrase))
    )
    return " ".join(term for terms in pieces for term in terms)


def idiom_key(first: str, second: str) -> str:
    return f"{stem(first)}_{stem(second)}"


def spelled_start(key: str) -> str:
    """What a word with this stem starts with: the stem of "retry" is "retri"."""
    return key[:-1] if len(key) > 4 else key


def built_in(key: str) -> list[Link]:
    """(mark, other key) pairs."""
    return [(link[0], link[1:]) for link in look_up("thesaurus.txt", key).split("\t") if link]


@lru_cache(maxsize=4)
def users_own(groups: tuple[tuple[str, ...], ...]) -> dict[str, list[str]]:
    links: defaultdict[str, list[str]] = defaultdict(list)
    for group in groups:
        keys = [key for key in map(key_of, group) if key]
        for key in keys:
            links[key] += [other for other in keys if other != key]
    return dict(links)


@cache
def routine_words() -> frozenset[str]:
    """Keys that are in every other prompt of a developer, however rare they are elsewhere."""
    return frozenset((WORD_LISTS / "routine.txt").read_text(encoding="utf-8").splitlines())
