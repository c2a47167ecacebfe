"""Finds what the engine may say to a person, which is English and knows nothing of Qt."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path

_FOLDERS = ("core/dsh_memory", "app/dsh_memory_app/agents")
# What these say goes to a model, a terminal or another program, and never to the window.
_UNSHOWN = re.compile(
    r"/(text|tools|evaluate)/|/(recall/(message|opening)|notes/(draft|writing)|service/(methods|server)"
    r"|agents/(doctor|uninstall))\.py"
)
_PROSE = re.compile(r"(?:[^\n\\<>#\[={]|\{})+")
_WORD = re.compile(r"(?<![^\s(])[A-Za-z][a-z']*(?![^\s,;:.)])")
_LEAST_WORDS = 3
# Too short to be told from names and keys, or put together from pieces.
_OTHER_PHRASES = (
    "injected",
    "words: {}",
    "spelling: {}",
    "synonyms: {}",
    "translations: {}",
    "related words: {}",
    "parts of words: {}",
    "this project",
    "pinned",
    "voted useful",
    "voted useless",
    "already captured",
    "erased",
    "deleted here",
    "forgotten",
    "unreadable log",
    "unreadable note",
    "not JSON",
    "damaged",
    "line {}",
    "its {} '{}' {}",
    "bad field",
    "no text",
    "too long",
    "unreadable date",
    "daily notes",
    "Paused.",
    "Imported {}.",
    "Removed {}.",
    "{}, {}, was skipped: {}.",
    "{} was not connected.",
    "{} is disconnected. Its memories stay in the pool.",
)


def engine_phrases(root: Path) -> list[str]:
    """Each with {} for a part that varies."""
    paths = [path for folder in _FOLDERS for path in (root / folder).rglob("*.py")]
    texts = {
        text.strip()
        for path in paths
        if not _UNSHOWN.search("/" + path.relative_to(root).as_posix())
        for text in _texts(ast.parse(path.read_text("utf-8")))
    }
    phrases = {text for text in texts if _PROSE.fullmatch(text) and len(_WORD.findall(text)) >= _LEAST_WORDS}
    return sorted({*phrases, *_OTHER_PHRASES})


def _texts(node: ast.AST) -> Iterator[str]:
    match node:
        case ast.Expr(value=ast.Constant()) | ast.Attribute(value=ast.Constant(), attr="split"):
            return  # a docstring, or a list of words
        case ast.Constant(value=str(text)):
            yield text
        case ast.JoinedStr(values=parts):
            yield "".join(str(part.value) if isinstance(part, ast.Constant) else "{}" for part in parts)
        case _:
            for child in ast.iter_child_nodes(node):
                yield from _texts(child)
