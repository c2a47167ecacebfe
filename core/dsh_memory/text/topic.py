"""The few whole words that say what a text is about."""

from collections.abc import Iterator

from dsh_memory.text.cues import phrases_in
from dsh_memory.text.fold import plain_characters
from dsh_memory.text.lexicon import segment
from dsh_memory.text.naming_words import chinese_weight, is_affix, opens_a_command, spaced_weight
from dsh_memory.text.patterns import lazy_pattern
from dsh_memory.text.sentences import HAN

MAX_TOPIC_CHARS = 32
TOPIC_JOINER = " · "
# A phrase is three spaced words at most, or nine Chinese characters.
_PHRASE_ROOM = 9
_SPACED_WORD_ROOM = 3
# The subject comes early, and cutting Chinese into words is slow.
_PHRASES_READ = 4
_CHARS_READ = 300
_CHINESE_RUN_CHARS = 24
_REPEATED = 1.4
_PER_WORD = 0.25
_LATER = 0.3

_WORD = rf"[^\W{HAN}]++"
# A Chinese run; a link or placeholder; the last part of a path, or any other word; punctuation or a line end.
_TOKEN = lazy_pattern(
    rf"([{HAN}]+)|https?://[!-~]+|\[[^\]]{{0,80}}\]|(?:[A-Za-z0-9_.~:-]*+[/\\])*+"
    rf"(\.?{_WORD}(?:[.'’@-]{_WORD})*(?:\+\+|#|))|[^ ]"
)
# Models begin a note with whose wish it is, and people a bug report with who complained.
_WHO_SAYS = lazy_pattern(
    r"(?i:(?:the |a |our )?(?:user|customer|client)s? "
    r"(?:(?:really|also|always|never|now|usually|strongly|has|is|does not|doesn't) )?"
    r"(?:sa(?:ys?|id)|(?:want|ask|prefer|report|mention|note|request|confirm|decide|need|use|(?:dis)?like"
    r"|complain|work|plan)(?:s|e?d))\b(?! (?:is|are|were)\b))"
    r"|有?(?:用户|客户|运营|产品|测试)(?:反馈|反映|投诉|希望|要求|偏好|喜欢|习惯|提到|表示|想要|说)+(?![表页功模系单设])"
)
_VERB_FOLLOWS = frozenset(phrases_in("to I we We you please Please can should must will never always let's"))

# Where a word starts and ends, how much it says, and how much of a phrase's room it takes.
_Word = tuple[int, int, float, int]


def topic_from(phrases: list[str]) -> str:
    """The best phrase. One word alone tells few memories apart, so it takes the next with it."""
    best = phrases[0]
    if len(phrases) == 1 or " " in best or len(best) > (12 if best.isascii() else 3):
        return best
    pair = best + TOPIC_JOINER + phrases[1]
    return pair if len(pair) <= MAX_TOPIC_CHARS and best.lower() not in phrases[1].lower() else best


def key_phrases(text: str, context: str) -> list[str]:
    """The noun phrases at the start of `text`, best first. A word that `context` repeats counts more."""
    scores: dict[str, float] = {}
    for run in _runs(text):
        words = _head(run)
        phrase = text[words[0][0] : words[-1][1]].removesuffix("'s")
        if 1 < len(phrase) <= MAX_TOPIC_CHARS and phrase not in scores:
            weights = [
                weight * _REPEATED if context.count(text[start:end]) > 1 else weight
                for start, end, weight, _ in words
            ]
            scores[phrase] = (max(weights) + sum(weights) + _PER_WORD * len(words)) / (
                1 + _LATER * len(scores)
            )
            if len(scores) == _PHRASES_READ:
                break
    return sorted(scores, key=scores.__getitem__, reverse=True)


def _runs(text: str) -> Iterator[list[_Word]]:
    """Naming words that stand side by side."""
    run: list[_Word] = []
    verb_next = True
    who_says = _WHO_SAYS.match(text)
    for token in _TOKEN.finditer(text, who_says.end() if who_says else 0, _CHARS_READ):
        chinese, word = token.groups()
        start, end = token.span(token.lastindex or 0)
        if end == _CHARS_READ:
            break
        if chinese:
            words = _chinese_words(chinese, start)
        elif word and not (verb_next and opens_a_command(word, text, end)):
            words = [(start, end, spaced_weight(word), _SPACED_WORD_ROOM)]
        else:
            words = [(start, end, 0.0, 0)]
        for each in words:
            if run and (not each[2] or each[0] - run[-1][1] > 1):
                yield run
                run = []
            if each[2]:
                run.append(each)
        verb_next = word in _VERB_FOLLOWS if word else not chinese
    if run:
        yield run


def _chinese_words(run: str, start: int) -> list[_Word]:
    pieces = segment(plain_characters(run[:_CHINESE_RUN_CHARS]))
    if len(run) > _CHINESE_RUN_CHARS:
        del pieces[-2:]  # They may be halves of a word.
    weights = [*map(chinese_weight, pieces)]
    lone = [
        False,
        *(len(piece) == 1 and weight > 0 for piece, weight in zip(pieces, weights, strict=True)),
        False,
    ]
    words = []
    for index, piece in enumerate(pieces):
        # By itself, a character is most often a verb or half of a word. Two are a name or a new word.
        is_stray = lone[index + 1] and not (lone[index] or lone[index + 2] or is_affix(piece))
        words.append((start, start + len(piece), 0.0 if is_stray else weights[index], len(piece)))
        start += len(piece)
    return words


def _head(run: list[_Word]) -> list[_Word]:
    """Both languages put the main noun last, so a long run loses its first words."""
    while len(run) > 1 and (
        sum(word[3] for word in run) > _PHRASE_ROOM or run[-1][1] - run[0][0] > MAX_TOPIC_CHARS
    ):
        # Two lone characters side by side are one word that the lexicon lacks.
        run = run[2:] if len(run) > 2 and run[0][3] == run[1][3] == 1 else run[1:]
    return run
