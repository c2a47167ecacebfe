"""The work on a record or a turn that needs no pool, so that a helper can do it ahead of the engine."""

from collections.abc import Sequence

from msgspec.structs import replace

from dsh_memory.base.errors import InvalidInputError
from dsh_memory.changes.drafting import new_draft, own_words, words_key
from dsh_memory.changes.wording import all_described, clean_tags, clean_text, described
from dsh_memory.model.commands import Admit, Capture
from dsh_memory.model.memory import Memory, text_hash
from dsh_memory.model.turn import Turn
from dsh_memory.text.mask import mask
from dsh_memory.text.topic import TOPIC_JOINER


def prepared_batch(batch: Admit | Capture) -> Admit | Capture:
    """The engine stores the same whether or not this was called. See `describe_all` for the step-by-step."""
    if isinstance(batch, Admit):
        return replace(batch, records=_prepared(batch.records))
    return replace(batch, turns=_drafted(batch.turns))


def _drafted(turns: Sequence[Turn]) -> tuple[Turn, ...]:
    words = [(own_words(turn.prompt, mask), own_words(turn.reply, mask)) for turn in turns]
    drafts = all_described([replace(new_draft(*each), id=words_key(*each)) for each in words])
    return tuple(replace(turn, episode=draft) for turn, draft in zip(turns, drafts, strict=True))


def _prepared(written: Sequence[Memory]) -> tuple[Memory, ...]:
    safe = list(map(masked, written))
    wanted = {
        at: record
        for at, record in enumerate(safe)
        if record and not written[at].hash and _needs_describing(written[at], record)
    }
    whole = dict(zip(wanted, all_described(list(wanted.values())), strict=True))
    return tuple(
        replace(_with_own_tags(each, wanted[at], whole[at]), hash="") if at in whole else each
        for at, each in enumerate(written)
    )


def masked(record: Memory) -> Memory | None:
    """None when its text is empty or too long."""
    try:
        text = clean_text(record.text)
    except InvalidInputError:
        return None
    lowered, tags = text.lower(), record.tags
    if text != record.text:
        # The pool plugin made tags out of a text's words, and so out of its secrets.
        before = record.text.lower()
        tags = tuple(tag for tag in tags if tag.lower() not in before or tag.lower() in lowered)

    def safe(label: str) -> str:
        """Most labels quote the text, which is masked already."""
        is_quoted = (
            label in text or label in lowered or all(part in text for part in label.split(TOPIC_JOINER))
        )
        return label if is_quoted else mask(label)

    return replace(
        record,
        text=text,
        hash=text_hash(text),
        updated_at=record.updated_at or record.created_at,
        tags=clean_tags(tags, safe),
        topic=safe(record.topic),
        entities=tuple(map(safe, record.entities)),
        standing=safe(record.standing),
        history=tuple(replace(version, text=mask(version.text)) for version in record.history),
    )


def is_finished(written: Memory, record: Memory) -> bool:
    """Only one of our pools writes these fields, and it has described and compared the record already."""
    return bool(written.id and written.hash == record.hash and written.language and written.category_source)


def completed(written: Memory, record: Memory) -> Memory:
    """`record` is `written` once it is masked."""
    return (
        _with_own_tags(written, record, described(record)) if _needs_describing(written, record) else record
    )


def _needs_describing(written: Memory, record: Memory) -> bool:
    was_prepared = not written.hash and written.topic and written.language and written.category_source
    return not was_prepared or record.text != written.text


def _with_own_tags(written: Memory, record: Memory, whole: Memory) -> Memory:
    """That a plugin's record has no tags is part of it."""
    return replace(whole, tags=record.tags) if written.id and written.category_source else whole
