"""Reading the word lists that scripts/build_word_lists.py makes."""

from bisect import bisect_right
from functools import cache
from pathlib import Path

import dsh_memory_resources

WORD_LISTS = Path(dsh_memory_resources.__file__).with_name("wordlists")
_BLOCK_BYTES = 2048


@cache
def _blocks(name: str) -> tuple[list[bytes], list[bytes]]:
    """A file of sorted lines in blocks that each start with a newline, and the first key of each block."""
    content, blocks, start = b"\n" + (WORD_LISTS / name).read_bytes(), [], 0
    while start < len(content) - 1:
        end = content.find(b"\n", min(start + _BLOCK_BYTES, len(content) - 1))
        blocks.append(content[start:end])
        start = end
    return blocks, [block[: block.index(b"\t") + 1] for block in blocks]


def look_up(name: str, key: str) -> str:
    """What follows the key and a tab, in a file of sorted lines. Empty when no line has the key.

    The file is searched as it is: parsing the lists would add 60 ms and 20 MB to every start.
    """
    blocks, firsts = _blocks(name)
    wanted = f"\n{key}\t".encode(errors="replace")
    found = blocks[bisect_right(firsts, wanted) - 1].partition(wanted)[2]
    return found.partition(b"\n")[0].decode().rstrip()
