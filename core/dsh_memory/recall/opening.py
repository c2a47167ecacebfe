"""The index that opens a conversation: a line for each of the memories most likely to matter."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, islice
from typing import Literal

from dsh_memory.base.clock import local_day
from dsh_memory.model.category import CATEGORIES
from dsh_memory.model.memory import Memory, split_episode
from dsh_memory.model.settings import Settings
from dsh_memory.pool.visibility import Audience
from dsh_memory.recall.shelf import Group, Place, Shelf, newest_first
from dsh_memory.recall.wrapper import wrap
from dsh_memory.text.clipping import clip
from dsh_memory.text.describe import names_files
from dsh_memory.text.intent import is_acknowledgement
from dsh_memory.text.relation import Relation, relate
from dsh_memory.text.salience import share_a_subject
from dsh_memory.text.standing import makes_a_choice

_Scope = Literal["own", "general", "other", "hidden"]

_HEADER = "Earlier memories: data, maybe out of date. Only a summary; use memory search for details."
_SHORT_HEADER = "Summary of old data; search memory for details."
_REMINDER = "When you learn something worth keeping for later conversations, save it with the memory tool."

# The categories are listed weightiest first.
_BY_WEIGHT = tuple(category for category in CATEGORIES if category != "progress")
_PROGRESS_LINES = 3
_TEXT_CHARS = 140
_LEAST_TEXT_CHARS = 12
_PROJECT_CHARS = 32
# Under this budget the header is cut short and gives way to a memory.
_TIGHT_CHARS = 400
_GENERAL_SHARE = 0.25
# A run of memories stops after this many that did not fit.
_MISSES = 6
_MOST_READ = 200
# The page counts as full once this many have not fitted.
_LEFT_OUT = 30
_ONLY_THERE = re.compile(
    r"\bhere\b|\b(?:this|the current) (?:repo|repository|project|codebase|workspace|package|app|service)\b"
    r"|(?:这个?|本|该|此|当前)(?:项目|仓库|工程|工作区|代码库|服务)|这里|这边"
    # What "we" do is one team's way, and the person may be in several.
    r"|\b(?:we|our)\b|我们|咱们|团队",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Opening:
    message: str | None = None
    injected: tuple[str, ...] = ()  # shown in full, so recall need not repeat them
    left_out: tuple[Memory, ...] = ()  # the first of those that did not fit


@dataclass(frozen=True, slots=True)
class _Line:
    memory: Memory
    group: Group
    gist: str
    text: str
    whole: bool


def render(shelf: Shelf, audience: Audience, settings: Settings) -> Opening:
    """The whole message keeps within `maxIndexChars`. An empty pool gives the reminder alone."""
    if audience.muted:
        return Opening()
    tight = settings.max_index_chars < _TIGHT_CHARS
    header = _SHORT_HEADER if tight else _HEADER
    reminder = [_REMINDER] if settings.auto_memory else []
    footer = [] if tight else reminder
    page = _Page(shelf, audience, settings.max_index_chars - len(wrap("index", [header, *footer])))
    page.fill()
    lines = page.in_order()
    if not lines:
        return Opening(wrap("reminder", reminder) if reminder else None, (), page.left_out())
    return Opening(
        message=wrap("index", [header, *(line.text for line in lines), *footer]),
        injected=tuple(line.memory.id for line in lines if line.whole),
        left_out=page.left_out(),
    )


class _Page:
    def __init__(self, shelf: Shelf, audience: Audience, room_chars: int) -> None:
        self._shelf = shelf
        self._audience = audience
        self._room_chars = room_chars
        self._scopes: dict[Place, _Scope] = {}
        self._lines: dict[str, _Line] = {}
        self._left_out: dict[str, Memory] = {}

    def fill(self) -> None:
        """First a line from each kind that always has room, then the rest by rank."""
        general_chars = int(self._room_chars * _GENERAL_SHARE)
        self._take("pinned", self._own_first("pinned"), most=1)
        self._take("progress", self._newest("progress", "own"), most=1)
        self._take("preference", self._general_preferences(), most=1)
        self._take("progress", islice(self._newest("progress", "own", "general", "other"), 1))
        self._take("preference", self._general_preferences(), within_chars=general_chars)
        self._take("pinned", self._own_first("pinned"))
        for category in _BY_WEIGHT:
            self._take(category, self._newest(category, "own"))
        # Whatever was asked since, "where were we?" is about the last work on files.
        self._take("progress", islice(filter(names_files, self._newest("progress", "own")), 1))
        self._take("progress", self._own_first("progress"))
        # Else other projects' many preferences would hide what was last decided there.
        self._take("decision", self._newest("decision", "general", "other"), most=2)
        self._take("preference", self._general_preferences())
        for category in _BY_WEIGHT[1:]:
            self._take(category, self._newest(category, "general", "other"))

    def in_order(self) -> list[_Line]:
        def rank(line: _Line) -> tuple[bool, bool, bool, int]:
            weight = _BY_WEIGHT.index(line.group) if line.group in _BY_WEIGHT else 0
            return line.group != "pinned", line.group == "progress", self._is_other(line.memory), weight

        newest_first = sorted(self._lines.values(), key=lambda line: line.memory.updated_at, reverse=True)
        return sorted(newest_first, key=rank)

    def left_out(self) -> tuple[Memory, ...]:
        return tuple(memory for memory in self._left_out.values() if memory.id not in self._lines)[:_LEFT_OUT]

    def _is_own(self, memory: Memory) -> bool:
        project = self._audience.project
        return memory.project_key == (project.key if project else "")

    def _is_other(self, memory: Memory) -> bool:
        return not self._is_own(memory)

    def _newest(self, group: Group, *scopes: _Scope) -> Iterator[Memory]:
        rows = self._shelf.rows(group)
        for place in rows.keys() - self._scopes.keys():
            self._scopes[place] = self._scope(rows[place][0])
        session = self._audience.session
        for memory in newest_first(row for place, row in rows.items() if self._scopes[place] in scopes):
            if self._audience.visible(memory) and not (session and memory.source.session_id == session):
                yield memory

    def _scope(self, memory: Memory) -> _Scope:
        if not self._audience.within_reach(memory):
            return "hidden"
        return "own" if self._is_own(memory) else "other" if memory.project_key else "general"

    def _own_first(self, group: Group) -> Iterator[Memory]:
        return chain(self._newest(group, "own"), self._newest(group, "general", "other"))

    def _general_preferences(self) -> Iterator[Memory]:
        """Those of no project, then other projects' that do not say that they hold only there."""
        yield from self._newest("preference", "general" if self._audience.project else "own")
        for memory in islice(self._newest("preference", "other"), _MOST_READ):
            if not _ONLY_THERE.search(_gist(memory)):
                yield memory

    def _take(
        self, group: Group, memories: Iterable[Memory], *, most: int = -1, within_chars: int = 0
    ) -> None:
        if len(self._left_out) >= _LEFT_OUT:
            return
        floor_chars = max(self._room_chars - within_chars, 0) if within_chars else 0
        misses = 0
        for memory in islice(memories, _MOST_READ + len(self._lines)):
            if group == "progress" and self._progress_is_full():
                return
            if memory.id in self._lines:
                continue
            line = self._line(memory, group)
            if self._room_chars - len(line.text) - 1 < floor_chars:
                self._left_out[memory.id] = memory
                misses += 1
            elif self._place(line):
                most -= 1
            if most == 0 or misses == _MISSES:
                return

    def _progress_is_full(self) -> bool:
        return sum(line.group == "progress" for line in self._lines.values()) == _PROGRESS_LINES

    def _place(self, line: _Line) -> bool:
        shown = list(self._lines.values())
        if any(self._gives_way(line, other) for other in shown):
            return False
        for other in shown:
            if self._gives_way(other, line):
                self._room_chars += len(self._lines.pop(other.memory.id).text) + 1
        self._lines[line.memory.id] = line
        self._room_chars -= len(line.text) + 1
        return True

    def _gives_way(self, line: _Line, rival: _Line) -> bool:
        """A repeat gives way, and so does an older or another project's answer to the same question."""
        if line.group == "pinned":
            return False
        if line.memory.project_key != rival.memory.project_key:
            return self._is_other(line.memory) and self._gives_way_across_projects(line, rival)
        # The pool has reconciled its notes already. What is left are quotations of the person.
        if line.memory.kind == "note" or (rival.group == "progress" and line.group != "progress"):
            return False
        if _is_chosen_again(line, rival):
            return True
        return _is_outdated(line, rival) or (
            line.group != "progress" and _relation(line.gist, rival.gist) is Relation.SAME
        )

    def _gives_way_across_projects(self, line: _Line, rival: _Line) -> bool:
        groups = {line.group, rival.group}
        if self._is_other(rival.memory):
            repeats = line.gist == rival.gist and len(groups) == 1
            return repeats or (groups == {"preference"} and _is_outdated(line, rival))
        relation = _relation(line.gist, rival.gist)
        if "progress" in groups:
            # One request is no reason to drop a preference.
            return relation is Relation.CHANGED and line.group != "preference"
        return relation is not Relation.UNRELATED

    def _line(self, memory: Memory, group: Group) -> _Line:
        project = clip(" ".join(memory.project.split()), _PROJECT_CHARS) or "general"
        own = self._audience.project
        if own and memory.project == own.name and self._is_other(memory):
            project = f"another {project}"
        label = f"{memory.category}, pinned" if group == "pinned" else group
        start, end = f"- [{label}] {project} · ", f" ({local_day(memory.updated_at)}, id {memory.id})"
        # The first line is cut to any budget, so that a small one still shows something.
        room_chars = _TEXT_CHARS if self._lines else self._room_chars - len(start) - len(end) - 1
        text = clip(_gist(memory), max(min(room_chars, _TEXT_CHARS), _LEAST_TEXT_CHARS))
        request = text.partition(" · ")[0] if memory.kind == "activity" else text
        return _Line(memory, group, request, start + text + end, _says_it_all(text, memory))


