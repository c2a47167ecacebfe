"""What the model is told once its command is on disk."""

from dsh_memory.model.commands import Receipt
from dsh_memory.model.memory import Memory
from dsh_memory.model.turn import Caller
from dsh_memory.text.clipping import clip
from dsh_memory.text.restating import restates
from dsh_memory.tools.showing import as_data, one_line
from dsh_memory.view.view import View

_SHOWN_NOTE_CHARS = 2000
_NOTES_COMPARED = 20
_MOST_SIMILAR = 3
_SIMILAR_COVERAGE = 0.45


def report(view: View, receipt: Receipt, caller: Caller) -> str:
    """Shows only what the caller may see now."""
    if receipt.op == "write-note":
        return _note(view, receipt.detail, caller)
    if receipt.op == "forget":
        return _forgotten(view, receipt, caller)
    stored = _visible(view, receipt.ids, caller)
    if receipt.op == "feedback":
        quiet = any(memory.suppressed for memory in stored)
        return "Feedback recorded." + (" The memory is no longer recalled automatically." if quiet else "")
    return _stored(view, receipt, stored, caller)


def _stored(view: View, receipt: Receipt, stored: list[Memory], caller: Caller) -> str:
    if not receipt.ids:
        reasons = [count.removeprefix("skipped: ") for count in receipt.counts if count.startswith("skipped")]
        return f"Nothing was changed: {', '.join(reasons) or 'the memory already says that'}."
    outcome = (
        "Updated" if receipt.op == "edit" else "Already known" if receipt.counts.get("merged") else "Saved"
    )
    sentences = [f"{outcome}: id {receipt.ids[0]}."]
    lines = [one_line(memory) for memory in stored[:1]]
    if receipt.superseded:
        sentences.append(f"It replaces {len(receipt.superseded)} earlier statement(s).")
    if stored and (similar := _similar(view, receipt, stored[0], caller)):
        sentences.append("If a similar memory is now wrong or needless, update or forget it.")
        lines += ["Similar:", *map(one_line, similar)]
    return " ".join(sentences) + (f"\n{as_data(lines)}" if lines else "")


def _similar(view: View, receipt: Receipt, memory: Memory, caller: Caller) -> list[Memory]:
    """What the pool found to be in conflict with it, then notes that hold much of its wording."""

    def comparable(other: Memory) -> bool:
        return (
            other.kind == "note" and other.id != memory.id and other.project_key in ("", memory.project_key)
        )

    found = view.search(memory.text, caller, limit=_MOST_SIMILAR, where=comparable)
    alike = (candidate.memory.id for candidate in found if candidate.coverage >= _SIMILAR_COVERAGE)
    return _visible(view, tuple(dict.fromkeys((*receipt.similar, *alike))), caller)[:_MOST_SIMILAR]


def _forgotten(view: View, receipt: Receipt, caller: Caller) -> str:
    if not receipt.ids:
        return "Nothing was changed: it had already been forgotten."
    outcome = f"Forgotten: id {receipt.ids[0]}, with any turn that repeats it. The user can undo this."
    memory, in_reach = view.get(receipt.ids[0]), view.audience(caller).within_reach
    if memory is None:
        return outcome
    blocks = view.index.near(
        memory.text, _NOTES_COMPARED, lambda other: other.kind == "block" and in_reach(other)
    )
    if holding := [
        f"{block.source.path}: {block.topic}" for block in blocks if restates(block.text, memory.text)
    ]:
        remedy = "These daily notes are no longer recalled, but their files still say it; tell the user."
        return f"{outcome} {remedy}\n{as_data(holding)}"
    return outcome


def _note(view: View, path: str, caller: Caller) -> str:
    visible = view.audience(caller).visible
    blocks = [block for block in view.blocks.values() if block.source.path == path and visible(block)]
    if not blocks:
        return f"Today's note: {path}\nIt is empty. Write with action note, `heading` and `text`."
    text = "\n\n".join(block.text for block in blocks)
    if len(text) > _SHOWN_NOTE_CHARS:
        headings = "\n".join(dict.fromkeys(block.topic for block in blocks))
        text = "It is long, so read the file for its text. Sections:\n" + clip(headings, _SHOWN_NOTE_CHARS)
    return f"Today's note: {path}\nWhat the user wrote there is never replaced or removed.\n{as_data([text])}"


def _visible(view: View, ids: tuple[str, ...], caller: Caller) -> list[Memory]:
    audience = view.audience(caller)
    return [memory for memory in map(view.get, ids) if memory and audience.visible(memory)]
