"""How much each passage of a message is worth keeping."""

import re
from functools import cache, lru_cache
from itertools import islice

from dsh_memory.text.cues import PhraseFinder, phrases_in, read_lists
from dsh_memory.text.fold import fold
from dsh_memory.text.lexicon import rarity, term_rarity
from dsh_memory.text.passages import Passage
from dsh_memory.text.patterns import lazy_pattern
from dsh_memory.text.placeholders import ERROR_LINE, PLACEHOLDER
from dsh_memory.text.tokens import tokenize

_OPENING = 4.0
_ENDING = 2.5
_POINT = 1.2
_COMMAND = 1.2
_EMPHASIS = 0.8
_TABLE_ROW = 0.3
_IDENTIFIER = 2.3
_FURTHER_IDENTIFIER = 0.6
_FIGURE = 0.7
_MAX_FIGURES = 2
_RARE_WORD = 0.5
_MAX_RARE_WORDS = 3
_RARE = 0.55
_ASKED_ABOUT = 2.5
_MAX_CUE_WEIGHT = 4.5
_SUBJECT_CHARS = 2000
_SUBJECT_RARITY = 0.25

# What a developer would look up again: code, paths, addresses and versions; then figures and acronyms.
_DETAILS = lazy_pattern(
    r"(`[^`]+`|[/\\_.][A-Za-z]{2}[\w./\\-]*|\d+\.\d+\.[\d.:]+|[A-Z](?<=[a-z][A-Z])\w+)|\d[\d.,:]*|[A-Z][A-Z]+",
    re.ASCII,
)
_LATIN_WORD = lazy_pattern("[a-z]{4,}")
_DIGITS = lazy_pattern(r"\d+")
_PLEASANTRY = lazy_pattern(
    r"(?:sure|certainly|of course|absolutely|(?:great|good) (?:question|catch|point)|happy to help"
    r"|you're (?:absolutely )?right|好的|好问题|没问题|当然可以|你说得对)\W*$"
    r"|(?:let me know|feel free to|hope (?:this|that) helps"
    r"|(?:would you like|do you want|want) me to|shall i )"
    r"|if you(?:'d| would)? (?:like|want|need|have any).{0,60}(?:i can|let me know|just (?:ask|say))"
    r"|希望.{0,12}帮|(?:还)?(?:需要|要不要|要)我|(?:如果|如|若|还?有).{0,30}(?:告诉我|随时|我可以|再找我)",
    re.IGNORECASE,
)


@cache
def _cues() -> tuple[PhraseFinder, dict[str, float]]:
    groups = read_lists("salience").values()
    weights = {phrase: group["weight"] for group in groups for phrase in phrases_in(group["phrases"])}
    return PhraseFinder(weights), weights


def is_pleasantry(passage: Passage) -> bool:
    """An assistant's greeting or closing offer, with nothing in it to look up."""
    return passage.role == "prose" and bool(_PLEASANTRY.match(passage.text)) and not has_detail(passage.text)


def has_detail(text: str) -> bool:
    return _DETAILS.search(text) is not None


def share_a_subject(one: str, other: str) -> bool:
    """Whether they have a term in common that is more than a single character or an everyday word."""
    shared = set(tokenize(one)).intersection(tokenize(other[:_SUBJECT_CHARS]))
    return any(len(term) > 1 and term_rarity(term) >= _SUBJECT_RARITY for term in shared)


@lru_cache(maxsize=1)
def asked_terms(question: str) -> frozenset[str]:
    """The question's terms, cut so that each can be looked for as a plain substring."""
    terms = (term.removesuffix("i") for term in tokenize(PLACEHOLDER.sub(" ", question[:_SUBJECT_CHARS])))
    return frozenset(term for term in terms if len(term) > (2 if term.isascii() else 1))


def asked_share(folded: str, asked: frozenset[str]) -> float:
    """From 0 to 1: how much of the question a passage takes up. Four terms count as all of it."""
    return min(1.0, sum(map(folded.__contains__, asked)) / min(len(asked), 4)) if asked else 0.0


def weigh(passages: list[Passage], asked: frozenset[str]) -> list[float]:
    """One weight a passage. Zero means not worth keeping by itself."""
    weights = []
    repeats: dict[str, int] = {}
    for passage in passages:
        # The twentieth line that differs only in its numbers tells nothing new.
        shape = _DIGITS.sub("", passage.text)
        repeats[shape] = count = repeats.get(shape, 0) + 1
        weights.append(_own_weight(passage, asked) / count if count <= 3 else 0.0)
    body = [index for index, passage in enumerate(passages) if passage.role != "heading"]
    if body:
        weights[next((index for index in body if weights[index]), body[0])] += _OPENING
        last = passages[body[-1]]
        ending = body[-1] - bool(last.lead_in and last.lead_in.cut and last.lead_in is passages[body[-1] - 1])
        if weights[ending] and passages[ending].role != "point":
            weights[ending] += _ENDING
    return weights


def _own_weight(passage: Passage, asked: frozenset[str]) -> float:
    text = passage.text
    if passage.role == "heading" or (passage.ends_line and text.endswith((":", "：")) and len(text) < 80):
        return 0.0
    if PLACEHOLDER.fullmatch(text):
        return _COMMAND
    folded = fold(text)
    weight = 0.5 + _information(text, folded) + _ASKED_ABOUT * asked_share(folded, asked)
    weight += _EMPHASIS * passage.emphasised
    if passage.role == "point":
        weight += _TABLE_ROW if " | " in text else _POINT
    elif passage.role == "code":
        weight += _COMMAND + bool(ERROR_LINE.search(text))
    if passage.lead_in and passage.lead_in.role != "point" and not passage.lead_in.cut:
        folded = f"{fold(passage.lead_in.text)} {folded}"
    finder, cue_weights = _cues()
    cued = sum(cue_weights[cue] for cue in finder.find(folded))
    return max(0.1, weight + min(cued, _MAX_CUE_WEIGHT))


def _information(text: str, folded: str) -> float:
    details = _DETAILS.findall(text)
    figures = details.count("")
    identifiers = len(details) - figures
    return (
        _IDENTIFIER * (identifiers > 0)
        + _FURTHER_IDENTIFIER * (identifiers > 1)
        + _FIGURE * min(figures, _MAX_FIGURES)
        + _RARE_WORD * len(list(islice(filter(_is_rare, _LATIN_WORD.findall(folded)), _MAX_RARE_WORDS)))
    )


@lru_cache(maxsize=16_384)
def _is_rare(word: str) -> bool:
    return rarity(word) >= _RARE
