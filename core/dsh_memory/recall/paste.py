"""Long prompts, cut down to what is worth looking up."""

import re
from collections import Counter
from itertools import chain, filterfalse

_MOST_CHARS = 2400
_LINES_OF_A_LOG = 12
_MOST_TYPED_LINES = 40
_REPEATS_IN_A_LOG = 4
_REPETITIVE_SHARE = 0.7
_LINE = re.compile(r"[^\r\n]{1,600}")  # a longer one counts as several
_NUMBERS = re.compile("[0-9][0-9a-f]*")
_FIRST_WORD = re.compile(r"[^\W\d_]+|$")
# What only looks like an error: tests/errors.py, "error": null, 0 failed, error_rate, a test that passed.
_HARMLESS = re.compile(
    r"/[\w.-]+|(?:error|fail)\w{0,12}[\"':= ]+(?:0(?![.\w])|null|none|nil|false)|\b0 (?:error|fail)"
    r"|error[_-](?:rate|count)|^.*(?:\bpassed\b(?!.*fail)|\.\.\. ok$|✓).*",
    re.ASCII,
)
_STACK_FRAME = re.compile(r'(?i)\s+(?:at .*(?:\)|:\d+)$|file "|\.\.\. \d+ more)|\s*#\d+ +(?:0x|\S+[(:])')
_LIST_ITEM = re.compile(r"\s*(?:[-*•] |\(?0(?:[.)] |[.)、][^\x00-\x7f]|、)|step 0)")
_ERROR = re.compile(
    "err(?:or|!|_)|exception|fail|fatal|panic|denied|refused|"
    "cannot|unable|timed out|not found|no such|killed|invalid|not permitted|out of memory|"
    "错误|失败|异常|报错|超时"
)


def shows_error(folded: str) -> bool:
    return _ERROR.search(folded) is not None


def is_typed(folded: str) -> bool:
    """Of a long prompt: it shows no error, or is a list."""
    items = filter(_LIST_ITEM.match, _NUMBERS.sub("0", folded).split("\n"))
    return not shows_error(folded) or 2 * len(list(items)) > folded.count("\n") > 0


def essentials(prompt: str) -> str:
    """Of a paste: its first and last lines, its errors, and then its ends. Each kind of line once."""
    if len(prompt) <= _MOST_CHARS and prompt.count("\n") < _LINES_OF_A_LOG:
        return "\n".join(filterfalse(_STACK_FRAME.match, prompt.split("\n"))) or prompt
    lines = _LINE.findall(prompt)
    by_shape = dict(zip(_NUMBERS.sub("0", "\n".join(lines)).lower().split("\n"), lines, strict=False))
    shapes = list(by_shape)
    errors = [shape for shape in filter(_ERROR.search, shapes) if _reports_error(shape, by_shape[shape])]
    is_repetitive = len(shapes) < _REPETITIVE_SHARE * len(lines)
    rest = shapes
    if errors or (is_repetitive and len(lines) > _MOST_TYPED_LINES):
        rest = _without_routine_output(shapes, is_repetitive) or errors or shapes
    kept, size = [], 0
    for shape in dict.fromkeys(chain(rest[:1], rest[-1:], _from_both_ends(errors), _from_both_ends(rest))):
        kept.append(by_shape[shape])
        if (size := size + len(kept[-1])) > _MOST_CHARS:
            break
    return "\n".join(kept)


def _reports_error(shape: str, line: str) -> bool:
    return not _STACK_FRAME.match(shape) and _ERROR.search(_HARMLESS.sub("", line.lower())) is not None


def _from_both_ends(shapes: list[str]) -> list[str]:
    return list(chain.from_iterable(zip(shapes, reversed(shapes), strict=True)))[: len(shapes)]


def _without_routine_output(shapes: list[str], is_repetitive: bool) -> list[str]:
    """Lines that start like others are a program's: a few are enough if they hold numbers."""
    starts = [found[0] if (found := _FIRST_WORD.search(shape)) else "" for shape in shapes]
    counts, most_alike = Counter(starts), max(_LINES_OF_A_LOG, len(shapes) / 2)

    def is_routine(shape: str, start: str) -> bool:
        if len(shapes) <= _MOST_TYPED_LINES and _LIST_ITEM.match(shape):
            return False
        if "0" not in shape:
            return counts[start] >= most_alike and shape.isascii()
        return counts[start] >= _REPEATS_IN_A_LOG or (is_repetitive and shape.isascii())

    return [
        shape
        for shape, start in zip(shapes, starts, strict=True)
        if not (is_routine(shape, start) or _STACK_FRAME.match(shape))
    ]
