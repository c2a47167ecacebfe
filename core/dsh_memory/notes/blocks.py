"""A note as the memories that the index holds: one masked block for each section."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, datetime, time
from pathlib import Path

from dsh_memory.base.clock import stamp
from dsh_memory.base.digests import sha256
from dsh_memory.model.category import category_named
from dsh_memory.model.memory import Memory, Source, text_hash
from dsh_memory.notes.naming import Origin
from dsh_memory.notes.outline import BREADCRUMB_SEPARATOR, SESSIONS, Outline
from dsh_memory.text.mask import mask

# A longer section becomes several blocks, so that a word deep inside it still ranks.
_BLOCK_CHARS = 4000
_TITLE_CHARS = 200
_DAY = re.compile(r"\d{4}-\d\d-\d\d")


def read_blocks(
    outline: Outline, path: Path, relative: str, origin: Origin, modified: datetime
) -> list[Memory]:
    """A block's text starts with its ancestors' headings. Its id depends on its file and breadcrumb only."""
    sessions = sessions_of(outline)
    source = Source(session_id=sessions[0] if len(sessions) == 1 else "", cwd=origin.cwd, path=str(path))
    written_at = stamp(_written_at(relative, modified))
    blocks = []
    repeats: Counter[tuple[str, ...]] = Counter()
    levels: list[int] = []
    for section in outline.sections:
        levels[max(len(section.titles) - 1, 0) :] = [section.level] if section.titles else []
        body = outline.body(section)
        if not body:
            continue
        headings = "".join(
            f"{'#' * level} {title}\n" for level, title in zip(levels, section.titles, strict=True)
        )
        # Masked together, since a heading can be what marks the line under it as a secret.
        *masked_headings, body = mask(headings + body).split("\n", len(levels))
        masked_headings = [heading[:_TITLE_CHARS] for heading in masked_headings]
        titles = [heading.partition(" ")[2] for heading in masked_headings]
        category = next(filter(None, map(category_named, reversed(titles))), None)
        for piece in _pieces(body):
            repeats[section.titles] += 1
            name = "\n".join((relative, *section.titles, str(repeats[section.titles])))
            text = "\n".join((*masked_headings, piece))
            blocks.append(
                Memory(
                    id=sha256(name.encode(errors="replace"))[:16],
                    text=text,
                    kind="block",
                    category=category or "uncategorized",
                    topic=BREADCRUMB_SEPARATOR.join(titles),
                    hash=text_hash(text),
                    created_at=written_at,
                    updated_at=written_at,
                    source=source,
                    blocked=origin.contested,
                )
            )
    return blocks


def sessions_of(outline: Outline) -> list[str]:
    comment = outline.comment(SESSIONS)
    return re.findall(r"[^,，\s]+", comment.value) if comment else []


def _written_at(relative: str, modified: datetime) -> datetime:
    """The day in the file's path, since copying or syncing changes the time of modification."""
    if found := _DAY.search(relative):
        with suppress(ValueError, OverflowError, OSError):  # Only shaped like a date.
            day = date.fromisoformat(found[0])
            if day != modified.astimezone().date():
                return datetime.combine(day, time(12)).astimezone()
    return modified


def _pieces(body: str) -> Iterator[str]:
    start = 0
    while len(body) - start > _BLOCK_CHARS:
        limit = start + _BLOCK_CHARS
        breaks = (
            body.rfind(mark, limit - _BLOCK_CHARS // 2, limit) + 1 for mark in ("\n\n", "\n", "。", " ")
        )
        cut = next(filter(None, breaks), limit)
        yield body[start:cut].strip("\n")
        start = cut
    yield body[start:].strip("\n")
