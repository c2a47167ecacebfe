"""A message, usually Markdown, as the sentences, points and commands that a summary chooses from.

Read line by line: a full Markdown parser costs more than the rest of capture together, and
pasted logs are not Markdown anyway.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from typing import Literal

from dsh_memory.text.clipping import character_start
from dsh_memory.text.patterns import lazy_pattern
from dsh_memory.text.placeholders import condense_code, shorten_links
from dsh_memory.text.sentences import has_chinese, split_sentences

# A `point` opens a list item or is a table row. A `setting` is one line of a long config block.
Role = Literal["prose", "heading", "point", "code", "setting"]

MAX_PASSAGE_CHARS = 200
MIN_PASTED_LINES = 6
_WRAPPED_LINE_CHARS = 60
_WIDE_PUNCTUATION = "。！？；：，、"

_FENCE = lazy_pattern(r"\s*(?:[-*] |\d{1,2}\. )?(`{3,}|~{3,})\s*+([\w+#-]*+)[^`]*+")
_MARKER = lazy_pattern(r"(?:>(?: (?!\d)|$))*(?:(#{1,6} )|([-*+•] (?:\[[ xX]\] )?|\d{1,2}(?:[.)] |[、）])))?")
_RULE = lazy_pattern(r"[-*_=|: ─═]{3,}")
_BOLD = lazy_pattern(
    r"(`[^`]{1,300}`)|(?<![A-Za-z0-9/])\*\*(?![\s/*,])([^*]{1,300})(?<![\s/])\*\*(?![A-Za-z0-9])"
)
_MACHINE_LINE = lazy_pattern(
    r"\[?\d{4}[-/]\d\d[-/]\d\d[T ]\d\d:|\[?\d\d:\d\d:\d\d|Traceback |npm ERR"
    r"|\s*(?:=== RUN|--- (?:FAIL|PASS|SKIP)|(?:FAIL|PASS)(?:ED)?\b|make(?:\[\d+\])?: |E {3}|[=_]{5,} )"
    r"|\[?(?:INFO|WARN|DEBUG|ERROR|TRACE)|\s+(?:File \"|at [!-~])"
    r"|(?:\t|  )\s*+(?![-*+•] |\d{1,2}[.)] )(?=[!-~])(?:.*[=({\[;<]|(?:\S++ ++){0,4}\S+$)"
    r"|\s+(?:[\w./-]+:\d+:|Error(?: Trace)?: )"
    r"|(?:def|class|import|from|func|const|package) [!-~]"
    r"|[\w.]+(?:Error|Exception)\b|[!-~].*[{}]$|[!-~].*[()=].*;$|[})\]]"
)
# The part of a sentence that can stand without the rest, so that more sentences have room.
_MAIN_CLAUSE = lazy_pattern(
    r"[^(]{40,138}?, (?=(?:which|so|because|since|although|where|and) [^`\d]{25,200}$)"
)
_POINT_HEAD = lazy_pattern(r"(?:[^`(（|]|`[^`]{1,60}`){12,70}?(?:，(?=.{20})|, (?=.{40}))")
_CLAUSE_END = lazy_pattern(r".*(?:[，、]|[,:] )|.* ")


@dataclass(slots=True, eq=False)
class Passage:
    text: str
    role: Role = "prose"
    # The heading, table header or line ending in a colon that says what this one means.
    lead_in: Passage | None = None
    emphasised: bool = False
    ends_line: bool = True
    cut: bool = False  # the next passage is the rest of its sentence


@lru_cache(maxsize=4)
def read_passages(text: str) -> list[Passage]:
    """Capture reads a prompt several times over, so the list is shared and must not be changed."""
    reader = _Reader(chinese=has_chinese(text))
    for language, lines in _blocks(text.splitlines()):
        if language is None:
            for line in _unwrapped(lines):
                reader.add_line(line)
        else:
            reader.add_code(lines, language)
    return reader.passages


def join_passages(passages: list[Passage]) -> str:
    """On one line, with punctuation where a line ended."""
    parts = []
    for passage in passages:
        parts += [passage.text, _separator(passage)]
    return "".join(parts[:-1])


def _separator(passage: Passage) -> str:
    last = passage.text[-1]
    if passage.cut or last in _WIDE_PUNCTUATION:
        return ""
    if last in ".!?;:,…" or not passage.ends_line:
        return " "
    if has_chinese(passage.text):
        return "：" if passage.role == "heading" else "；"
    return ": " if passage.role == "heading" else "; "


def _blocks(lines: list[str]) -> Iterator[tuple[str | None, list[str]]]:
    """Runs of lines, each with its code language, or with None when it is prose."""
    held: list[str] = []
    fence = language = ""
    for line in lines:
        match = _FENCE.fullmatch(line) if "```" in line or "~~~" in line else None
        if match and not fence:
            yield from _prose_and_pastes(held)
            held, fence, language = [], match[1], match[2].lower()
        elif match and match[1].startswith(fence) and not match[2]:
            yield language, held
            held, fence = [], ""
        else:
            held.append(line)
    if fence:
        yield language, held
    else:
        yield from _prose_and_pastes(held)


def _prose_and_pastes(lines: list[str]) -> Iterator[tuple[str | None, list[str]]]:
    """People paste logs, traces and source without a fence."""
    lines = [line for line in lines if line.strip()]
    if len(lines) < MIN_PASTED_LINES:
        yield None, lines
        return
    for machine_made, group in groupby(lines, lambda line: bool(_MACHINE_LINE.match(line[:160]))):
        run = list(group)
        yield ("" if machine_made and len(run) >= MIN_PASTED_LINES else None), run


def _unwrapped(lines: list[str]) -> Iterator[str]:
    """Rejoin prose that an editor wrapped in mid-sentence."""
    parts: list[str] = []
    for line in lines:
        line = " ".join(line.split())
        if parts and not (
            len(parts[-1]) >= _WRAPPED_LINE_CHARS and line[0].islower() and parts[-1][-1].isalpha()
        ):
            yield " ".join(parts)
            parts = []
        parts.append(line)
    if parts:
        yield " ".join(parts)


class _Reader:
    def __init__(self, chinese: bool) -> None:
        self.passages: list[Passage] = []
        self._chinese = chinese
        self._heading: Passage | None = None
        self._lead_in: Passage | None = None

    def add_code(self, lines: list[str], language: str) -> None:
        last = self.passages[-1] if self.passages else None
        lead_in = last if last and last.text.endswith((":", "：")) else self._heading
        for text, is_setting in condense_code(lines, language, self._chinese):
            self.passages.append(Passage(text, "setting" if is_setting else "code", lead_in))

    def add_line(self, line: str) -> None:
        if _RULE.fullmatch(line):
            if "|" in line and self.passages:
                self._lead_in = self.passages[-1]
                self._lead_in.role = "heading"
            return
        role, line = _without_marker(line)
        emphasised = "**" in line
        if emphasised:
            line = _BOLD.sub(lambda match: match[1] or match[2], line)
        line = shorten_links(line, self._chinese)
        if not line:
            return
        if role == "heading":
            self._heading = self._lead_in = Passage(line[:MAX_PASSAGE_CHARS], role)
            self.passages.append(self._heading)
            return
        if role == "prose":
            self._lead_in = self._heading
        lead_in = self._lead_in
        for sentence in split_sentences(line):
            start = len(self.passages)
            head = (_POINT_HEAD if role == "point" else _MAIN_CLAUSE).match(sentence)
            if head:
                self.passages.append(Passage(head[0], role, lead_in, emphasised, ends_line=False, cut=True))
            for piece, cut in _pieces(sentence[head.end() :] if head else sentence):
                kind, parent = ("prose", self.passages[start]) if head else (role, lead_in)
                self.passages.append(Passage(piece, kind, parent, emphasised, ends_line=False, cut=cut))
            if role == "point":
                role, lead_in = "prose", self.passages[start]
        self.passages[-1].ends_line = True
        if lead_in is self._heading and line.endswith((":", "：")):
            self._lead_in = self.passages[-1]


def _without_marker(line: str) -> tuple[Role, str]:
    if line[0] == "|" and line[-1] == "|":
        return "point", line.strip("| ")
    marker = _MARKER.match(line)
    assert marker  # every part of it is optional
    rest = line[marker.end() :]
    if marker[1]:
        return "heading", rest
    if marker[2]:
        return "point", marker[2][2:] + rest if marker[2].endswith("] ") else rest
    if len(rest) < 40 and rest.startswith("**") and rest.endswith("**") and rest.count("**") == 2:
        return "heading", rest
    return "prose", rest


def _pieces(sentence: str) -> Iterator[tuple[str, bool]]:
    """Cut a run-on sentence at its clauses, so that its end can be kept without its middle."""
    start = 0
    while len(sentence) - start > MAX_PASSAGE_CHARS:
        clause = _CLAUSE_END.match(
            sentence, start + MAX_PASSAGE_CHARS // 4, start + MAX_PASSAGE_CHARS * 3 // 4
        )
        end = clause.end() if clause else character_start(sentence, start + MAX_PASSAGE_CHARS // 2)
        yield sentence[start:end], True
        start = end
    yield sentence[start:], False
