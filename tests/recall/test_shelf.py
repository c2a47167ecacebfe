import random

from dsh_memory.model.memory import Memory
from dsh_memory.recall.shelf import Shelf


def test_a_shelf_filled_at_once_is_the_one_filled_memory_by_memory():
    chance = random.Random(0)
    memories = [
        Memory(
            f"{chance.getrandbits(64):016x}",
            "text",
            category=chance.choice(("fact", "plan")),
            project_key=chance.choice("ab"),
            pinned=chance.random() < 0.2,
            updated_at=f"2026-01-0{chance.randint(1, 4)}",
        )
        for _ in range(200)
    ]
    at_once, one_by_one = Shelf(memories), Shelf()
    for memory in memories:
        one_by_one.put(memory)
    for memory in memories[::3]:
        at_once.remove(memory.id)
        one_by_one.remove(memory.id)
    for group in ("fact", "plan", "pinned"):
        assert at_once.rows(group) == one_by_one.rows(group) != {}
