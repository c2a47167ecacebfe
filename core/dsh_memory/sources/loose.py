"""Values from JSON that another program wrote, where any field may have any type."""

from typing import Any

from dsh_memory.text.patterns import lazy_pattern

_SURROGATE = lazy_pattern("[\ud800-\udfff]")


def as_object(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def as_text(value: object) -> str:
    """JavaScript may cut an emoji in half. The half that is left cannot be encoded, so it is dropped."""
    if not isinstance(value, str):
        return ""
    return value if value.isascii() else _SURROGATE.sub("", value)


def blocks_of(content: object, block_type: str) -> list[dict[str, Any]]:
    blocks = content if isinstance(content, list) else ()
    return [block for block in blocks if isinstance(block, dict) and block.get("type") == block_type]


def message_text(content: object) -> str:
    """The words of a chat message, whose content is a string or a list of blocks."""
    if isinstance(content, str):
        return as_text(content).strip()
    return "\n".join(as_text(block.get("text")) for block in blocks_of(content, "text")).strip()


def without_surrogates(value: Any) -> Any:
    if isinstance(value, dict):
        return {as_text(key): without_surrogates(item) for key, item in value.items()}
    if isinstance(value, list):
        return [without_surrogates(item) for item in value]
    return as_text(value) if isinstance(value, str) else value
