"""An MCP server on stdio that forwards the tools to the engine."""

import json
import os
from importlib.resources import files
from typing import Any

import anyio
from mcp import types
from mcp.server import Server, ServerRequestContext
from mcp.server.stdio import stdio_server

from dsh_memory import __version__
from dsh_memory.base.errors import PoolError
from dsh_memory.base.paths import Paths
from dsh_memory.wire.client import Client


def serve_stdio(agent: str) -> None:
    """Returns when the client closes stdin."""
    # A call names neither conversation nor workspace, but agents start one server for each, in its folder.
    cwd = os.environ.get("CLAUDE_PROJECT_DIR") or os.getcwd()
    caller = {"agent": agent, "session": f"mcp-{os.urandom(8).hex()}", "cwd": cwd}
    anyio.run(_serve, caller)


async def _serve(caller: dict[str, str]) -> None:
    definitions = json.loads((files("dsh_memory_resources") / "tools.json").read_bytes())
    tools = [
        types.Tool(
            name=tool["name"],
            description=tool["description"],
            input_schema=tool["parameters"],
            # Codex asks the person before each call of a tool that may write.
            annotations=types.ToolAnnotations(
                read_only_hint=tool["name"] == "memory_search", open_world_hint=False
            ),
            # Claude Code would otherwise hide the tool until the model thought of looking for it.
            _meta={"anthropic/alwaysLoad": True},
        )
        for tool in definitions
    ]

    async def list_tools(_: ServerRequestContext[Any], __: object) -> types.ListToolsResult:
        return types.ListToolsResult(tools=tools)

    async def call_tool(
        _: ServerRequestContext[Any], call: types.CallToolRequestParams
    ) -> types.CallToolResult:
        text, is_error = await anyio.to_thread.run_sync(_run_tool, call.name, call.arguments or {}, caller)
        return types.CallToolResult(content=[types.TextContent(type="text", text=text)], is_error=is_error)

    server = Server("dsh-memory", version=__version__, on_list_tools=list_tools, on_call_tool=call_tool)
    async with stdio_server() as (incoming, outgoing):
        await server.run(incoming, outgoing, server.create_initialization_options())


def _run_tool(name: str, arguments: dict[str, Any], caller: dict[str, str]) -> tuple[str, bool]:
    try:
        # A connection for each call: calls may overlap, and the pool may have moved since the last.
        with Client(Paths()) as client:
            return client.run_tool(name, arguments, caller)
    except PoolError as error:
        return str(error), True
