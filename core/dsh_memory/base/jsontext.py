"""JSON as bytes. Half an emoji, which JavaScript's slicing leaves behind, becomes `?`."""

import json
from typing import Any


def dumps(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode(errors="replace")


def loads(data: bytes) -> Any:
    """Raises ValueError for anything that is not JSON."""
    return _parsed(well_formed(data))


def well_formed(data: bytes) -> bytes:
    """The same JSON without half emojis, which stricter parsers refuse."""
    return dumps(_parsed(data)) if b"\\ud" in data or b"\\uD" in data else data


def _parsed(data: bytes) -> Any:
    try:
        return json.loads(data)
    except RecursionError as error:
        raise ValueError("it is nested too deeply") from error
