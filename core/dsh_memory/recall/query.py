"""A prompt, understood: the words to look for, and what kind of prompt it is."""

import msgspec
from msgspec.structs import replace

from dsh_memory.index.index import Index
from dsh_memory.model.settings import Settings
from dsh_memory.recall import cues, thesaurus
from dsh_memory.recall.forms import (
    TYPO,
    form_of,
    links_of,
    weight_of,
)
from dsh_memory.recall.paste import essentials, is_typed, shows_error
from dsh_memory.recall.prompt_words import PromptWords, Word, is_held
from dsh_memory.recall.spelling import corrected
from dsh_memory.text.fold import simplify
from dsh_memory.text.tokens import RUN

_CONTEXT_WEIGHT = 0.6
_LEAST_CONTEXT_WEIGHT = 0.5
_CONTEXT_CHARS = 300
_LEAST_SPECIFIC_WEIGHT = 0.17
_MOST_WORDS = 48
# A topic has dozens of words. A long prompt has enough of its own, and a large pool holds any word's kin.
_MOST_WORDS_WIDENED = 8
_LARGEST_POOL_FOR_KIN = 200
_LONGEST_TYPED = 160
_LEAST_WORDS_OF_AN_ERROR = 5
_MOST_PAIRS = 96
_MOST_CORRECTIONS = 3
_MOST_WORDS_IN_FOLLOW_UP = 2
_LEAST_RARITY_OF_TYPO = 0.78


class Query(msgspec.Struct):
    text: str  # folded
    words: list[Word]
    pairs: list[int]  # terms of words that stand side by side
    compounds: list[tuple[str, str]]  # keys of a word and of the next, which it may narrow: "order service"
    clauses: list[set[str]]  # the keys of each line or sentence, if there are several
    is_specific: bool  # false of "ok, do the rest" and "fix this", which only steer the conversation
    asks: bool
    sets_a_task: bool
    names_a_procedure: bool
    reports_a_fault: bool
    is_paste: bool
    is_list: bool  # of requests or remarks, typed in several lines or sentences


def understand(index: Index, prompt: str, previous: str, settings: Settings) -> Query:
    """`previous` is the prompt before, which a short one may lean on."""
    plain = simplify(essentials(prompt))
    folded, opening = plain.casefold(), cues.POLITE_OPENING.match(plain.lower())
    reading = PromptWords(index, plain[opening.end() if opening else 0 :], settings)
    found = reading.words
    telling = sum(word.weight >= _LEAST_SPECIFIC_WEIGHT for word in found.values())
    if cues.STEERS.search(folded):
        telling = min(telling, len(found.keys() - thesaurus.routine_words()))
    asks, names_a_procedure = cues.enquires(folded), bool(cues.NAMES_A_PROCEDURE.search(folded))
    is_request = opening and not cues.ASKS.search(folded)  # as in "can you fix it?"
    if previous and asks and not is_request and telling <= _MOST_WORDS_IN_FOLLOW_UP:
        _borrow(found, PromptWords(index, simplify(previous[:_CONTEXT_CHARS]), settings).words)
    words = list(found.values())
    if len(words) > _MOST_WORDS:
        # Words that the pool holds come first: of a long text, most are in no memory.
        words.sort(key=lambda word: word.weight * (1 if is_held(index, word.forms[0]) else 0.4), reverse=True)
        del words[_MOST_WORDS:]
    if settings.query_expansion:
        _correct_typos(index, words)
        if len(words) <= _MOST_WORDS_WIDENED:
            words = [_widened(word, len(index)) if word.topics else word for word in words]
    clauses = [keys for keys in reading.clauses if keys]
    is_list = _is_list(folded, len(clauses))
    return Query(
        text=folded,
        words=words,
        pairs=list(dict.fromkeys(reading.pairs))[:_MOST_PAIRS],
        compounds=reading.compounds,
        clauses=clauses if is_list else [],
        is_specific=names_a_procedure or _is_specific(folded, telling),
        asks=asks,
        sets_a_task=bool(cues.SETS_A_TASK.search(folded)),
        names_a_procedure=names_a_procedure,
        reports_a_fault=bool(cues.REPORTS_A_FAULT.search(folded)),
        is_paste=not is_list and _is_paste(folded, words),
        is_list=is_list,
    )


def _is_specific(folded: str, telling_words: int) -> bool:
    return telling_words > 1 or bool(
        cues.ASKS.search(folded) or (telling_words and not cues.STEERS.search(folded))
    )


def _is_long(folded: str) -> bool:
    return "\n" in folded or len(folded) > _LONGEST_TYPED


def _is_list(folded: str, clauses: int) -> bool:
    """Sentences that lead up to a question are one request."""
    is_one_question = "\n" not in folded and folded.rstrip().endswith("?")
    return clauses > (1 if _is_long(folded) else 2) and not is_one_question and is_typed(folded)


def _is_paste(folded: str, words: list[Word]) -> bool:
    """Long, or one line of a program's complaint."""
    if _is_long(folded):
        return True
    return sum(word.key.isascii() for word in words) >= _LEAST_WORDS_OF_AN_ERROR and shows_error(folded)


def _borrow(own: dict[str, Word], earlier: dict[str, Word]) -> None:
    """Together the earlier words weigh no more than the prompt's own, which may name a new subject."""
    borrowed = [word for key, word in earlier.items() if key not in own]
    room = max(sum(word.weight for word in own.values()), _LEAST_CONTEXT_WEIGHT)
    scale = min(_CONTEXT_WEIGHT, room / sum(word.weight for word in borrowed)) if borrowed else 0
    own |= {word.key: replace(word, weight=word.weight * scale, is_borrowed=True) for word in borrowed}


def _widened(word: Word, pool_size: int) -> Word:
    """With the forms of its topics."""
    forms = word.forms
    for topic in word.topics:
        if pool_size <= _LARGEST_POOL_FOR_KIN or not topic.startswith(thesaurus.KIN_TOPIC):
            forms += links_of(topic).forms
    return replace(word, forms=forms)


def _correct_typos(index: Index, words: list[Word]) -> None:
    suspects = [
        at
        for at, word in enumerate(words)
        if word.weight >= _LEAST_RARITY_OF_TYPO
        and len(word.forms) == 1
        and not word.topics
        and not RUN.match(word.key)
        and not is_held(index, word.forms[0])
    ]
    for at in suspects[:_MOST_CORRECTIONS]:
        word = words[at]
        if meant := corrected(index, word.written.casefold(), word.key):
            forms = (*word.forms, form_of(meant, TYPO), *links_of(meant).forms)
            words[at] = replace(word, weight=weight_of(meant), forms=forms, topics=links_of(meant).topics)
