"""A prompt, understood: its telling words, with their weights and forms."""

import re
from collections.abc import Iterator
from itertools import pairwise

import msgspec
from msgspec.structs import replace

from dsh_memory.index.index import Index
from dsh_memory.index.vocabulary import run_terms, word_pair
from dsh_memory.model.settings import Settings
from dsh_memory.recall import cues, thesaurus
from dsh_memory.recall.forms import (
    NO_LINKS,
    PART,
    SCRIPT_RUN,
    TYPO,
    Form,
    form_of,
    forms_of,
    links_of,
    weight_of,
)
from dsh_memory.recall.paste import essentials
from dsh_memory.recall.spelling import corrected
from dsh_memory.text.fold import simplify
from dsh_memory.text.lexicon import segment, term_rarity
from dsh_memory.text.tokens import PIECE, RUN, word_parts, word_terms

_CONTEXT_WEIGHT = 0.6
_LEAD_IN_WEIGHT = 0.4
_CONTEXT_CHARS = 300
_LEAST_SPECIFIC_WEIGHT = 0.17
_MOST_WORDS = 48
_LEAST_PHRASE_WEIGHT = 0.3
# A topic has dozens of words. A long prompt has enough of its own, and a large pool holds any word's kin.
_MOST_WORDS_WIDENED = 8
_LARGEST_POOL_FOR_KIN = 200
_MOST_PAIRS = 96
_MOST_CORRECTIONS = 3
_MOST_WORDS_IN_SHORT_PROMPT = 2
_LEAST_RARITY_OF_TYPO = 0.78
_CLAUSE_END = re.compile(r"[\n。!?;]+|\.\s")


class Word(msgspec.Struct, frozen=True):
    key: str
    written: str
    weight: float
    forms: tuple[Form, ...]
    topics: tuple[str, ...] = ()  # keys of further forms, which not every query takes


class Query(msgspec.Struct):
    text: str  # folded
    words: list[Word]
    pairs: list[int]  # terms of words that stand side by side
    is_specific: bool  # false of "ok, do the rest" and "fix this", which only steer the conversation


def understand(index: Index, prompt: str, previous: str, settings: Settings) -> Query:
    """`previous` is the prompt before, which a short one may lean on."""
    plain = simplify(essentials(prompt))
    folded, opening = plain.casefold(), cues.POLITE_OPENING.match(plain.lower())
    reading = _Reading(index, plain[opening.end() if opening else 0 :], settings)
    found = reading.words
    specific = sum(word.weight >= _LEAST_SPECIFIC_WEIGHT for word in found.values())
    is_specific = specific > bool(cues.STEERS.search(folded))
    is_specific |= bool(found and cues.ASKS.search(folded))
    if (
        previous
        and is_specific
        and len(found) <= _MOST_WORDS_IN_SHORT_PROMPT
        and cues.LEANS_ON_CONTEXT.search(folded)
    ):
        for key, word in _Reading(index, simplify(previous[:_CONTEXT_CHARS]), settings).words.items():
            found.setdefault(key, replace(word, weight=word.weight * _CONTEXT_WEIGHT))
    words = list(found.values())
    if len(words) > _MOST_WORDS:
        # Words that the pool holds come first: of a long text, most are in no memory.
        words.sort(
            key=lambda word: word.weight * (1 if _is_held(index, word.forms[0]) else 0.4), reverse=True
        )
        del words[_MOST_WORDS:]
    if settings.query_expansion:
        _correct_typos(index, words)
        if len(words) <= _MOST_WORDS_WIDENED:
            words = [_widened(word, len(index)) if word.topics else word for word in words]
    return Query(folded, words, list(dict.fromkeys(reading.pairs))[:_MOST_PAIRS], is_specific)


