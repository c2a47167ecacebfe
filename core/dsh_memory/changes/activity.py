"""The line of progress that a request leaves: `first sentence · tool×count … · file, …`."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

from msgspec.structs import replace

from dsh_memory.changes.admit import admit
from dsh_memory.changes.episodes import episode_of
from dsh_memory.changes.transaction import Transaction
from dsh_memory.changes.wording import reworded
from dsh_memory.model.memory import Memory, Source
from dsh_memory.model.turn import Turn
from dsh_memory.text.clipping import clip
from dsh_memory.text.describe import ACTIVITY_SEPARATOR, names_files
from dsh_memory.text.patterns import lazy_pattern
from dsh_memory.text.summary import first_sentence

_IMPORTANCE = 0.2
_REQUEST_CHARS = 90
_NAME_CHARS = 60
_TOOLS_SHOWN = 5
_FILES_SHOWN = 5
_TOOL_COUNT = lazy_pattern(r"(\S+)×(\d{1,9})")


@dataclass
class _Request:
    source: Source
    prompt: str
    turns: list[Turn] = field(default_factory=list)


class Progress:
    """Gathers one command's requests. A backfill brings hundreds, and only the newest few are written."""

    def __init__(self, tx: Transaction) -> None:
        self._tx = tx
        self._requests: dict[str, _Request] = {}

    def note(self, source: Source, prompt: str, turn: Turn) -> None:
        """Count `turn` towards the request that `source` made. `prompt` is that request, masked."""
        request = self._requests.pop(source.turn, None) or _Request(source, prompt)
        request.turns.append(turn)
        self._requests[source.turn] = request

    def note_on_latest(self, turn: Turn) -> None:
        """A conversation that opens with "go on" carries on its project's latest request."""
        self.write()
        activities = _newest_first(self._tx, self._project_key(turn.cwd))
        if activities and activities[0].source.turn and activities[0].updated_at <= turn.at:
            self.note(activities[0].source, "", turn)

    def write(self) -> None:
        tx = self._tx
        counts = tx.counts.copy()  # A receipt counts turns.
        by_project: dict[str, list[_Request]] = {}
        for request in sorted(self._requests.values(), key=lambda each: each.turns[-1].at):
            by_project.setdefault(self._project_key(request.source.cwd), []).append(request)
        keep = tx.settings.keep_activities
        for project_key, requests in by_project.items() if keep else ():
            for request in reversed(_worth_keeping(requests[::-1], keep, _touched_files)):
                _write(tx, request)
            lines = [each for each in _newest_first(tx, project_key) if not each.pinned]
            kept = {memory.id for memory in _worth_keeping(lines, keep, names_files)}
            for memory in lines:
                if memory.id not in kept:
                    tx.remove(memory)
        self._requests.clear()
        tx.counts = counts

    def _project_key(self, cwd: str) -> str:
        return self._tx.project_at(cwd).key if cwd else ""


def _worth_keeping[Item](newest_first: list[Item], keep: int, is_work: Callable[[Item], bool]) -> list[Item]:
    """The newest, but a few passing questions never push out the last work on files."""
    kept = newest_first[:keep]
    if keep > 1 and not any(map(is_work, kept)):
        work = next(filter(is_work, newest_first[keep:]), None)
        if work:
            kept[-1] = work
    return kept


def _touched_files(request: _Request) -> bool:
    return any(turn.tools and turn.files for turn in request.turns)


def _newest_first(tx: Transaction, project_key: str) -> list[Memory]:
    live = [memory for memory in tx.pool.activities(project_key) if memory.state == "live"]
    return sorted(live, key=lambda memory: memory.updated_at)[::-1]


def _write(tx: Transaction, request: _Request) -> None:
    at = request.turns[-1].at
    earlier = next(
        (memory for memory in tx.pool.of_turn(request.source.turn) if memory.kind == "activity"), None
    )
    episode = episode_of(tx, request.source.turn)
    if episode and (episode.state != "live" or episode.blocked):
        return  # The line would carry its words into the opening index.
    if earlier is None:
        opening = first_sentence(request.prompt, _REQUEST_CHARS).replace(ACTIVITY_SEPARATOR, ", ")
        draft = Memory(
            "", opening, kind="activity", importance=_IMPORTANCE, source=request.source, created_at=at
        )
    else:
        draft = earlier
    if draft.text and draft.state == "live":
        draft = reworded(draft, _with_work(draft.text, request.turns))
        admit(tx, replace(draft, updated_at=max(at, draft.updated_at)), compare=False)


def _with_work(line: str, turns: list[Turn]) -> str:
    request, *parts = line.split(ACTIVITY_SEPARATOR)
    counted = _TOOL_COUNT.findall(parts[0]) if parts else []
    tools = Counter({name: int(count) for name, count in counted})
    files = [name for part in parts[bool(counted) :] for name in part.split(", ")]
    for turn in turns:
        tools.update(clip("_".join(name.split()), _NAME_CHARS) for name in turn.tools)
        files += (clip(re.split(r"[\\/]", path.rstrip("\\/"))[-1], _NAME_CHARS) for path in turn.files)
    latest_files = list(dict.fromkeys(reversed(files)))[:_FILES_SHOWN][::-1]
    shown_tools = (f"{name}×{count}" for name, count in tools.most_common(_TOOLS_SHOWN))
    return ACTIVITY_SEPARATOR.join(filter(None, (request, " ".join(shown_tools), ", ".join(latest_files))))
