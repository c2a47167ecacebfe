"""A scripted, loopback-only stand-in for a model's API.

dsh and Claude Code post to ``<base>/v1/messages``, Codex to ``<base>/v1/responses``,
and each reads a server-sent event stream back. Standard library only.

    with MockModel() as model:
        model.script(Reply(tool="memory", args={"query": "theme"}), "Dark theme.")
        ...  # run dsh with model.env(), then look at model.requests
"""

from __future__ import annotations

import json
import threading
import time
import uuid
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

# Put this in a --patch file (or $DSH_HOME/cordis.patch.yml). Without it dsh adds
# its session log and its plugin list to every model request.
QUIET_PATCH = """\
- id: session-log-deepseek
  disabled: true
- id: plugin-package-inventory-deepseek
  disabled: true
"""


@dataclass
class Reply:
    """One model response: optional reasoning, optional text, optional tool call."""

    text: str = ""
    tool: str | None = None
    args: dict = field(default_factory=dict)
    thinking: str = ""
    stop: str | None = None  # override the stop reason, e.g. "max_tokens"
    status: int = 200  # anything else answers with an API error
    input_tokens: int = 100
    delay: float = 0.0


@dataclass
class Request:
    """One recorded request."""

    path: str
    headers: dict
    raw: bytes
    body: dict

    @property
    def session_id(self) -> str | None:
        return self.headers.get("x-deepseek-harness-session-id")

    @property
    def purpose(self) -> str:
        """'turn', 'compaction' or 'title' (the only request that has no tools)."""
        if self.headers.get("x-deepseek-harness-compact"):
            return "compaction"
        return "turn" if self.body.get("tools") or "input" in self.body else "title"

    def texts(self, role: str = "user") -> list[str]:
        """Text blocks of one role, oldest first. dsh merges adjacent user messages."""
        return [b["text"] for b in self._blocks(role) if b["type"] == "text"]

    def tool_results(self) -> list[str]:
        results = [b for b in self._blocks("user") if b["type"] == "tool_result"]
        return ["".join(part.get("text", "") for part in b["content"]) for b in results]

    def extends(self, earlier: Request) -> bool:
        """True when this prompt only appends to the earlier one (prefix cache intact)."""
        return self._prompt().startswith(earlier._prompt())

    def _blocks(self, role: str) -> list[dict]:
        return [b for m in self.body["messages"] if m["role"] == role for b in m["content"]]

    def _prompt(self) -> str:
        parts = [self.body.get("system"), self.body.get("tools"), *self.body["messages"]]
        return "".join(json.dumps(part, ensure_ascii=False) + "\n" for part in parts)


class MockModel:
    """Answers turns from the script, in order, then with ``default``.

    ``responder(request)`` is asked first; it returns a Reply, a string or None.
    Use it when order is not fixed (subagents run beside their parent).
    """

    def __init__(self, default: str = "OK.", responder: Callable | None = None):
        self.default = default
        self.responder = responder
        self.requests: list[Request] = []
        self._script: deque[Reply | str] = deque()
        self._lock = threading.Lock()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.model = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def __enter__(self) -> MockModel:
        threading.Thread(target=self._server.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *exc) -> None:
        self._server.shutdown()
        self._server.server_close()

    def env(self) -> dict[str, str]:
        """Environment that points dsh at this mock and switches telemetry off."""
        return {
            "DEEPSEEK_BASE_URL": self.url,
            "DEEPSEEK_SEARCH_BASE_URL": self.url,
            "DEEPSEEK_WEB_API_BASE_URL": self.url,
            "DEEPSEEK_API_KEY": "mock-key",
            "DSH_TELEMETRY_DISABLED": "1",
            "NO_PROXY": "127.0.0.1",
        }

    def script(self, *replies: Reply | str) -> None:
        self._script.extend(replies)

    def turns(self, session_id: str | None = None) -> list[Request]:
        """Recorded agent requests (no titles or compactions), optionally of one session."""
        found = [r for r in self.requests if r.purpose == "turn"]
        return [r for r in found if session_id in (None, r.session_id)]

    def _answer(self, request: Request) -> Reply:
        with self._lock:
            self.requests.append(request)
            reply = self.responder(request) if self.responder else None
            if reply is None and request.purpose != "turn":
                reply = f"Mock {request.purpose}"
            if reply is None:
                reply = self._script.popleft() if self._script else self.default
        return Reply(reply) if isinstance(reply, str) else reply


def _events(reply: Reply):
    blocks = []
    if reply.thinking:
        blocks.append(
            ({"type": "thinking", "thinking": ""}, {"type": "thinking_delta", "thinking": reply.thinking})
        )
    if reply.text:
        blocks.append(({"type": "text", "text": ""}, {"type": "text_delta", "text": reply.text}))
    if reply.tool:
        call_id = f"call_{uuid.uuid4().hex[:12]}"
        arguments = json.dumps(reply.args, ensure_ascii=False)
        blocks.append(
            (
                {"type": "tool_use", "id": call_id, "name": reply.tool, "input": {}},
                {"type": "input_json_delta", "partial_json": arguments},
            )
        )
    message = {"id": f"msg_{uuid.uuid4().hex}", "role": "assistant", "content": []}
    yield {"type": "message_start", "message": {**message, "usage": {"input_tokens": reply.input_tokens}}}
    for index, (block, delta) in enumerate(blocks):
        yield {"type": "content_block_start", "index": index, "content_block": block}
        yield {"type": "content_block_delta", "index": index, "delta": delta}
        yield {"type": "content_block_stop", "index": index}
    stop = reply.stop or ("tool_use" if reply.tool else "end_turn")
    yield {"type": "message_delta", "delta": {"stop_reason": stop}, "usage": {"output_tokens": 10}}
    yield {"type": "message_stop"}


def _responses_events(reply: Reply):
    """Codex calls every tool from a script."""
    name = uuid.uuid4().hex
    if reply.tool:
        script = f"text(await tools.{reply.tool}({json.dumps(reply.args)}))"
        item = {"type": "custom_tool_call", "call_id": f"call_{name}", "name": "exec", "input": script}
    else:
        item = {
            "type": "message",
            "role": "assistant",
            "content": [{"type": "output_text", "text": reply.text}],
        }
    yield {"type": "response.created", "response": {"id": name}}
    yield {"type": "response.output_item.done", "item": item}
    yield {"type": "response.completed", "response": {"id": name}}


_STREAMS = {"messages": _events, "responses": _responses_events}


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        raw = self.rfile.read(int(self.headers.get("content-length", 0)))
        events = _STREAMS.get(self.path.partition("?")[0].rpartition("/v1/")[2])
        if not events:
            return self._send(404, "text/plain", "not mocked")
        headers = {name.lower(): value for name, value in self.headers.items()}
        reply = self.server.model._answer(Request(self.path, headers, raw, json.loads(raw)))
        time.sleep(reply.delay)
        if reply.status != 200:
            error = {"type": "error", "error": {"type": "api_error", "message": reply.text}}
            return self._send(reply.status, "application/json", json.dumps(error))
        stream = "".join(f"event: {e['type']}\ndata: {json.dumps(e)}\n\n" for e in events(reply))
        return self._send(200, "text/event-stream", stream)

    def _send(self, status: int, content_type: str, text: str) -> None:
        data = text.encode()
        try:
            self.send_response(status)
            self.send_header("content-type", content_type)
            self.send_header("content-length", str(len(data)))
            self.end_headers()
            self.wfile.write(data)
        except ConnectionError:
            pass  # dsh cancelled the request

    def log_message(self, *args) -> None:
        pass
