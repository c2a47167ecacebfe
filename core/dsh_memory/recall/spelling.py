"""What a misspelt word was meant to be, judged by the words that the pool holds."""

from string import ascii_lowercase

lazy from rapidfuzz.distance import OSA  # It takes 20 ms, and most prompts have no typo.
lazy from rapidfuzz.process import extract

from dsh_memory.index.index import Index

_SHORTEST = 4
_SHORTEST_WITH_TWO_EDITS = 8
_SHORTEST_WITH_ANY_INITIAL = 6
_LONGEST_ENDING = 5
# Among so few stems with the same initial, a looser likeness is seldom chance.
_FEW_STEMS = 60
_SHORTEST_LOOSE = 5


def corrected(index: Index, word: str, stem: str) -> str:
    """The stem in the pool that is within two edits (one, for a short word in a large pool), or nothing."""
    if len(word) < _SHORTEST or not word.isalpha():
        return ""
    known = index.vocabulary.spelled_like(word)
    edits = 2 if len(word) >= _SHORTEST_WITH_TWO_EDITS else 1
    close = [
        (distance, other)
        for spelling in {word, stem}
        for other, distance, _ in extract(spelling, known, scorer=OSA.distance, score_cutoff=edits)
    ]
    # A typo in the ending hides it from the stemmer: "deploymnet".
    close += [(edits, word[:-cut]) for cut in range(1, min(_LONGEST_ENDING, len(word) - 6) + 1)]
    if len(word) >= _SHORTEST_WITH_ANY_INITIAL:
        close += [(edits, other) for other in _with_another_initial(stem)]
    if len(known) <= _FEW_STEMS and len(word) >= _SHORTEST_LOOSE:
        close += [(edits + 1, other) for other in known if _is_loosely_like(word, other)]
    numbers = index.vocabulary.numbers
    held = [
        (distance, -holders, other)
        for distance, other in close
        if other in numbers and (holders := index.postings.holders_of(numbers[other]))
    ]
    return min(held)[2] if held else ""


def _with_another_initial(stem: str) -> list[str]:
    """Its first letter may be wrong, missing, stray, or swapped with the second."""
    others = [initial + rest for initial in ascii_lowercase for rest in (stem, stem[1:])]
    return [*others, stem[1:], stem[1:2] + stem[0] + stem[2:]]


def _is_loosely_like(word: str, stem: str) -> bool:
    """Whether the word is the start of the stem, two edits from it, or one without its ending."""
    if stem.startswith(word):
        return True
    if len(stem) < _SHORTEST_LOOSE or len(word) == _SHORTEST_LOOSE:
        return False
    starts = [word[:-cut] for cut in range(1, _LONGEST_ENDING)]
    return OSA.distance(word, stem) <= 2 or any(OSA.distance(start, stem) <= 1 for start in starts)
