"""Making an imported record safe and whole. `written` is the record as it came, and `record` once masked."""

from msgspec.structs import replace

from dsh_memory.base.errors import InvalidInputError
from dsh_memory.changes.wording import clean_tags, clean_text, described, with_description
from dsh_memory.model.description import Description
from dsh_memory.model.memory import Memory, text_hash
from dsh_memory.text.mask import mask
from dsh_memory.text.topic import TOPIC_JOINER


def masked(written: Memory) -> Memory | None:
    """None when its text is empty or too long."""
    try:
        text = clean_text(written.text)
    except InvalidInputError:
        return None
    lowered, tags = text.lower(), written.tags
    if text != written.text:
        # The pool plugin made tags out of a text's words, and so out of its secrets.
        before = written.text.lower()
        tags = tuple(tag for tag in tags if tag.lower() not in before or tag.lower() in lowered)

    def safe(label: str) -> str:
        """Most labels quote the text, which is masked already."""
        is_quoted = all(part in text or part in lowered for part in label.split(TOPIC_JOINER))
        return label if is_quoted else mask(label)

    return replace(
        written,
        text=text,
        hash=text_hash(text),
        updated_at=written.updated_at or written.created_at,
        tags=tags and clean_tags(tags, safe),
        topic=written.topic and safe(written.topic),
        entities=tuple(map(safe, written.entities)),
        standing=written.standing and safe(written.standing),
        history=tuple(replace(version, text=mask(version.text)) for version in written.history),
    )


def is_finished(written: Memory, record: Memory) -> bool:
    """Only one of our pools writes these fields, and it has described and compared the record already."""
    return bool(written.id and written.hash == record.hash and written.language and written.category_source)


def completed(written: Memory, record: Memory, ahead: Description | None) -> Memory:
    is_unchanged = record.text == written.text
    if is_unchanged and not written.hash and written.topic and written.language and written.category_source:
        return record
    if ahead and is_unchanged and record.tags == written.tags and _only_quotes(ahead, record):
        whole = with_description(record, ahead)
    else:
        whole = described(record)
    # That a plugin's record has no tags is part of it.
    return replace(whole, tags=record.tags) if written.id and written.category_source else whole


def _only_quotes(description: Description, record: Memory) -> bool:
    """Then it holds nothing that the masked text does not."""
    names = (*description.topic.split(TOPIC_JOINER), *description.entities)
    tags = () if record.tags else description.tags
    return all(map(record.text.__contains__, names)) and all(map(record.text.lower().__contains__, tags))
