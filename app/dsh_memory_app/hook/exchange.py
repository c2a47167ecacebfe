"""What one hook event asks of the engine and tells it."""

import time
from contextlib import suppress
from functools import partial
from typing import Any

from dsh_memory.base.clock import stamp, utc_now
from dsh_memory.base.errors import PoolError
from dsh_memory.base.limits import MAX_MESSAGE_CHARS, RECALL_WAIT_S, STARTING_RECALL_WAIT_S
from dsh_memory.text.clipping import head_and_tail
from dsh_memory.wire.client import Client
from dsh_memory.wire.gate import may_record
from dsh_memory.wire.writer import is_listening
lazy from dsh_memory_app.hook.transcript import last_turns_work


class Exchange:
    """`context` is for the model. Commands wait for `post_all`, so that only what was printed is reported."""

    def __init__(self, client: Client, agent: str) -> None:
        self.context: list[str] = []
        self._client = client
        self._caller = {"agent": agent or "claude-code", "session": "", "cwd": ""}
        self._agent_is_known = bool(agent)
        self._commands: list[dict[str, Any]] = []
        self._deadline = 0.0

    def handle(self, event: dict[str, Any], wait_s: float) -> None:
        self._caller.update(session=_text(event, "session_id"), cwd=_text(event, "cwd"))
        if not self._agent_is_known and "turn_id" in event:
            self._caller["agent"] = "codex"
        if event.get("agent_id"):
            return  # a subagent
        match event["hook_event_name"]:
            case "SessionStart":
                self._set_deadline(wait_s)
                self._start(reset=event.get("source") in ("compact", "clear"))
            case "UserPromptSubmit":
                self._set_deadline(wait_s)
                self._answer(_text(event, "prompt"))
            case "Stop":
                self._finish(event)

    def note_problem(self, error: Exception) -> None:
        # Another exception's message could quote the prompt.
        message = (
            str(error) if isinstance(error, PoolError) else f"The hook failed with {type(error).__name__}."
        )
        self._commands.append({"op": "problem", "agent": self._caller["agent"], "message": message})

    def post_all(self) -> None:
        if may_record(self._client.paths, self._caller["cwd"]):
            for command in self._commands:
                with suppress(PoolError):  # when no engine starts, the rest must still be queued
                    # A power cut may cost a report, but not what was said.
                    self._client.post(command, durable=command["op"] == "capture")

    def _set_deadline(self, wait_s: float) -> None:
        usual_s = RECALL_WAIT_S if self._engine_is_warm() else STARTING_RECALL_WAIT_S
        self._deadline = time.monotonic() + (wait_s or usual_s)

    def _engine_is_warm(self) -> bool:
        paths = self._client.paths
        try:
            # The socket opens before the pool has loaded, and the writer announces itself as it opens.
            age_s = time.time() - paths.writer.stat().st_mtime
        except OSError:
            return False
        return age_s > STARTING_RECALL_WAIT_S and is_listening(paths)

    def _ask(self, method: str, **params: object) -> Any:
        where = {"session": self._caller["session"], "cwd": self._caller["cwd"]}
        left_s = max(0, round(self._deadline - time.monotonic(), 2))
        # Recall is the last question, and the cipher takes about as long to load as it does to answer.
        meanwhile = partial(__import__, "dsh_memory.wire.inbox") if method == "recall" else None
        return self._client.call(method, where | params, left_s, meanwhile=meanwhile)

    def _start(self, *, reset: bool) -> None:
        if reset:  # reported even if no index follows
            self._commands.append({"op": "injected", "caller": self._caller, "reset": True})
        if reset or not self._ask("conversation")["hasIndex"]:
            self._inject(self._ask("opening"), form="index")

    def _answer(self, prompt: str) -> None:
        try:
            conversation = self._ask("conversation")
            seen = conversation["seen"]
            if not conversation["hasIndex"]:
                seen += self._inject(self._ask("opening"), form="index")
            recalled = self._ask("recall", prompt=prompt, seen=seen)
            reasons = {
                candidate["id"]: "; ".join(candidate["reasons"]) for candidate in recalled["candidates"]
            }
            self._inject(
                recalled, query=prompt, reasons=[reasons.get(one, "") for one in recalled["injected"]]
            )
        finally:
            self._capture(prompt=prompt, unfinished=True)

    def _finish(self, event: dict[str, Any]) -> None:
        # A turn that another hook kept going has reported its tools already.
        work = last_turns_work("" if event.get("stop_hook_active") else _text(event, "transcript_path"))
        self._capture(reply=_text(event, "last_assistant_message"), completes=True, **work)

    def _inject(self, answer: dict[str, Any], **report: object) -> list[str]:
        ids: list[str] = answer["injected"]
        if message := answer["message"]:
            self.context.append(message)
            self._commands.append(
                {"op": "injected", "caller": self._caller, "ids": ids, "chars": len(message), **report}
            )
        return ids

    def _capture(self, **half: object) -> None:
        self._commands.append({"op": "capture", "turns": [{**self._caller, "at": stamp(utc_now()), **half}]})


def _text(event: dict[str, Any], name: str) -> str:
    text = event.get(name)
    return head_and_tail(text, MAX_MESSAGE_CHARS) if isinstance(text, str) else ""
