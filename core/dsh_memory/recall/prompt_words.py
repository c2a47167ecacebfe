"""The words of a prompt, with their weights and forms."""

import re
from collections.abc import Iterator
from itertools import pairwise

import msgspec
from msgspec.structs import replace

from dsh_memory.index.index import Index
from dsh_memory.index.vocabulary import run_terms, word_pair
from dsh_memory.model.settings import Settings
from dsh_memory.recall import thesaurus
from dsh_memory.recall.forms import (
    NO_LINKS,
    PART,
    SCRIPT_RUN,
    Form,
    form_of,
    forms_of,
    links_of,
    weight_of,
)
from dsh_memory.text.lexicon import segment, term_rarity
from dsh_memory.text.tokens import PIECE, RUN, stem, word_parts, word_terms

_FOLDER_WEIGHT = 0.5
_LEAD_IN_WEIGHT = 0.4
_LEAST_PHRASE_WEIGHT = 0.3
_QUALIFIER = re.compile(r"\.(?=[A-Za-z])")  # as in java.io.FileNotFoundException
_WITH_VERSION = re.compile(r"([A-Za-z]{3,})(\d{1,2}(?:\.\d+)?)")
_CLAUSE_END = re.compile(r"[\n。!?;]+|\.\s")
_LIST_MARK = re.compile(r"^\s*\(?\d\d?(?:[)、]|$)")


class Word(msgspec.Struct, frozen=True):
    key: str
    written: str
    weight: float
    forms: tuple[Form, ...]
    topics: tuple[str, ...] = ()  # keys of further forms, which not every query takes
    is_borrowed: bool = False  # from the prompt before


class PromptWords:
    def __init__(self, index: Index, plain: str, settings: Settings) -> None:
        self.words: dict[str, Word] = {}
        self.pairs: list[int] = []
        self.compounds: list[tuple[str, str]] = []
        self.clauses: list[set[str]] = []  # the keys of each line or sentence
        self._phrases: set[str] = set()
        self._last_key = ""  # of the word just read, unless something stands between
        self._emphasis = 1.0
        self._index, self._expand = index, settings.query_expansion
        *earlier, last = [text for text in _CLAUSE_END.split(plain) if text.strip()] or [""]
        self._read_clause(last)
        # After some lead-in, the closing question is what is asked.
        is_lead_in = len(earlier) >= 2 and "\n" not in plain and plain.rstrip().endswith("?")
        self._emphasis = _LEAD_IN_WEIGHT if is_lead_in and len(self.words) >= 2 else 1
        for text in earlier:
            self._read_clause(text)
        if settings.synonyms:
            self._add_users_own(thesaurus.key_of(plain), thesaurus.users_own(settings.synonyms))

    def _read_clause(self, text: str) -> None:
        self.clauses.append(set())
        self._read(_LIST_MARK.sub("", text))

    def _read(self, text: str) -> None:
        before = last = ""
        emphasis, end = self._emphasis, -1
        for piece in PIECE.finditer(text):
            if text[end : piece.start()] not in ("", " ") or end < 0:
                self._last_key = ""
            written, end = piece[0].lower(), piece.end()
            self._emphasis = emphasis * (_FOLDER_WEIGHT if text[end : end + 1] in ("/", "\\") else 1)
            if not piece[1]:
                for word in self._unspaced_words(piece[0]):
                    self._add(word, word)
            elif terms := word_terms(piece[1]):
                self._add_spaced(piece[1], terms)
                if before:
                    self.pairs.append(word_pair(before, terms[0]))
                    self._add_phrase(f"{before} {terms[0]}", before, terms[0])
                    self._add_joined(last + written, before, terms[0])
                before = terms[0]
            else:
                self._last_key = ""
            if before and (written in thesaurus.PARTICLES or last in thesaurus.PARTICLES):
                self._add_phrase(thesaurus.idiom_key(last, written), before)
            last = written
        self._emphasis = emphasis

    def _add(self, key: str, written: str, parts: tuple[Form, ...] = ()) -> None:
        if key not in self.words and (weight := weight_of(key) * self._emphasis):
            if written.endswith("ings") and key + "s" != written:  # "settings" is no form of "set"
                weight = max(weight, _LEAST_PHRASE_WEIGHT * self._emphasis)
            self.words[key] = Word(
                key, written, weight, forms_of(key, self._expand) + parts, links_of(key).topics
            )
        if key not in self.words:
            self._last_key = self._last_key if key == "的" else ""
            return
        self.clauses[-1].add(key)
        if self._last_key:
            self.compounds.append((self._last_key, key))
        self._last_key = key

    def _add_spaced(self, written: str, terms: tuple[str, ...]) -> None:
        whole, *parts = terms
        if versioned := _WITH_VERSION.fullmatch(written):
            self._add_versioned(whole, written, " ".join(versioned.groups()))
            return
        if (
            not parts
            or term_rarity(whole) < 1
            or links_of(whole) != NO_LINKS
            or is_held(self._index, form_of(whole, PART))
        ):
            self._add(whole, written, tuple(form_of(part, PART) for part in parts))
            return
        # An identifier that nobody knows as a whole is only its parts.
        segments = _QUALIFIER.split(written)
        for part in segments if len(segments) > 1 else word_parts(written):
            if terms := word_terms(part):
                self._add_spaced(part, terms if len(segments) > 1 else terms[:1])

    def _add_versioned(self, key: str, written: str, spaced: str) -> None:
        """ "java8" is "Java 8", and if nobody knows it as one word, it is two."""
        if links_of(key) != NO_LINKS or is_held(self._index, form_of(key, PART)):
            apart = thesaurus.key_of(spaced)
            self._add(key, written, (form_of(apart, thesaurus.SYNONYM), form_of(apart.split()[0], PART)))
        else:
            self._read(spaced)

    def _add_joined(self, joined: str, *keys: str) -> None:
        """The pool may have "time out" as "timeout", and "Vue 3" as "vue3"."""
        if (key := stem(joined)) in self._index.vocabulary.numbers and key not in keys:
            for own in self.words.keys() & keys:
                word = self.words[own]
                self.words[own] = replace(word, forms=(*word.forms, form_of(key, thesaurus.SYNONYM)))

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


def is_held(index: Index, form: Form) -> bool:
    numbers = (*form.hashed, *(index.vocabulary.numbers.get(each, 0) for each in form.stems))
    return all(map(index.postings.holders_of, numbers))
