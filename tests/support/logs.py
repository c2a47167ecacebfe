"""Builds conversation logs as dsh and Claude Code write them."""

import json
import uuid
from compression import zstd
from datetime import UTC, datetime

from dsh_memory.base.clock import stamp

START_MS = 1_780_000_000_000


def text_blocks(text):
    return [{"type": "text", "text": text}]


def json_line(value):
    return json.dumps(value, separators=(",", ":")).encode() + b"\n"


class DshLog:
    def __init__(self, session, cwd, *, version=4, at_ms=START_MS, **header):
        self.header = {"type": "session", "version": version, "id": session, "createdAt": at_ms}
        self.header |= {"cwd": str(cwd), "delegationDepth": 0, **header}
        self.events = []
        self.turns = 0

    def event(self, kind, data, **more):
        seq = len(self.events)
        time = self.header["createdAt"] + 1000 * seq
        self.events.append({"type": kind, "seq": seq, "time": time, "data": data, **more})
        return self

    def user(self, text, kind="user", **more):
        return self.event("user/message", {"content": text_blocks(text), "source": {"kind": kind}}, **more)

    def assistant(self, *blocks):
        return self.event("assistant/message", {"turn": self.turns, "message": {"content": list(blocks)}})

    def begin(self, prompt):
        self.turns += 1
        self.event("turn/start", {"turn": self.turns})
        if prompt:
            self.user(prompt)
        return self.user("Current runtime context.", "runtime-context")

    def call(self, tool, **arguments):
        self.assistant(*text_blocks("Let me look."), {"type": "tool-call", "name": tool})
        self.event("tool/call", {"turn": self.turns, "name": tool, "arguments": json.dumps(arguments)})
        return self.event("tool/result", {"message": {"content": text_blocks("tool output " * 100)}})

    def end(self, reply):
        if reply:
            self.assistant({"type": "reasoning", "text": "private thoughts"}, *text_blocks(reply))
        return self.event("turn/end", {"turn": self.turns, "reason": {"kind": "completed"}})

    def turn(self, prompt, reply):
        return self.begin(prompt).end(reply)

    def fork(self, session):
        version = self.header["version"]
        mark = {"isSeeded": True} if version else {"seedLength": len(self.events)}
        at_ms = self.header["createdAt"] + 60_000
        child = DshLog(session, self.header["cwd"], version=version, at_ms=at_ms, **mark)
        child.events, child.turns = list(self.events), self.turns
        return child.event("session/end-seed", {"inherited": True} if version else {})

    def write(self, home, *, compressed=True):
        version = self.header["version"]
        name = "session" + (f".v{version}" if version else "") + ".jsonl" + (".zstd" if compressed else "")
        path = home / "sessions" / "--workspace--" / self.header["id"] / name
        path.parent.mkdir(parents=True, exist_ok=True)
        lines = [json_line(value) for value in (self.header, *self.events)]
        frames = [lines[0], *(b"".join(lines[start : start + 8]) for start in range(1, len(lines), 8))]
        path.write_bytes(b"".join(map(zstd.compress, frames) if compressed else frames))
        return path


class ClaudeLog:
    def __init__(self, session, cwd, *, at_ms=START_MS):
        self.session, self.cwd, self.at_ms = session, str(cwd), at_ms
        self.entries = [{"type": "file-history-snapshot", "snapshot": {}}]

    def entry(self, kind, **fields):
        at = datetime.fromtimestamp(self.at_ms / 1000 + len(self.entries), UTC)
        common = {"uuid": str(uuid.uuid4()), "sessionId": self.session, "cwd": self.cwd, "isSidechain": False}
        self.entries.append({**common, "type": kind, "timestamp": stamp(at), **fields})
        return self

    def user(self, content, **fields):
        return self.entry("user", message={"role": "user", "content": content}, **fields)

    def assistant(self, *blocks, model="claude", **fields):
        message = {"id": f"msg_{len(self.entries)}", "model": model, "role": "assistant"}
        for block in blocks:
            self.entry("assistant", message={**message, "content": [block]}, **fields)
        return self

    def call(self, tool, **arguments):
        self.assistant(*text_blocks("Let me look."), {"type": "tool_use", "name": tool, "input": arguments})
        return self.user([{"type": "tool_result", "content": "tool output " * 100}])

    def reply(self, text):
        return self.assistant({"type": "thinking", "thinking": "private thoughts"}, *text_blocks(text))

    def turn(self, prompt, reply):
        return self.user(prompt).reply(reply)

    def write(self, user_home):
        path = user_home / ".claude" / "projects" / "-workspace" / f"{self.session}.jsonl"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(b"".join(map(json_line, self.entries)))
        return path
