"""Encoding the tables without making them larger."""

from msgspec.structs import replace

from dsh_memory.model.tables import Tables


def for_encoding(tables: Tables) -> Tables:
    """Equal tables, to be dropped once they are encoded.

    Python keeps the UTF-8 that msgspec asks of a text for as long as the text lives, which would more than
    double the size of each Chinese one. So the encoder is given copies.
    """
    memories = {
        key: memory if memory.text.isascii() else replace(memory, text=f"{memory.text} "[:-1])
        for key, memory in tables.memories.items()
    }
    return replace(tables, memories=memories)