class _Reading:
    def __init__(self, index: Index, plain: str, settings: Settings) -> None:
        self.words: dict[str, Word] = {}
        self.pairs: list[int] = []
        self._phrases: set[str] = set()
        self._emphasis = 1.0
        self._index, self._expand = index, settings.query_expansion
        *earlier, last = [text for text in _CLAUSE_END.split(plain) if text.strip()] or [""]
        self._read(last)
        # After some lead-in, the closing question is what is asked.
        is_lead_in = len(earlier) >= 2 and "\n" not in plain and plain.rstrip().endswith("?")
        self._emphasis = _LEAD_IN_WEIGHT if is_lead_in and len(self.words) >= 2 else 1
        for text in earlier:
            self._read(text)
        if settings.synonyms:
            self._add_users_own(thesaurus.key_of(plain), thesaurus.users_own(settings.synonyms))

    def _read(self, text: str) -> None:
        before = last = ""
        for piece in PIECE.finditer(text):
            written = piece[0].lower()
            if not piece[1]:
                for word in self._unspaced_words(piece[0]):
                    self._add(word, word)
            elif terms := word_terms(piece[1]):
                self._add_spaced(piece[1], terms)
                if before:
                    self.pairs.append(word_pair(before, terms[0]))
                    self._add_phrase(f"{before} {terms[0]}", before, terms[0])
                before = terms[0]
            if before and (written in thesaurus.PARTICLES or last in thesaurus.PARTICLES):
                self._add_phrase(thesaurus.idiom_key(last, written), before)
            last = written

    def _add(self, key: str, written: str, parts: tuple[Form, ...] = ()) -> None:
        if key not in self.words and (weight := weight_of(key) * self._emphasis):
            self.words[key] = Word(
                key, written, weight, forms_of(key, self._expand) + parts, links_of(key).topics
            )

    def _add_spaced(self, written: str, terms: tuple[str, ...]) -> None:
        whole, *parts = terms
        if (
            not parts
            or term_rarity(whole) < 1
            or links_of(whole) != NO_LINKS
            or _is_held(self._index, form_of(whole, PART))
        ):
            self._add(whole, written, tuple(form_of(part, PART) for part in parts))
            return
        # An identifier that nobody knows as a whole is only its parts.
        for part in word_parts(written):
            for key in word_terms(part)[:1]:
                self._add(key, part)

    def _add_phrase(self, phrase: str, *keys: str) -> None:
        """Words that the thesaurus knows as one, like "time zone", each get that one's forms."""
        if not self._expand or (links := links_of(phrase)) == NO_LINKS or phrase in self._phrases:
            return
        self._phrases.add(phrase)
        for key in self.words.keys() & keys:
            word = self.words[key]
            weight = max(word.weight, _LEAST_PHRASE_WEIGHT * self._emphasis)
            self.words[key] = Word(
                key, word.written, weight, word.forms + links.forms, word.topics + links.topics
            )

    def _unspaced_words(self, piece: str) -> Iterator[str]:
        for run in RUN.findall(piece):
            found = [
                word
                for part in SCRIPT_RUN.finditer(run)
                for word in ([part[0]] if part.lastindex else segment(part[0]))
            ]
            self.pairs += [
                run_terms(first[-1] + second[0])[0]
                for first, second in pairwise(found)
                if weight_of(first) or weight_of(second)
            ]
            yield from found

    def _add_users_own(self, keys: str, own: dict[str, list[str]]) -> None:
        for key, others in own.items():
            is_unspaced = bool(RUN.match(key))
            if (key if is_unspaced else f" {key} ") not in f" {keys} ":
                continue
            forms = tuple(form_of(other, thesaurus.SYNONYM, 1.0) for other in others)
            within = [
                word for word in self.words.values() if word.key in (key if is_unspaced else key.split())
            ]
            for word in within or [Word(key, key, 0, forms_of(key, False))]:
                weight = max(word.weight, 0.6 / max(1, len(within)))  # the person thought it worth listing
                self.words[word.key] = replace(word, weight=weight, forms=word.forms + forms)


def _widened(word: Word, pool_size: int) -> Word:
    """With the forms of its topics."""
    forms = word.forms
    for topic in word.topics:
        if pool_size <= _LARGEST_POOL_FOR_KIN or not topic.startswith(thesaurus.KIN_TOPIC):
            forms += links_of(topic).forms
    return replace(word, forms=forms)


def _is_held(index: Index, form: Form) -> bool:
    numbers = (*form.hashed, *(index.vocabulary.numbers.get(stem, 0) for stem in form.stems))
    return all(map(index.postings.holders_of, numbers))


def _correct_typos(index: Index, words: list[Word]) -> None:
    suspects = [
        at
        for at, word in enumerate(words)
        if word.weight >= _LEAST_RARITY_OF_TYPO
        and len(word.forms) == 1
        and not word.topics
        and not RUN.match(word.key)
        and not _is_held(index, word.forms[0])
    ]
    for at in suspects[:_MOST_CORRECTIONS]:
        word = words[at]
        if meant := corrected(index, word.written.casefold(), word.key):
            forms = (*word.forms, form_of(meant, TYPO), *links_of(meant).forms)
            words[at] = Word(word.key, word.written, weight_of(meant), forms, links_of(meant).topics)
