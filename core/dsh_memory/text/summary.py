"""Extractive summaries: one line, made of the message's own sentences in their own order."""

from itertools import zip_longest

from dsh_memory.base.limits import EPISODE_CHARS, MESSAGE_SUMMARY_CHARS
from dsh_memory.model.memory import ASSISTANT_LABEL, USER_LABEL
from dsh_memory.text.clipping import ELLIPSIS, clip
from dsh_memory.text.intent import is_acknowledgement
from dsh_memory.text.passages import Passage, join_passages, read_passages
from dsh_memory.text.salience import asked_share, asked_terms, is_pleasantry, weigh

_EPISODE_ROOM = EPISODE_CHARS - len(f"{USER_LABEL}\n{ASSISTANT_LABEL}")
_SEPARATOR_CHARS = 2
_MAX_LEAD_IN_CHARS = 140
_LENGTH_ALLOWANCE = 250


def summarize(text: str, limit: int) -> str:
    """At most `limit` characters. A summary that already fits is returned as it is."""
    return _condense(_without_settings(text), limit)


def summarize_episode(prompt: str, reply: str) -> str:
    """The labelled text of a turn. When both halves are long, the prompt gives way."""
    question = summarize(prompt, MESSAGE_SUMMARY_CHARS)
    answer = _summarize_reply(reply, question) if reply else ""
    room = min(MESSAGE_SUMMARY_CHARS, _EPISODE_ROOM - len(answer))
    if answer and max(len(prompt), len(question)) > room:
        # What the assistant took up is what mattered in the prompt.
        question = _condense(_without_settings(prompt), room, answer)
    halves = ((USER_LABEL, question), (ASSISTANT_LABEL, answer))
    return "\n".join(label + half for label, half in halves if half)


def first_sentence(text: str, limit: int) -> str:
    """The first sentence that says something: not a greeting, a heading or pasted code."""
    passages = read_passages(text)
    sentences = (passage for passage in passages if passage.role in ("prose", "point"))
    first = next((passage for passage in sentences if not is_acknowledgement(passage.text)), None)
    if first is None:
        return clip(passages[0].text, limit) if passages else ""
    return clip(join_passages([first]), limit)


def _without_settings(text: str) -> list[Passage]:
    return [passage for passage in read_passages(text) if passage.role != "setting"]


def _summarize_reply(reply: str, question: str) -> str:
    passages = read_passages(reply)
    useful = [
        passage
        for passage in passages
        if (
            asked_share(passage.text.lower(), asked_terms(question)) > 0
            if passage.role == "setting"
            else not is_pleasantry(passage)
        )
    ]
    return _condense(useful or passages, MESSAGE_SUMMARY_CHARS, question)


def _condense(passages: list[Passage], limit: int, other_half: str = "") -> str:
    if (
        sum(len(passage.text) for passage in passages) <= limit
        and len(whole := join_passages(passages)) <= limit
    ):
        return whole
    weights = weigh(passages, asked_terms(other_half))
    # Length counts against a passage, but less than in proportion: conclusions tend to be long.
    ranked = sorted(
        ((weight, passage) for weight, passage in zip(weights, passages, strict=True) if weight),
        key=lambda pair: -pair[0] / (len(pair[1].text) + _LENGTH_ALLOWANCE),
    )
    chosen = _choose([passage for _, passage in ranked] or passages, limit)
    kept = [(passage, after in chosen) for passage, after in zip_longest(passages, passages[1:])]
    return clip(
        join_passages([_cut_off(passage, followed) for passage, followed in kept if passage in chosen]),
        limit,
    )


def _choose(ranked: list[Passage], limit: int) -> set[Passage]:
    """The best passages that fit, each with its lead-in."""
    chosen: set[Passage] = set()
    said: set[str] = set()
    room = limit + _SEPARATOR_CHARS
    for passage in ranked:
        if passage.text in said or passage in chosen:
            continue
        group = [passage]
        while (
            (lead_in := group[-1].lead_in)
            and lead_in not in chosen
            and len(lead_in.text) <= _MAX_LEAD_IN_CHARS
        ):
            group.append(lead_in)
        cost = sum(len(member.text) + _SEPARATOR_CHARS for member in group)
        if cost <= room:
            room -= cost
            chosen.update(group)
            said.add(passage.text)
    return chosen or set(ranked[:1])


def _cut_off(passage: Passage, followed: bool) -> Passage:
    """Mark a sentence whose rest was left out."""
    if not passage.cut or followed:
        return passage
    return Passage(passage.text.rstrip(" ,，、") + ELLIPSIS)
