"""Which turns are captured, and which request each reply belongs to."""

from collections.abc import Iterator, Sequence
from itertools import chain, count

from msgspec.structs import replace

from dsh_memory.base.clock import seconds_between
from dsh_memory.base.limits import MESSAGE_SUMMARY_CHARS, REPLY_JOIN_S
from dsh_memory.changes.activity import Progress
from dsh_memory.changes.drafting import own_words
from dsh_memory.changes.episodes import NOTHING_TO_KEEP, ErasedTurnError, add_episode, episode_of, join_reply
from dsh_memory.changes.forgetting import MUTED, is_kept_from_backfill
from dsh_memory.changes.reports import note_health
from dsh_memory.changes.transaction import Transaction
from dsh_memory.changes.turns import left_by, link_turn
from dsh_memory.model.commands import Capture, DshEvents
from dsh_memory.model.ledger import Conversation
from dsh_memory.model.memory import Memory, Source, split_episode
from dsh_memory.model.turn import Turn, prompt_turn_id, turn_key
from dsh_memory.sources.dsh_events import turns_from_events
from dsh_memory.text.correction import asks_to_forget
from dsh_memory.text.injected import strip_injected
from dsh_memory.text.intent import (
    is_acknowledgement,
    is_continuation,
    is_refusal,
    is_slash_command,
    is_yes,
    promises_answer,
)
from dsh_memory.text.salience import has_detail, share_a_subject
from dsh_memory.text.statement import is_question

SEEN = "seen"
# A reply to no request that is shorter than this, and has no detail in it, is small talk.
_SMALL_TALK_CHARS = 200
_READ_TOGETHER = 50


def capture_events(tx: Transaction, command: DshEvents) -> None:
    capture(tx, Capture(tuple(turns_from_events(command.header, command.events))))


def capture(tx: Transaction, command: Capture) -> None:
    progress = Progress(tx)
    for turn in _read_ahead(tx, command.turns):
        if not command.backfill:
            note_health(tx, turn.agent, last_capture_at=tx.now)
        conversation = tx.pool.conversations.get(turn.session) or Conversation(turn.session)
        key = _key(tx, turn, conversation)
        if why := _reason_to_skip(tx, turn, conversation, key, command.backfill):
            tx.skip(why)
            if tx.pool.marks.get(key) == MUTED and not command.dry_run:
                muted = replace(conversation, last_turn=key, awaits_reply=False)
                tx.set("conversations", turn.session, muted)
        elif command.dry_run:
            tx.counts["new turns"] += 1
        else:
            tx.set("marks", key, SEEN)
            conversation = _TurnCapture(tx, progress, turn, key, conversation).store()
            tx.set("conversations", turn.session, replace(conversation, at=turn.at))
    progress.write()


def _key(tx: Transaction, turn: Turn, conversation: Conversation) -> str:
    if turn.id:
        return turn_key(turn.session, turn.id)
    if turn.completes and conversation.last_turn:
        return conversation.last_turn
    keys = (turn_key(turn.session, prompt_turn_id(strip_injected(turn.prompt), repeat)) for repeat in count())
    return next(key for key in keys if key not in tx.pool.marks)


def _reason_to_skip(tx: Transaction, turn: Turn, conversation: Conversation, key: str, backfill: bool) -> str:
    mark = tx.pool.marks.get(key)
    reasons = {
        "memory is paused": tx.settings.paused,
        "capture is off": not tx.settings.capture and not backfill,
        "its workspace is off": tx.workspaces.of_folder(turn.cwd).off,
        "forgotten": conversation.forgotten or mark == MUTED,
        "a memory of its conversation was deleted": backfill and is_kept_from_backfill(tx, turn.session),
        "already captured": mark == SEEN and not turn.completes,
    }
    return next((why for why, applies in reasons.items() if applies), "")


def _read_ahead(tx: Transaction, turns: Sequence[Turn]) -> Iterator[Turn]:
    """The same turns. Those that come drafted are searched and counted a few dozen at a time."""
    if not any(turn.episode for turn in turns):
        yield from turns
        return
    # The last group is empty, so that no text stays behind.
    for start in range(0, len(turns) + _READ_TOGETHER, _READ_TOGETHER):
        group = turns[start : start + _READ_TOGETHER]
        texts = [
            (turn.episode.text, strip_injected(turn.prompt), strip_injected(turn.reply))
            for turn in group
            if turn.episode
        ]
        clean = tx.pool.masker.expect(chain.from_iterable(texts))
        tx.expect([each[0] for each in texts if clean >= set(each)])
        yield from group


