"""Commands that read the pool."""

import click

from dsh_memory_app.cli.session import (
    call,
    cwd_option,
    emit,
    given_text,
    json_option,
    say,
    show_records,
    whole_id,
)


@click.command()
@click.argument("query", nargs=-1, required=True)
@click.option("--limit", type=click.IntRange(1, 1000), default=10, show_default=True)
@cwd_option
@json_option
def search(query: tuple[str, ...], limit: int, cwd: str, as_json: bool) -> None:
    """Search memories and daily notes, as an agent in this workspace would."""
    show_records(call("search", query=given_text(" ".join(query)), limit=limit, cwd=cwd), as_json)


@click.command()
@click.argument("prompt")
@click.option("--mode", type=click.Choice(["hybrid", "classic"]), help="Try this mode, whatever is set.")
@click.option("--previous", default="", help="The prompt before this one.")
@cwd_option
@json_option
def recall(prompt: str, mode: str | None, previous: str, cwd: str, as_json: bool) -> None:
    """Show what PROMPT would recall, and why. It changes nothing."""
    recalled = call("recall", prompt=given_text(prompt), mode=mode, previous=previous, cwd=cwd)
    if as_json:
        emit(recalled)
        return
    say(recalled["message"] or recalled.get("problem") or "Nothing would be injected.")
    for found in recalled["candidates"]:
        numbers = "  ".join(f"{name} {found[name]:.2f}" for name in ("score", "bm25", "vector", "coverage"))
        say(f"{found['id']}  {numbers}  {found['verdict']} ({'; '.join(found['reasons'])})")


@click.command()
@click.argument("memory_id", metavar="ID")
@json_option
def show(memory_id: str, as_json: bool) -> None:
    """Print one memory in full, with its earlier texts."""
    record = call("get", id=whole_id(memory_id))
    if as_json:
        emit(record)
        return
    say(record["text"] + "\n")
    for name in ("id", "kind", "category", "project", "state", "createdAt", "updatedAt", "hits"):
        say(f"{name}: {record[name]}")
    say(f"tags: {', '.join(record['tags'])}")
    for version in record["history"]:
        say(f"until {version['until']}: {version['text']}")


@click.command()
@json_option
def log(as_json: bool) -> None:
    """Show what was injected into which conversation."""
    entries = call("log")
    if as_json:
        emit(entries)
        return
    for entry in entries:
        columns = [entry.get(name, "") for name in ("at", "agent", "session")]
        say("  ".join([*columns, " ".join(entry.get("ids", ())), entry.get("query", "(opening index)")]))
