"""Real Claude Code and Codex, from copies that the person names, talking to a scripted model on loopback."""

import json
import os
import subprocess
from pathlib import Path

from dsh_memory_app.agents.hook_settings import EVENTS
from tests.support.hooks import PATIENT

_TIMEOUT_S = 180


class _Agent:
    variable: str  # names the program

    def __init__(self, model, workspace):
        self._model, self._workspace = model, workspace
        self._program = os.environ[self.variable]
        workspace.mkdir()
        # Nothing of the person's own: no key, proxy or settings folder.
        self._env = {name: os.environ[name] for name in ("HOME", "PATH")}

    def _run(self, *arguments):
        """The last request that the model got, as text."""
        done = subprocess.run(
            [self._program, *arguments],
            env=self._env,
            cwd=self._workspace,
            input=b"",
            capture_output=True,
            timeout=_TIMEOUT_S,
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return json.dumps(self._model.turns()[-1].body, ensure_ascii=False).replace('\\"', '"')


def _make_patient(path):
    settings = json.loads(path.read_bytes())
    for event in EVENTS:
        settings["hooks"][event][0]["hooks"][0]["command"] += " " + " ".join(PATIENT)
    path.write_text(json.dumps(settings))


class ClaudeCode(_Agent):
    name, variable, tool_prefix = "claude-code", "DSH_MEMORY_CLAUDE", "mcp__dsh-memory__"

    def set_up(self):
        _make_patient(Path.home() / ".claude" / "settings.json")
        self._env |= {
            "ANTHROPIC_BASE_URL": self._model.url,
            "ANTHROPIC_API_KEY": "mock-key",
            "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
        }

    def say(self, prompt, *, resume=False):
        options = ["--continue"] if resume else []
        return self._run("--print", prompt, *options, "--allowedTools", "mcp__dsh-memory,Write,Agent")


class Codex(_Agent):
    name, variable, tool_prefix = "codex", "DSH_MEMORY_CODEX", "mcp__dsh_memory__"

    def set_up(self):
        _make_patient(Path.home() / ".codex" / "hooks.json")
        config = Path.home() / ".codex" / "config.toml"
        provider = f'model_providers.mock = {{name = "mock", base_url = "{self._model.url}/v1"}}\n'
        patience = "mcp_optional_startup_grace_ms = 60000\n"
        config.write_text(f'model_provider = "mock"\n{provider}{patience}{config.read_text()}')
        self._approve()

    def say(self, prompt, *, resume=False):
        return self._run("exec", "--skip-git-repo-check", *(["resume", "--last"] if resume else []), prompt)

    def _approve(self):
        """What the person does once: trust the hooks under /hooks, and always allow the tool."""
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        with subprocess.Popen([self._program, "app-server"], env=self._env, text=True, **pipes) as server:

            def call(method, **params):
                request = {"id": method, "method": method, "params": params}
                print(json.dumps(request), file=server.stdin, flush=True)
                return next(one for one in map(json.loads, server.stdout) if one.get("id") == method)[
                    "result"
                ]

            call("initialize", clientInfo={"name": "test", "version": "1"})
            hooks = call("hooks/list", cwds=[str(self._workspace)])["data"][0]["hooks"]
            for key, value in {
                "hooks.state": {hook["key"]: {"trusted_hash": hook["currentHash"]} for hook in hooks},
                "mcp_servers.dsh-memory.tools.memory.approval_mode": "approve",
            }.items():
                call("config/value/write", keyPath=key, value=value, mergeStrategy="upsert")
