"""A note's lines and headings, as CommonMark reads them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

lazy from markdown_it import MarkdownIt

from dsh_memory.base.errors import InvalidInputError

# The labels of the one-line comments that keep a note's books. The first is the notes plugin's.
SESSIONS = "会话来源"
WORKSPACE = "workspace"
WRITTEN = "written by the memory tool"

BREADCRUMB_SEPARATOR = " > "
_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")
_COMMENT = re.compile(rf"\s*<!--\s*({SESSIONS}|{WORKSPACE}|{WRITTEN})\s*[:：]((?:(?!-->).)*)-->\s*")
_FRONT_MATTER = re.compile(r"---[ \t]*\r?\n[\w-]+:(?:.*\n){1,100}?---[ \t]*(?:\r?\n|$)")


@dataclass(frozen=True, slots=True)
class Section:
    """Line numbers count from 0. The text before the first heading has level 0 and no titles."""

    level: int
    titles: tuple[str, ...]  # its ancestors' and its own
    start: int
    body: int  # the first line after the heading
    end: int  # the next heading of any level


@dataclass(frozen=True, slots=True)
class Comment:
    line: int
    label: str
    value: str


class Outline:
    """`lines` keep their endings, so joining them gives the text back unchanged."""

    def __init__(self, text: str) -> None:
        self.lines: list[str] = _LINE.findall(text)
        front_matter = _FRONT_MATTER.match(text)
        self.first_line = len(_LINE.findall(front_matter[0])) if front_matter else 0
        comments = [
            Comment(number, found[1], found[2].strip())
            for number, line in enumerate(self.lines)
            if "<!--" in line and (found := _COMMENT.fullmatch(line))
        ]
        # Followed by a rule, either would be read as an underlined heading.
        hidden = {comment.line for comment in comments} | set(range(self.first_line))
        tokens = _parser().parse("".join(" \n" if n in hidden else line for n, line in enumerate(self.lines)))
        fences = [token for token in tokens if token.type == "fence" and token.map]
        fenced = {number for fence in fences for number in range(*fence.map or ())}
        self.comments = [comment for comment in comments if comment.line not in fenced]
        self._comment_lines = {comment.line for comment in self.comments}
        headings = [
            (int(token.tag[1]), " ".join(tokens[position + 1].content.split()), token.map)
            for position, token in enumerate(tokens)
            if token.type == "heading_open" and token.level == 0 and token.map
        ]
        self.sections = list(self._sections(headings))
        # The marker that would close a code fence left open at the end, which swallows all that follows.
        self.open_fence = ""
        if fences and fences[-1].level == 0 and (span := fences[-1].map):
            closed = span[1] - span[0] > len(_LINE.findall(fences[-1].content)) + 1
            self.open_fence = "" if closed else fences[-1].markup

    def comment(self, label: str) -> Comment | None:
        return next((comment for comment in self.comments if comment.label == label), None)

    def body(self, section: Section) -> str:
        """As written, but for line endings, our comments and blank lines at either end."""
        numbers = (n for n in range(section.body, section.end) if n not in self._comment_lines)
        text = "\n".join(self.lines[number].rstrip("\r\n") for number in numbers).rstrip()
        return text[text.rfind("\n", 0, len(text) - len(text.lstrip())) + 1 :]

    def family(self, section: Section) -> list[Section]:
        """The section with its subsections."""
        members = [section]
        for later in self.sections[self.sections.index(section) + 1 :]:
            if later.level <= section.level:
                break
            members.append(later)
        return members

    def _sections(self, headings: list[tuple[int, str, list[int]]]) -> Iterator[Section]:
        ends = [start for _, _, (start, _) in headings] + [len(self.lines)]
        open_sections = [Section(0, (), self.first_line, self.first_line, ends[0])]
        yield open_sections[0]
        for (level, title, (start, body)), end in zip(headings, ends[1:], strict=True):
            while open_sections[-1].level >= level:
                open_sections.pop()
            open_sections.append(Section(level, (*open_sections[-1].titles, title), start, body, end))
            yield open_sections[-1]


def decode(content: bytes, path: Path) -> str:
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise InvalidInputError(f"The note {path} is not UTF-8 text; save it again as UTF-8.") from None


@cache
def _parser() -> MarkdownIt:
    # Without HTML blocks, a stray `<!--` or `<pre>` cannot hide the headings after it.
    return MarkdownIt("commonmark", {"html": False}).disable(["inline", "text_join", "reference"])
