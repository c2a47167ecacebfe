"""dsh's session events become turns, by one rule for the live plugin and for the logs."""

import json
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from dsh_memory.base.clock import stamp, utc_now
from dsh_memory.model.turn import Turn
from dsh_memory.sources.dates import from_epoch_ms
from dsh_memory.sources.draft import Draft
from dsh_memory.sources.loose import as_object, as_text, blocks_of, message_text

AGENT = "dsh"
EVENT_TYPES = ("turn/start", "user/message", "assistant/message", "tool/call", "turn/end")


def is_subagent(header: Mapping[str, Any]) -> bool:
    return header.get("origin") == "subagent" or bool(header.get("delegationDepth"))


def turns_from_events(header: Mapping[str, Any], events: Iterable[Mapping[str, Any]]) -> Iterator[Turn]:
    """A turn for each `turn/start`, and one for events that come without it.

    `events` are the session's own: a fork's inherited copy is the log reader's to skip.
    A turn's workspace is where the session began, whatever folder the model moves to.
    """
    if is_subagent(header):
        return
    session = as_text(header.get("id"))
    draft: Draft | None = None
    for event in events:
        kind = event.get("type")
        if kind not in EVENT_TYPES:
            continue
        if draft and kind == "turn/start":  # dsh died before the turn ended
            yield from draft.finish(AGENT, session)
            draft = None
        if draft is None:
            at = from_epoch_ms(event.get("time")) or from_epoch_ms(header.get("createdAt"))
            draft = Draft(at or stamp(utc_now()), cwd=as_text(header.get("cwd")))
        _note(draft, event)
        if kind == "turn/end":
            yield from draft.finish(AGENT, session)
            draft = None
    if draft:
        yield from draft.finish(AGENT, session)


def _note(draft: Draft, event: Mapping[str, Any]) -> None:
    data = as_object(event.get("data"))
    if not draft.id and isinstance(data.get("turn"), int):
        draft.id = str(data["turn"])
    if as_object(event.get("surfaceOp")).get("op") == "replace":
        return  # compaction rewrites history that was already read
    match event["type"]:
        case "user/message" if as_object(data.get("source")).get("kind") == "user":
            draft.prompts.append(message_text(data.get("content")))
        case "assistant/message":
            # The oldest logs have the content in the event itself.
            content = as_object(data.get("message", data)).get("content")
            draft.reply = "" if blocks_of(content, "tool-call") else message_text(content)
        case "tool/call":
            draft.add_tool_call(data.get("name"), _arguments(data.get("arguments")))


def _arguments(written: object) -> object:
    try:
        return json.loads(written) if isinstance(written, str) else written
    except ValueError, RecursionError:
        return None  # a model may write anything here; only the file name is lost
