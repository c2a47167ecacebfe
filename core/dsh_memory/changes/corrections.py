"""A prompt that rejects the reply just before it, or puts it in doubt."""

from msgspec.structs import replace

from dsh_memory.changes.admit import admit
from dsh_memory.changes.superseding import are_peers, in_conflict, retire_copies, supersede
from dsh_memory.changes.transaction import Transaction
from dsh_memory.changes.turns import left_by, recently_seen
from dsh_memory.changes.wording import reworded
from dsh_memory.model.memory import Memory, split_episode, text_hash
from dsh_memory.text.clipping import clip
from dsh_memory.text.correction import corrects_reply, doubts_turn, offers_other_value
from dsh_memory.text.relation import STATEMENT_CHARS, Relation, relate
from dsh_memory.text.restating import content_of, restates
from dsh_memory.text.statement import clauses_of, first_clause
from dsh_memory.text.summary import summarize_episode

CORRECTED_BY = "→"
# The marks of turns whose reply only repeated memories, and so left no record. They hold those ids.
ECHOED = "echoed:"
_QUESTION_CHARS = 120
_CLAIM_CLAUSES = 2


def admit_if_correction(tx: Transaction, draft: Memory, earlier_turn: str) -> Memory | None:
    prompt = split_episode(draft.text)[0]
    left = [memory for memory in left_by(tx, earlier_turn) if memory.state == "live"]
    episodes = [memory for memory in left if memory.has_reply][:1]
    asked, reply = split_episode(episodes[0].text) if episodes else ("", "")
    echoed = episodes[0].echo_of if episodes else tx.pool.marks.get(ECHOED + earlier_turn, "").split()
    sources = [m for m in map(tx.pool.memories.get, echoed) if m and m.state == "live"]
    claim = reply or " ".join(split_episode(m.text)[1] or m.text for m in sources)
    is_certain = corrects_reply(prompt, claim)
    if not (is_certain or doubts_turn(prompt, asked or "?", claim)):
        return None
    if not sources and _means_another_memory(tx, draft, claim):
        return None
    saved = [m for m in left if episodes and m.kind == "note" and restates(episodes[0].text, m.text)]
    return _admit_correction(tx, draft, [*episodes, *sources, *saved], is_certain)


def with_text(draft: Memory, prompt: str, reply: str) -> Memory:
    text = summarize_episode(prompt, reply)
    draft = replace(reworded(draft, text), hash=text_hash(text), language="")
    return draft if reply else replace(draft, kind="dialogue", role="user", has_reply=False)


def _means_another_memory(tx: Transaction, draft: Memory, claim: str) -> bool:
    """It changes something that was injected, and the reply did not give the value that it replaces."""
    prompt = split_episode(draft.text)[0]
    changed = [
        memory
        for memory in recently_seen(tx, draft.source.session_id)
        if relate(memory.text, prompt) in (Relation.CHANGED, Relation.UNCLEAR)
    ]
    claimed = set(content_of(claim))
    return bool(changed) and not any(
        claimed.intersection(content_of(first_clause(split_episode(memory.text)[0])))
        - set(content_of(prompt))
        for memory in changed
    )


def _admit_correction(tx: Transaction, draft: Memory, rejected: list[Memory], is_certain: bool) -> Memory:
    """On its own "不对，是 5433" would never be found, so it is stored behind what it answers."""
    prompt, reply = split_episode(draft.text)
    asked, answered = split_episode(rejected[0].text)
    # The conversation may have moved to another folder, and what is private must stay behind.
    place = tx.workspaces.of_memory(rejected[0])
    if not (rejected[0].blocked or place.off) and place.private <= tx.workspaces.of_memory(draft).private:
        draft = with_text(draft, f"{clip(asked or answered, _QUESTION_CHARS)} {CORRECTED_BY} {prompt}", reply)
    correction = admit(tx, draft)
    for memory in [tx.get(each.id) for each in rejected if each.id != correction.id]:
        if memory.state != "live":
            continue
        is_own_turn = memory.has_reply and memory.source.session_id == draft.source.session_id
        # A reply that says several things keeps the others, and goes out only with the correction.
        is_one_claim = len(clauses_of(split_episode(memory.text)[1])) <= _CLAIM_CLAUSES
        is_replaced = len(memory.text) <= STATEMENT_CHARS and (
            offers_other_value(prompt, memory.text) or relate(memory.text, prompt) is Relation.CHANGED
        )
        is_wrong = is_one_claim if is_own_turn else is_replaced and are_peers(tx, memory, correction)
        if is_certain and is_wrong:
            correction = retire_copies(tx, memory, supersede(tx, memory, correction, "corrected"))
        elif are_peers(tx, memory, correction) or (
            not memory.project_key and not tx.workspaces.of_memory(correction).private
        ):
            correction = in_conflict(tx, correction, memory)
    return tx.put(correction)
