"""The pool's names, numbers and times in the person's language."""

import re
from datetime import datetime

from PySide6.QtCore import QCoreApplication, QDate, QLocale

from dsh_memory.model.category import Category
from dsh_memory.model.memory import Memory, split_episode

translate = QCoreApplication.translate
_AGENTS = {"dsh": "DeepSeek Harness", "claude-code": "Claude Code", "codex": "Codex", "mcp": "MCP"}
_HEADINGS = re.compile(r"(?:#{1,6} .*\n)+")


def category_name(category: Category) -> str:
    return {
        "preference": translate("Category", "Preference"),
        "decision": translate("Category", "Decision"),
        "project": translate("Category", "Project"),
        "environment": translate("Category", "Environment"),
        "fact": translate("Category", "Fact"),
        "plan": translate("Category", "Plan"),
        "person": translate("Category", "Person"),
        "progress": translate("Category", "Progress"),
        "conversation": translate("Category", "Conversation"),
        "uncategorized": translate("Category", "Uncategorized"),
    }[category]


def kind_name(memory: Memory) -> str:
    return {
        "note": translate("Words", "Saved note"),
        "dialogue": translate("Words", "Message"),
        "episode": translate("Words", "Exchange"),
        "activity": translate("Words", "Activity"),
        "block": translate("Words", "Daily note"),
    }[memory.kind]


def category_origin(memory: Memory) -> str:
    """How sure the category is, and who chose it."""
    source = {
        "user": translate("Words", "set by you"),
        "model": translate("Words", "set by the model"),
        "tag": translate("Words", "from a tag"),
        "keyword": translate("Words", "from keywords"),
    }.get(memory.category_source, translate("Words", "by default"))
    sentence = translate("Words", "Confidence {confidence}, {source}")
    return sentence.format(confidence=f"{memory.category_confidence:.0%}", source=source)


def condition(memory: Memory) -> str:
    """Why it is not recalled, in a word or two. Empty for an ordinary memory."""
    if memory.state == "superseded":
        return translate("Words", "Superseded")
    if memory.state == "trashed":
        return {
            "evicted": translate("Words", "Evicted"),
            "cleared": translate("Words", "Cleared"),
        }.get(memory.state_reason, translate("Words", "Deleted"))
    if memory.blocked:
        return translate("Words", "Blocked")
    if memory.suppressed:
        return translate("Words", "Suppressed")
    return translate("Words", "Done") if memory.done else ""


def agent_name(agent: str) -> str:
    own = {"cli": translate("Words", "Command line"), "window": translate("Words", "This window")}
    return (_AGENTS | own).get(agent, agent)


def number(value: int) -> str:
    return f"{value:,}"


def memory_count(count: int) -> str:
    if count == 1:
        return translate("Words", "1 memory")
    return translate("Words", "{count} memories").format(count=number(count))


def recall_count(count: int) -> str:
    if count == 1:
        return translate("Words", "1 recall")
    return translate("Words", "{count} recalls").format(count=number(count))


def short_time(stamped: str) -> str:
    """The time for today, the day for this year, else the date."""
    if not stamped:
        return translate("Words", "Never")
    moment = datetime.fromisoformat(stamped).astimezone()
    day, today = QDate(moment.year, moment.month, moment.day), QDate.currentDate()
    if day == today:
        return translate("Words", "Today {time}").format(time=f"{moment:%H:%M}")
    if day == today.addDays(-1):
        return translate("Words", "Yesterday {time}").format(time=f"{moment:%H:%M}")
    this_year = day.year() == today.year()
    return QLocale().toString(
        day, translate("Words", "MMM d") if this_year else translate("Words", "MMM d, yyyy")
    )


def full_time(stamped: str) -> str:
    if not stamped:
        return translate("Words", "Never")
    return f"{datetime.fromisoformat(stamped).astimezone():%Y-%m-%d %H:%M}"


def halves(memory: Memory) -> tuple[str, str]:
    """A prompt and its reply, or a daily note's breadcrumb and its body. Either may be empty."""
    if memory.kind == "block" and (headings := _HEADINGS.match(memory.text)):
        return memory.topic, memory.text[headings.end() :].strip()
    return (memory.text, "") if memory.kind in ("note", "block") else split_episode(memory.text)


def gist(memory: Memory, limit: int = 200) -> str:
    text = " → ".join(filter(None, halves(memory)))
    return one_line(text, limit) + "…" * (len(text) > limit)


def one_line(text: str, limit: int = 200) -> str:
    return " ".join(text[:limit].split())
