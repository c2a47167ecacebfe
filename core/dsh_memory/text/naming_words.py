"""Which words can name a topic, and how much each one says. There is no tagger, only lists and endings."""

from functools import cache, lru_cache

from dsh_memory.text.cues import phrases_in, read_lists
from dsh_memory.text.lexicon import is_function_word, rarity, term_rarity
from dsh_memory.text.patterns import lazy_pattern

_LONE_CHARACTER = 0.2
_ACRONYM = 0.5
_ANY_NOUN = 0.15
# Rare words name things, but a typo is rare too.
_RAREST = 0.7

_VERB_ENDING = lazy_pattern(r"(?:ies|ied|ing|es|ed|s)$")
_REST_OF_SUBJECT = lazy_pattern(r"(?: (?!th|it\b)[a-z]+)? (?:is|are|was|should|must|has|have|[a-z]+s in)\b")
# Counts, verbs with their particles, and adverbs made by doubling.
_CHINESE_NON_NOUN = lazy_pattern(
    r"[一两几这那每哪各来].$|[一二两三四五六七八九十几上下本]+个?(?:[年月天周万亿]|分钟|小时)$|却|怎么"
    r"|.*(?:[不没了着的得于]|一[个下些]|起来|出来)"
    r"|(?![钉妈爸宝])(.)\1$|.[好完掉到成]$(?<![集生]成)(?<![偏爱]好)(?<!签到)"
)
# "2FA" and "3D", but not "8G" or "30s".
_NAME_WITH_DIGIT_FIRST = lazy_pattern(r"\d(?:D|FA|PL)")


@cache
def _listed(name: str) -> frozenset[str]:
    return frozenset(phrases_in(read_lists("not_topics")[name]))


@lru_cache(maxsize=16_384)
def chinese_weight(word: str) -> float:
    """Of a folded word; 0 when it can be no part of a topic."""
    weight = term_rarity(word)
    if not weight or word in _listed("words") or _CHINESE_NON_NOUN.match(word):
        return 0.0
    return _LONE_CHARACTER if len(word) == 1 else _ANY_NOUN + min(weight, _RAREST)


@lru_cache(maxsize=16_384)
def spaced_weight(word: str) -> float:
    """Of a word as written, in a script with spaces; 0 when it can be no part of a topic."""
    if word[0].isdigit():
        return _ACRONYM if _NAME_WITH_DIGIT_FIRST.fullmatch(word) else 0.0
    lowered = word.lower().replace("’", "'").removesuffix("'s")
    if "'" in lowered or lowered in _listed("words") or is_function_word(lowered):
        return 0.0
    if len(word) == 1:
        return _LONE_CHARACTER
    if word.isupper():
        return max(_ACRONYM, min(rarity(word), _RAREST))
    return 0.0 if _is_verb_or_adverb(lowered) else _ANY_NOUN + min(rarity(word), _RAREST)


def is_affix(character: str) -> bool:
    return character in _listed("affixes")


def opens_a_command(word: str, text: str, end: int) -> bool:
    """True of the first word of "Commit the fix", and not of "Commit messages should be short"."""
    return word.lower() in _listed("verbs_when_first") and not _REST_OF_SUBJECT.match(text, end)


def _is_verb_or_adverb(word: str) -> bool:
    if not word.isalpha() or word in _listed("nouns"):
        return False
    if len(word) > 4 and word.endswith(("ed", "ly")) and not word.endswith("eed"):
        return True
    base = _VERB_ENDING.sub("", word)
    forms = (word,) if base == word else (word, word[:-1], base, base + "y", base + "e", base[:-1])
    return not _listed("verbs").isdisjoint(forms)
