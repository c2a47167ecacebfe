"""How much a word tells, and every form in which a memory might hold it."""

import re
from functools import lru_cache

import msgspec
from msgspec.structs import replace

from dsh_memory.index.vocabulary import run_terms, word_pair
from dsh_memory.recall import thesaurus
from dsh_memory.text.lexicon import term_rarity
from dsh_memory.text.tokens import RUN, character_pairs

EXACT, PART, TYPO = "exact", "part", "typo"
STRENGTHS = {
    EXACT: 1.0,
    TYPO: 0.85,
    thesaurus.SYNONYM: 0.8,
    thesaurus.NEAR: 0.65,
    thesaurus.INSTANCE: 0.65,
    thesaurus.TRANSLATION: 0.55,
    thesaurus.RELATED: 0.5,
    thesaurus.LOOSER: 0.4,
    PART: 0.4,
    thesaurus.AKIN: 0.3,
}
_PAIR_OF_WORD = 0.5
_CHARACTER_OF_WORD = 0.25
_LINKED_CHARACTER = 0.55
_WITHOUT_PARTICLE = 0.9

_ROUTINE_WEIGHT = 0.35
_LONE_CHARACTER_WEIGHT = 0.5
# General rarity misjudges developers' words both ways: "build" is common and "config" is rare.
_LEAST_TERM_WEIGHT, _MOST_TERM_WEIGHT = 0.4, 0.65
# There is no word list for these scripts. Hiragana mostly spells grammar.
_HIRAGANA_WEIGHT, _UNLISTED_SCRIPT_WEIGHT = 0.05, 0.5
SCRIPT_RUN = re.compile("([ぁ-ゟ]+)|([ァ-ヿ]+)|([가-힣]+)|[^ぁ-ヿ가-힣]+")
_HIRAGANA, _KATAKANA, _HANGUL = 1, 2, 3


class Form(msgspec.Struct, frozen=True, gc=False):
    """A way to say a word. A memory holds it when it holds all of the terms."""

    key: str
    how: str
    strength: float
    stems: tuple[str, ...]  # each index has its own numbers for these
    hashed: tuple[int, ...]  # characters and pairs


class Links(msgspec.Struct, frozen=True):
    """What the thesaurus has for a key."""

    forms: tuple[Form, ...]
    topics: tuple[str, ...]  # keys whose forms are also this one's, more loosely


NO_LINKS = Links((), ())


def _script(key: str) -> int | None:
    found = SCRIPT_RUN.match(key)
    return found.lastindex if found else None


@lru_cache(maxsize=8192)
def weight_of(key: str) -> float:
    """From 0 to 1, whatever the pool holds."""
    if len(key) == 1 and key.isascii():
        return 0.1
    if key.isdecimal():
        return min(0.15 * len(key), 0.8)
    if script := _script(key):
        return (
            _HIRAGANA_WEIGHT * len(key[:5])
            if script == _HIRAGANA or len(key) == 1
            else _UNLISTED_SCRIPT_WEIGHT
        )
    weight = term_rarity(key)
    if key in thesaurus.routine_words():
        return min(weight, _LEAST_TERM_WEIGHT) * _ROUTINE_WEIGHT
    if weight and is_term(key):
        weight = min(max(weight, _LEAST_TERM_WEIGHT), _MOST_TERM_WEIGHT)
    elif weight and any(topic.startswith(thesaurus.INSTANCES_TOPIC) for topic in links_of(key).topics):
        weight = max(
            weight, _LEAST_TERM_WEIGHT
        )  # "music" and "city" are common, yet what a question is about
    return weight * (_LONE_CHARACTER_WEIGHT if len(key) == 1 else 1)


@lru_cache(maxsize=8192)
def is_term(key: str) -> bool:
    """Whether it is one of the developers' words."""
    return any(linked.how in (thesaurus.SYNONYM, thesaurus.RELATED) for linked in links_of(key).forms)


def form_of(key: str, how: str, strength: float = 0) -> Form:
    pieces = key.split()
    if key.isascii() or not RUN.search(key):
        pairs = tuple(map(word_pair, pieces, pieces[1:], strict=False))
        return Form(key, how, strength or STRENGTHS[how], tuple(pieces), pairs)
    stems: list[str] = []
    hashed: list[int] = []
    for piece in pieces:
        if RUN.match(piece):
            # Pairs are hashed, and the first character vouches for them.
            hashed += run_terms(piece) + (run_terms(piece[0]) if len(piece) > 1 else ())
        else:
            stems.append(piece)
    return Form(key, how, strength or STRENGTHS[how], tuple(stems), tuple(hashed))


def _linked_form(key: str, how: str) -> Form:
    """A lone character is found inside any word that has it, so it vouches for less."""
    is_character = len(key) == 1 and not key.isascii()
    return form_of(key, how, STRENGTHS[how] * (_LINKED_CHARACTER if is_character else 1))


@lru_cache(maxsize=2048)
def links_of(key: str) -> Links:
    links = thesaurus.built_in(key)
    return Links(
        tuple([_linked_form(other, how) for how, other in links if how != thesaurus.TOPIC]),
        tuple([other for how, other in links if how == thesaurus.TOPIC]),
    )


@lru_cache(maxsize=2048)
def forms_of(key: str, expand: bool) -> tuple[Form, ...]:
    """The exact form first. With `expand`, also what the thesaurus has."""
    forms = [form_of(key, EXACT)]
    if len(key) > 1 and RUN.match(key):
        forms += _parts(key, expand)
    return (*forms, *(links_of(key).forms if expand else ()))


def _parts(word: str, expand: bool) -> list[Form]:
    script, pairs = _script(word), character_pairs(word) if len(word) > 2 else []
    if script == _HANGUL:
        return [
            form_of(word[:end], PART, _WITHOUT_PARTICLE) for end in range(max(2, len(word) - 3), len(word))
        ]
    if script:
        return [form_of(pair, PART, _CHARACTER_OF_WORD) for pair in pairs]
    parts = [form_of(pair, PART, _PAIR_OF_WORD) for pair in pairs if term_rarity(pair)]
    if expand and not is_term(word):
        linked = (form for pair in pairs for form in links_of(pair).forms)
        parts += [
            replace(form, strength=_PAIR_OF_WORD) for form in linked if form.how in thesaurus.SAME_MEANING
        ]
    return parts + [
        form_of(character, PART, _CHARACTER_OF_WORD) for character in word if term_rarity(character)
    ]