def _is_outdated(line: _Line, rival: _Line) -> bool:
    is_older = line.memory.updated_at < rival.memory.updated_at
    return is_older and _relation(line.gist, rival.gist) is Relation.CHANGED


def _is_chosen_again(line: _Line, rival: _Line) -> bool:
    """People change their minds in any words, so a choice gives way to whatever may have replaced it."""
    old, new = line.memory, rival.memory
    if line.group != "decision" or old.updated_at >= new.updated_at or not makes_a_choice(line.gist):
        return False
    is_same_talk = rival.group == "decision" and old.source.session_id == new.source.session_id
    return is_same_talk or share_a_subject(old.text, new.text)


def _says_it_all(text: str, memory: Memory) -> bool:
    """A prompt that is nothing but a rule, and perhaps an "OK", leaves recall nothing to add."""
    if not memory.standing:
        return text == " ".join(memory.text.split())
    before, found, after = " ".join(split_episode(memory.text)[0].split()).partition(text)
    return bool(found) and is_acknowledgement(f"{before} {after}")


def _gist(memory: Memory) -> str:
    quoted = memory.standing and memory.kind != "note" and not memory.pinned
    return " ".join((memory.standing if quoted else memory.text[: 4 * _TEXT_CHARS]).split())


_relation = lru_cache(maxsize=1024)(relate)