class _TurnCapture:
    def __init__(
        self, tx: Transaction, progress: Progress, turn: Turn, key: str, before: Conversation
    ) -> None:
        self._tx = tx
        self._progress = progress
        self._turn = turn
        self._source = Source(turn.session, turn.cwd, turn.agent, key)
        self._before = before
        # In this order: the reply may repeat a password that only the prompt names as one.
        self._prompt = own_words(turn.prompt, tx.pool.masker.mask)
        self._reply = own_words(turn.reply, tx.pool.masker.mask)

    def store(self) -> Conversation:
        """Returns the conversation as it stands after the turn."""
        turn, key, before = self._turn, self._source.turn, self._before
        prompt = self._prompt
        after = replace(before, last_turn=key, last_prompt_at=turn.at, awaits_reply=not self._reply)
        try:
            if not prompt and turn.unfinished:  # The agent prompted itself.
                return replace(before, last_turn=key)
            if not prompt:
                self._store_late_reply()
                return replace(
                    before, awaits_reply=before.awaits_reply and not (self._reply or turn.completes)
                )
            if is_slash_command(prompt):
                return self._mute(after, NOTHING_TO_KEEP)
            if asks_to_forget(prompt):
                return self._mute(replace(after, request_turn=key), NOTHING_TO_KEEP)
            if is_acknowledgement(prompt) or is_refusal(prompt):
                goes_on = is_continuation(prompt)
                self._store_next_reply(goes_on)
                return replace(after, awaits_reply=goes_on and after.awaits_reply)
            add_episode(self._tx, self._source, turn.at, prompt, self._reply_to(prompt), turn.episode)
        except ErasedTurnError:
            return self._mute(replace(after, request_turn=key), "erased")
        self._progress.note(self._source, prompt, turn)
        return replace(after, request_turn=key)

    def _mute(self, after: Conversation, why: str) -> Conversation:
        self._tx.set("marks", self._source.turn, MUTED)
        self._tx.skip(why)
        return replace(after, awaits_reply=False)

    def _reply_to(self, prompt: str) -> str:
        """Nothing for a bare acknowledgement, but "Yes." does answer a question."""
        is_bare = is_acknowledgement(self._reply) and not (is_yes(self._reply) and is_question(prompt))
        return "" if is_bare else self._reply

    def _store_late_reply(self) -> None:
        """No person began this turn: it is a hook's second half, or it brings a subagent's result."""
        before = self._before
        if self._tx.pool.marks.get(before.last_turn) == MUTED:
            self._tx.skip("forgotten")
        elif self._turn.completes and before.last_turn == before.request_turn:
            self._add_to_request(in_time=True, expected=before.awaits_reply)
        else:
            after_going_on = self._turn.completes and before.awaits_reply
            self._add_to_request(
                in_time=self._is_in_time(), expected=before.awaits_reply, must_fit=after_going_on
            )

    def _store_next_reply(self, goes_on: bool) -> None:
        """The person said only "go on", "thanks" or "no"."""
        if goes_on and not self._before.request_turn:
            self._progress.note_on_latest(self._turn)
        self._add_to_request(in_time=self._is_in_time(), expected=goes_on, must_fit=True)

    def _is_in_time(self) -> bool:
        since = self._before.last_prompt_at
        return bool(since) and seconds_between(since, self._turn.at) <= REPLY_JOIN_S

    def _add_to_request(self, *, in_time: bool, expected: bool, must_fit: bool = False) -> None:
        """Join the reply to the last real request if it belongs there, or else keep it by itself.

        With `must_fit` it never crowds out an earlier reply, so ten rounds of "go on" lose nothing.
        """
        tx, key = self._tx, self._before.request_turn
        asked = episode_of(tx, key) if key else None
        if tx.pool.marks.get(key) == MUTED or (asked and asked.state == "trashed"):
            tx.skip("forgotten")
            return
        prompt, earlier = split_episode(asked.text) if asked else ("", "")
        reply = self._reply_to(prompt)
        belongs = expected or promises_answer(earlier) or share_a_subject(f"{prompt}\n{earlier}", reply)
        # The conversation may have moved into a private folder, or out of one.
        place = tx.workspaces.of_folder(self._turn.cwd)
        has_moved = bool(key) and any(tx.workspaces.of_memory(each) != place for each in left_by(tx, key))
        if key and belongs and not has_moved:
            self._progress.note(replace(self._source, turn=key), prompt, self._turn)
        fits = not (must_fit and earlier) or len(earlier) + len(reply) < MESSAGE_SUMMARY_CHARS
        if reply and asked and asked.state == "live" and belongs and in_time and fits and not has_moved:
            self._join(asked, reply)
        elif reply and (belongs or self._turn.tools or len(reply) > _SMALL_TALK_CHARS or has_detail(reply)):
            self._keep_alone(reply, asked)
        else:
            tx.skip(NOTHING_TO_KEEP)

    def _join(self, asked: Memory, reply: str) -> None:
        key = self._before.request_turn
        if asked.source.turn == key:
            joined = join_reply(self._tx, asked, reply)
        else:  # The prompt merged into another turn's record, which must stay as it is.
            source = replace(self._source, turn=key)
            joined = add_episode(self._tx, source, self._turn.at, split_episode(asked.text)[0], reply)
        if joined:
            link_turn(self._tx, self._source.turn, joined)

    def _keep_alone(self, reply: str, asked: Memory | None) -> None:
        kept = add_episode(self._tx, self._source, self._turn.at, "", reply)
        if kept and asked and asked.blocked and kept.source == self._source:
            self._tx.put(replace(kept, blocked=True, withdrawn_with=asked.id))
