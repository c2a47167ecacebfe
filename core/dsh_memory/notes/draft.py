"""Changes to a note's text that leave every line of the person's as it was.

A comment lists a digest of each passage that the tool wrote, with its section. Only a passage that
still has its digest is ever taken out, so whatever a person adds or rewords is theirs from then on.
"""

import re

from dsh_memory.base.digests import sha256
from dsh_memory.base.errors import InvalidInputError, NotFoundError
from dsh_memory.notes.outline import BREADCRUMB_SEPARATOR, WRITTEN, Outline, Section

Titles = tuple[str, ...]

_DEEPEST_LEVEL = 6


class Draft:
    def __init__(self, text: str) -> None:
        self.outline = Outline(text)
        self._newline = "\r\n" if "\r\n" in text else "\n"
        comment = self.outline.comment(WRITTEN)
        self._marks: list[str] = re.findall(r"[0-9a-f]{8}:\d+", comment.value) if comment else []

    @property
    def text(self) -> str:
        return "".join(self.outline.lines)

    def set_comment(self, label: str, value: str) -> None:
        """Rewrite the comment where it stands, or put it at the top. An empty value takes it out."""
        lines = [f"<!-- {label}: {value} -->"] if value else []
        if comment := self.outline.comment(label):
            if comment.value != value:
                self._splice(comment.line, comment.line + 1, lines)
        elif lines:
            top = self.outline.first_line
            while any(comment.line == top for comment in self.outline.comments):
                top += 1
            self._splice(top, top, lines)

    def resolve(self, titles: Titles) -> Titles:
        """The whole breadcrumb that `titles` means: "Cache" finds "Build > Cache"."""
        if not titles or self._find(titles):
            return titles
        sections = self.outline.sections
        fitting = sorted({s.titles for s in sections if _key(s.titles[-len(titles) :]) == _key(titles)})
        if len(fitting) > 1:
            choices = " or ".join(f'"{BREADCRUMB_SEPARATOR.join(choice)}"' for choice in fitting)
            raise InvalidInputError(f"Several sections have that heading; give `heading` as {choices}.")
        return fitting[0] if fitting else (*self.resolve(titles[:-1]), titles[-1])

    def add(self, titles: Titles, passage: str) -> None:
        """Append a passage that holds no heading to the section, unless it is there already."""
        section = self._find(titles) or self._create(titles)
        if f"\n{passage}\n" not in f"\n{self.outline.body(section)}\n":
            self._append(section, passage.split("\n"))
            self._marks.append(_mark(section, passage.split("\n")))

    def clear(self, titles: Titles) -> None:
        """Take the tool's passages out of the section and its subsections, but keep its own heading."""
        if section := self._find(titles):
            family = self.outline.family(section) if titles else [section]
            for member in reversed(family):
                self._clear_body(member.start, member.level)
                if member is not section:
                    self._drop_if_empty(member.start)

    def remove(self, titles: Titles) -> None:
        name = BREADCRUMB_SEPARATOR.join(titles)
        section = self._find(titles)
        if section is None:
            raise NotFoundError(
                f'Today\'s note has no section "{name}"; call note with no text to see its headings.'
            )
        before = self.text
        self.clear(titles)
        if titles:
            self._drop_if_empty(section.start)
        if self.text == before:
            raise InvalidInputError(
                f'The section "{name}" was not written by this tool, so ask the user to edit it.'
            )

    def record_authorship(self) -> None:
        self.set_comment(WRITTEN, " ".join(self._marks))

    def _find(self, titles: Titles) -> Section | None:
        return next((s for s in self.outline.sections if _key(s.titles) == _key(titles)), None)

    def _create(self, titles: Titles) -> Section:
        parent = self._find(titles[:-1]) or self._create(titles[:-1])
        if parent.level == _DEEPEST_LEVEL:
            return parent
        last = self.outline.family(parent)[-1]
        heading = [f"{'#' * (parent.level + 1)} {titles[-1]}"]
        section = self._section_at(self._append(last, heading))
        self._marks.append(_mark(section, heading))
        return section

    def _append(self, section: Section, lines: list[str]) -> int:
        """Returns the number of the first new line."""
        existing = self.outline.lines
        end = section.end
        closing = [self.outline.open_fence] if self.outline.open_fence and end == len(existing) else []
        while not closing and end > section.body and not existing[end - 1].strip():
            end -= 1
        follows_heading = section.level and end == section.body and not lines[0].startswith("#")
        before = closing + ([] if follows_heading or not end else [""])
        after = [""] if end < len(existing) and existing[end].strip() else []
        self._splice(end, end, before + lines + after)
        return end + len(before)

    def _section_at(self, start: int) -> Section:
        return next(s for s in self.outline.sections if s.start == start and s.level)

    def _clear_body(self, start: int, level: int) -> None:
        section = self._section_at(start) if level else self.outline.sections[0]
        lengths = sorted({int(mark.partition(":")[2]) for mark in self._marks}, reverse=True)
        end = section.end
        while end > section.body:
            starts = (end - length for length in lengths if end - length >= section.body)
            first = next((first for first in starts if self._is_ours(section, first, end)), None)
            end = end - 1 if first is None else self._take_out(section, first, end)

    def _drop_if_empty(self, start: int) -> None:
        section = self._section_at(start)
        empty = not self.outline.body(section) and len(self.outline.family(section)) == 1
        if empty and self._is_ours(section, section.start, section.body):
            self._take_out(section, section.start, section.body)

    def _is_ours(self, section: Section, start: int, end: int) -> bool:
        return _mark(section, self.outline.lines[start:end]) in self._marks

    def _take_out(self, section: Section, start: int, end: int) -> int:
        """Also takes the blank line that set the passage apart. Returns where the gap is."""
        lines = self.outline.lines
        self._marks.remove(_mark(section, lines[start:end]))
        if start and not lines[start - 1].strip() and not "".join(lines[end : end + 1]).strip():
            start -= 1
        self._splice(start, end, [])
        return start

    def _splice(self, start: int, end: int, new: list[str]) -> None:
        head = "".join(self.outline.lines[:start])
        if new and head and not head.endswith(("\n", "\r")):
            head += self._newline
        middle = "".join(line + self._newline for line in new)
        self.outline = Outline(head + middle + "".join(self.outline.lines[end:]))


def _key(titles: Titles) -> str:
    return BREADCRUMB_SEPARATOR.join(titles).casefold()


def _mark(section: Section, lines: list[str]) -> str:
    # Editors change line endings and trim trailing spaces unasked.
    text = "\n".join(line.rstrip() for line in (_key(section.titles), *lines))
    return f"{sha256(text.encode())[:8]}:{len(lines)}"
