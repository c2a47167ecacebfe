"""The work on a record or a turn that needs no pool, so that a helper can do it ahead of the engine.

A helper masks nothing. The engine does, and uses what was made ahead only where that changed nothing.
"""

from msgspec.structs import replace

from dsh_memory.changes.drafting import new_draft, own_words, words_key
from dsh_memory.changes.wording import descriptions_of, with_description
from dsh_memory.model.commands import Admit, Capture


def prepared_batch(batch: Admit | Capture) -> Admit | Capture:
    """The engine stores the same whether or not this was called."""
    if isinstance(batch, Admit):
        return replace(batch, descriptions=tuple(descriptions_of(batch.records)))
    words = [
        (own_words(turn.prompt, masking=str), own_words(turn.reply, masking=str)) for turn in batch.turns
    ]
    drafts = [replace(new_draft(*each), id=words_key(*each)) for each in words]
    episodes = map(with_description, drafts, descriptions_of(drafts), strict=True)
    turns = (replace(turn, episode=episode) for turn, episode in zip(batch.turns, episodes, strict=True))
    return replace(batch, turns=tuple(turns))
