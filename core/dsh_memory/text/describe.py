"""Deriving a memory's topic, names, language, tags and category from its text."""

from collections.abc import Sequence
from typing import NamedTuple

from dsh_memory.model.category import category_named
from dsh_memory.model.description import Description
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

_LETTERS = {"ja": "\u3041-\u30fa", "ko": "\uac00-\ud7a3", "ru": "\u0410-\u044f"}
_OTHER_SCRIPTS = [(language, lazy_pattern(f"[{letters}]")) for language, letters in _LETTERS.items()]
_ANY_OTHER_SCRIPT = lazy_pattern(f"[{''.join(_LETTERS.values())}]")
_CHINESE_RUN = lazy_pattern(f"[{HAN}]+")
# Three words in a row are English. One or two are a term inside Chinese.
_ENGLISH_RUN = lazy_pattern(r" [a-z]+(?: [a-z]+){2,}")
_CODE = lazy_pattern("`[^`]*`")
_LATIN_WORD = lazy_pattern("[A-Za-z]{2}")
_ACTIVITY = Classification("progress", 1.0, {"progress": 1.0}, (), "keyword")


class Subject(NamedTuple):
    text: str
    tags: Sequence[str] = ()
    kind: str = "note"


def describe(text: str, tags: Sequence[str] = (), kind: str = "note") -> Description:
    """Given tags are kept as they are. With none, the text's key phrases become its tags."""
    return describe_all([Subject(text, tags, kind)])[0]


def describe_all(subjects: Sequence[Subject]) -> list[Description]:
    """Each step goes through all the texts while its tables are in the CPU's cache, which saves a third."""
    readings = [_read(subject) for subject in subjects]
    phrases = [
        key_phrases(each.request, each.body) or key_phrases(each.reply, each.body) for each in readings
    ]
    entities = [find_entities(each.body) for each in readings]
    classes = [_classified(each) for each in readings]
    return list(map(_description, readings, phrases, entities, classes, strict=True))


class _Reading(NamedTuple):
    subject: Subject
    prompt: str
    reply: str
    request: str  # the part of the prompt that names the topic
    body: str


def _read(subject: Subject) -> _Reading:
    prompt, reply = split_episode(subject.text[:_CHARS_READ])
    # An activity's request is followed by its tools, which say nothing of the topic.
    request = prompt.partition(ACTIVITY_SEPARATOR)[0] if subject.kind == "activity" else prompt
    return _Reading(subject, prompt, reply, request, f"{prompt}\n{reply}")


def _classified(reading: _Reading) -> Classification:
    _, tags, kind = reading.subject
    if kind == "activity":
        return _ACTIVITY
    return classify(reading.prompt, reading.reply, tags, is_note=kind in ("note", "block"))


def _description(
    reading: _Reading, phrases: list[str], entities: list[str], classification: Classification
) -> Description:
    best = phrases[:DERIVED_TAGS]
    # A derived tag that names a category would later pass for the person's choice.
    derived = [phrase.lower() for phrase in best if not category_named(phrase)]
    start = reading.request or reading.reply
    return Description(
        topic_from(phrases) if phrases else clip(" ".join(start.split()), MAX_TOPIC_CHARS),
        (*entities, *filter(has_chinese, best))[:MAX_ENTITIES],
        language_of(reading.body),
        tuple(reading.subject.tags or dict.fromkeys(derived)),
        *classification,
    )


def names_files(activity: Memory) -> bool:
    """Its line is the request, then the tools, then the files that they touched."""
    return activity.text.count(ACTIVITY_SEPARATOR) > 1


def language_of(text: str) -> str:
    if not text.isascii():
        for language, script in _OTHER_SCRIPTS if _ANY_OTHER_SCRIPT.search(text) else ():
            if len(script.findall(text)) * 10 > len(text):
                return language
        if has_chinese(text):
            # A Chinese character says about as much as three letters.
            english = sum(map(len, _ENGLISH_RUN.findall(_CODE.sub("`", text)))) / 3
            if not english:
                return "zh"
            chinese = sum(map(len, _CHINESE_RUN.findall(text)))
            share = chinese / (chinese + english)
            return "zh" if share > 0.8 else "en" if share < 0.2 else "mixed"
    return "en" if _LATIN_WORD.search(text) else "unknown"
