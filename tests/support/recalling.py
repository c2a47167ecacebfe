"""An index to ask, without an engine around it."""

from datetime import UTC, datetime, timedelta

from dsh_memory.base.clock import stamp
from dsh_memory.index.index import Index
from dsh_memory.model.memory import Memory
from dsh_memory.model.settings import Settings
from dsh_memory.recall.question import Question
from dsh_memory.recall.recall import recall, search
from dsh_memory.text.describe import describe
from tests.benchmarks.corpus import texts

NOW = datetime(2026, 6, 1, 12, tzinfo=UTC)


class Remembered:
    """A pool of unrelated memories, to which a test adds its own, each later than the last."""

    def __init__(self, others=40):
        self.index = Index()
        for number, text in enumerate(texts(others)):
            self.add(f"other-{number}", text)

    def add(self, memory_id, text, *, project="", days_old=0, **fields):
        at = stamp(NOW - timedelta(days=days_old, hours=1) + timedelta(seconds=len(self.index)))
        fields = {
            "project": project,
            "project_key": project,
            "language": describe(text, (), "note").language,
        } | fields
        self.index.put(Memory(memory_id, text, created_at=at, updated_at=at, **fields))

    def recall(self, prompt, settings=None, **asked):
        return recall(self.index, Question(prompt, NOW, **{"accept": bool} | asked), settings or Settings())

    def injected(self, prompt, settings=None, **asked):
        return list(self.recall(prompt, settings, **asked).injected)

    def ranked(self, prompt, settings=None, **asked):
        return [candidate.memory.id for candidate in self.recall(prompt, settings, **asked).candidates]

    def search(self, query, limit=5, **asked):
        found = search(self.index, Question(query, NOW, **{"accept": bool} | asked), Settings(), limit)
        return [candidate.memory.id for candidate in found]
