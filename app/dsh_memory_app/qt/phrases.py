"""The engine's own English phrases, in the person's language. An unknown one stays as it is."""

import re
from functools import cache
from pathlib import Path
from xml.etree import ElementTree

from PySide6.QtCore import QCoreApplication, QLocale

import dsh_memory_resources

TRANSLATIONS = Path(dsh_memory_resources.__file__).parent / "translations"
CONTEXT = "Engine"


def explain(text: str) -> str:
    """A phrase's {} stands for a part that varies, which may be a phrase itself, or a list of them."""
    for phrase, fixed in _phrases(QLocale().name()):
        if all(each in text for each in fixed) and (
            found := re.fullmatch("(.*?)".join(map(re.escape, fixed)), text, re.DOTALL)
        ):
            return QCoreApplication.translate(CONTEXT, phrase).format(*map(_explain_part, found.groups()))
    return text


def _explain_part(part: str) -> str:
    """A single word is a name or the person's own, even where a phrase is spelt like it."""
    if " " in part and (whole := explain(part)) != part:
        return whole
    return "".join(
        explain(each) if " " in each and each != part else each for each in re.split("([,;] )", part)
    )


@cache
def _phrases(locale: str) -> list[tuple[str, list[str]]]:
    """Each with its fixed pieces, the most specific first. A compiled translation cannot be listed."""
    path = TRANSLATIONS / f"{locale}.ts"
    sources = ElementTree.parse(path).iterfind(f"context[name='{CONTEXT}']//source") if path.exists() else ()
    phrases = sorted((source.text or "" for source in sources), key=len, reverse=True)
    return [(phrase, phrase.split("{}")) for phrase in phrases]
