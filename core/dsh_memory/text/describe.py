"""Everything that is derived from a memory's text."""

from collections.abc import Sequence
from typing import NamedTuple

from dsh_memory.model.category import Category, category_named
from dsh_memory.model.memory import Memory, split_episode
from dsh_memory.text.classify import Classification, classify
from dsh_memory.text.clipping import clip
from dsh_memory.text.entities import MAX_ENTITIES, find_entities
from dsh_memory.text.patterns import lazy_pattern
from dsh_memory.text.sentences import HAN, has_chinese
from dsh_memory.text.topic import MAX_TOPIC_CHARS, key_phrases, topic_from

DERIVED_TAGS = 3
ACTIVITY_SEPARATOR = " · "
# A note may be 20,000 characters long, and its start says what it is.
_CHARS_READ = 1000

_OTHER_SCRIPTS = (
    ("ja", lazy_pattern("[\u3041-\u30fa]")),
    ("ko", lazy_pattern("[\uac00-\ud7a3]")),
    ("ru", lazy_pattern("[\u0410-\u044f]")),
)
_CHINESE_RUN = lazy_pattern(f"[{HAN}]+")
# Three words in a row are English. One or two are a term inside Chinese.
_ENGLISH_RUN = lazy_pattern(r" [a-z]+(?: [a-z]+){2,}")
_CODE = lazy_pattern("`[^`]*`")
_LATIN_WORD = lazy_pattern("[A-Za-z]{2}")
_ACTIVITY = Classification("progress", 1.0, {"progress": 1.0}, (), "keyword")


class Description(NamedTuple):
    topic: str
    entities: tuple[str, ...]
    language: str  # zh, en, mixed, ja, ko, ru or unknown
    tags: tuple[str, ...]
    category: Category
    confidence: float
    scores: dict[str, float]
    alternatives: tuple[Category, ...]
    source: str  # tag, keyword or fallback


def describe(text: str, tags: Sequence[str] = (), kind: str = "note") -> Description:
    """Given tags are kept as they are. With none, the text's key phrases become its tags."""
    prompt, reply = split_episode(text[:_CHARS_READ])
    body = f"{prompt}\n{reply}"
    # An activity's request is followed by its tools, which say nothing of the subject.
    subject = prompt.partition(ACTIVITY_SEPARATOR)[0] if kind == "activity" else prompt
    phrases = key_phrases(subject, body) or key_phrases(reply, body)
    entities = find_entities(body)
    if not body.isascii():
        entities += [phrase for phrase in phrases[:DERIVED_TAGS] if has_chinese(phrase)]
    # A derived tag that names a category would later pass for the person's choice.
    derived = [phrase.lower() for phrase in phrases[:DERIVED_TAGS] if not category_named(phrase)]
    return Description(
        topic_from(phrases) if phrases else clip(" ".join((subject or reply).split()), MAX_TOPIC_CHARS),
        tuple(entities[:MAX_ENTITIES]),
        language_of(body),
        tuple(tags or dict.fromkeys(derived)),
        *(
            _ACTIVITY
            if kind == "activity"
            else classify(prompt, reply, tags, is_note=kind in ("note", "block"))
        ),
    )


def names_files(activity: Memory) -> bool:
    """Its line is the request, then the tools, then the files that they touched."""
    return activity.text.count(ACTIVITY_SEPARATOR) > 1


def language_of(text: str) -> str:
    if not text.isascii():
        for language, script in _OTHER_SCRIPTS:
            if script.search(text) and len(script.findall(text)) * 10 > len(text):
                return language
        if chinese := sum(map(len, _CHINESE_RUN.findall(text))):
            # A Chinese character says about as much as three letters.
            english = sum(map(len, _ENGLISH_RUN.findall(_CODE.sub("`", text)))) / 3
            share = chinese / (chinese + english)
            return "zh" if share > 0.8 else "en" if share < 0.2 else "mixed"
    return "en" if _LATIN_WORD.search(text) else "unknown"
