"""The terms of a text: stemmed words, and single and paired characters where there are no spaces."""

import re
import threading
from functools import lru_cache
from operator import add

import Stemmer

from dsh_memory.text.fold import simplify

# Kana, Han and Hangul. Korean has spaces, but its particles join the word.
UNSPACED_RANGES = ((0x3041, 0x30FA), (0x30FC, 0x30FF), (0x3400, 0x9FFF), (0xAC00, 0xD7A3), (0x20000, 0x323AF))
_LETTER = r"[0-9A-Za-z\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u1fff]"
WORD = re.compile(rf"{_LETTER}+(?:[._'’-]+{_LETTER}+)*(?:\+\+|(?<=\b[CcFf])#|(?<=[^\x00-\x7f][CcFf])#)?")
RUN = re.compile("[" + "".join(f"{chr(low)}-{chr(high)}" for low, high in UNSPACED_RANGES) + "]+")
# A spaced word (group 1), or a stretch of other letters. Quicker to compile than one that holds RUN.
PIECE = re.compile(rf"({WORD.pattern})|[^\W\x00-\u1fff]+")
_PART = re.compile(r"[A-Z]{2,}s(?![a-z])|[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+(?:\.\d+)*|[^\x00-\x7f]+")
_CONTRACTION = re.compile(r"(?:n['’]t|['’](?:s|re|ve|ll|d|m))$", re.IGNORECASE)
_JOINER = re.compile(r"[_'’-]|\.(?!\d)|(?<!\d)\.")
_PLURAL_ACRONYM = re.compile("[A-Z]{2,5}s")
_LONGEST_TERM = 64

STOP_WORDS = frozenset(
    """
    a about above after again all also am an and any are as at be because been before being below between
    both but by ca can cannot could did do does doing down during each few for from further had has have
    having he her here hers herself him himself his how i if in into is it its itself just let me might
    more most much must my myself no nor not now of off on once only or other our ours ourselves out over
    own please same shall she should so some such than that the their theirs them themselves then there
    these they this those through to too under until up us very was we were what when where whether which
    while who whom whose why will with wo would yet you your yours yourself
    а бы в во вы да для же за и из или к как ли мы на не но о он она они от по с то у что это я
    """.split()  # noqa: SIM905 (a list of quoted words would fill two screens)
)

# Past tenses and plurals that the stemmer cannot see through.
_IRREGULAR = dict(
    pair.split(">")
    for pair in """
    ate>eat began>begin begun>begin bought>buy broke>break broken>break brought>bring built>build came>come
    caught>catch children>child chose>choose chosen>choose drawn>draw drew>draw driven>drive drove>drive
    felt>feel flew>fly forgot>forget forgotten>forget found>find froze>freeze frozen>freeze gave>give
    given>give gone>go got>get grew>grow heard>hear held>hold hidden>hide hung>hang indices>index kept>keep
    knew>know known>know lost>lose made>make meant>mean met>meet paid>pay ran>run rebuilt>rebuild
    rewritten>rewrite rewrote>rewrite said>say saw>see seen>see sent>send shown>show sold>sell spent>spend
    spoke>speak taken>take taught>teach thought>think threw>throw thrown>throw told>tell took>take went>go
    won>win wore>wear written>write wrote>write
    """.split()  # noqa: SIM905
)


class _Stemmers(threading.local):
    """A stemmer keeps state while it works, so each thread has its own."""

    def __init__(self) -> None:
        self.english = Stemmer.Stemmer("english", 0)
        self.russian = Stemmer.Stemmer("russian", 0)


_stemmers = _Stemmers()


def stem(word: str) -> str:
    """Of one folded word."""
    if not word.isalpha():
        return word
    stemmer = _stemmers.russian if "а" <= word[0] <= "я" else _stemmers.english
    return str(stemmer.stemWord(_IRREGULAR.get(word, word)))


def word_parts(word: str) -> list[str]:
    """The lower-case pieces of an identifier, or nothing for a plain word."""
    parts = _PART.findall(_CONTRACTION.sub("", word).replace("’", "'"))
    if len(parts) < 2:
        return []
    return [part for part in map(str.casefold, parts) if len(part) > 1 and part not in STOP_WORDS]


@lru_cache(maxsize=16_384)
def word_terms(word: str) -> tuple[str, ...]:
    """The whole word first, blind to how it is joined (`userId`, `user_id`), then its parts."""
    if (word.isalpha() and word[1:].islower()) or word.isdecimal():
        whole = word.casefold()
        return () if whole in STOP_WORDS else (stem(whole[:_LONGEST_TERM]),)
    whole = (word if word.isalnum() else _JOINER.sub("", _CONTRACTION.sub("", word))).casefold()
    if not whole or whole in STOP_WORDS:
        return ()
    if _PLURAL_ACRONYM.fullmatch(word):  # the stemmer leaves "PRs" as it is
        return tuple(dict.fromkeys((stem(whole[:-1]), stem(whole))))
    parts = word_parts(word) or [whole]
    terms = [stem(part[:_LONGEST_TERM]) for part in (whole, *parts)]
    # 3.11.7 is also an answer about 3.11.
    terms += [".".join(part.split(".")[:2]) for part in parts if part.count(".") == 2]
    return tuple(dict.fromkeys(terms))


def character_pairs(run: str) -> list[str]:
    return list(map(add, run, run[1:], strict=False))


def tokenize(text: str) -> list[str]:
    """Every term, with repeats: those of spaced words first, then those of unspaced runs."""
    plain = simplify(text)
    terms = [term for word in WORD.findall(plain) for term in word_terms(word)]
    for run in RUN.findall(plain):
        terms += run
        terms += character_pairs(run)
    return terms
