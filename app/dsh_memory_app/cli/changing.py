"""Commands that change memories."""

import os

import click

from dsh_memory.model.commands import Edit, Erase, Feedback, Forget, ForgetConversation, Revive, Save
from dsh_memory.model.turn import Caller
from dsh_memory_app.cli.session import (
    call,
    confirm,
    cwd_option,
    emit,
    given_text,
    json_option,
    record_line,
    say,
    submit,
    whole_id,
    yes_option,
)

_ids = click.argument("ids", nargs=-1, required=True, metavar="ID...")
_tags = click.option("--tag", "tags", multiple=True, help="Repeat it for each tag.")
_category = click.option("--category", "--kind", help="preference, decision, project, fact, plan, ...")
_project = click.option("--project", help="A project's name, or its folder.")


def _project_argument(project: str | None) -> str | None:
    """The engine runs in another folder, so a relative path is resolved here."""
    is_path = project and (project.startswith(".") or os.path.dirname(project)) and os.path.isdir(project)
    return os.path.abspath(project) if project and is_path else project


def _whole(ids: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(map(whole_id, ids))


def _report(done: str, ids: tuple[str, ...]) -> None:
    say(f"{done} {len(ids)} {'memory' if len(ids) == 1 else 'memories'}.")


@click.command()
@click.argument("text")
@_category
@_tags
@_project
@click.option("--pin", "pinned", is_flag=True, help="Put it in every conversation's opening index.")
@cwd_option
@json_option
def add(
    text: str,
    category: str | None,
    tags: tuple[str, ...],
    project: str | None,
    pinned: bool,
    cwd: str,
    as_json: bool,
) -> None:
    """Save TEXT as a note. `-` reads it from standard input."""
    caller = Caller("cli", cwd=cwd)
    receipt = submit(
        Save(given_text(text), category or "", tags, _project_argument(project) or "", pinned, caller)
    )
    record = call("get", id=receipt.ids[0])
    if as_json:
        emit(record)
        return
    say(f"{'Already known' if receipt.counts.get('merged') else 'Saved'}: {record_line(record)}")
    for older in receipt.superseded:
        say(f"It replaces {older}; `dsh-memory unforget {older}` brings that back.")


@click.command()
@click.argument("memory_id", metavar="ID")
@click.argument("text", required=False)
@click.option("--text", "text_option", help="The same as TEXT.")
@_category
@_tags
@_project
@click.option("--done/--not-done", default=None, help="Of a plan.")
@json_option
def edit(
    memory_id: str,
    text: str | None,
    text_option: str | None,
    category: str | None,
    tags: tuple[str, ...],
    project: str | None,
    done: bool | None,
    as_json: bool,
) -> None:
    """Change a memory. Its earlier text is kept."""
    memory_id = whole_id(memory_id)
    text = text_option if text is None else text
    command = Edit(
        (memory_id,), text and given_text(text), tags or None, category, _project_argument(project), done=done
    )
    if command == Edit((memory_id,)):
        raise click.UsageError("Give a new text, or an option to change.")
    submit(command)
    record = call("get", id=memory_id)
    emit(record) if as_json else say(f"Changed: {record_line(record)}")


@click.command()
@click.argument("vote", type=click.Choice(["useful", "useless"]))
@_ids
def feedback(vote: str, ids: tuple[str, ...]) -> None:
    """Vote on memories. Three useless votes in a row stop automatic recall."""
    _report("Voted on", submit(Feedback(_whole(ids), vote == "useful")).ids)


@click.command()
@_ids
def pin(ids: tuple[str, ...]) -> None:
    """Put memories in the opening index, and never evict them."""
    _report("Pinned", submit(Edit(_whole(ids), pinned=True)).ids)


@click.command()
@_ids
def unpin(ids: tuple[str, ...]) -> None:
    """Undo `pin`."""
    _report("Unpinned", submit(Edit(_whole(ids), pinned=False)).ids)


@click.command()
@_ids
def block(ids: tuple[str, ...]) -> None:
    """Keep memories, but give them to no agent."""
    _report("Blocked", submit(Edit(_whole(ids), blocked=True)).ids)


@click.command()
@_ids
def unblock(ids: tuple[str, ...]) -> None:
    """Undo `block`."""
    _report("Unblocked", submit(Edit(_whole(ids), blocked=False)).ids)


@click.command()
@_ids
@click.option(
    "--session", is_flag=True, help="The ids are conversations: forget them and stop recording them."
)
def forget(ids: tuple[str, ...], session: bool) -> None:
    """Move memories to the trash, which keeps them for 30 days."""
    commands = [ForgetConversation(each) for each in ids] if session else [Forget(_whole(ids))]
    _report("Moved to the trash:", tuple(each for command in commands for each in submit(command).ids))


@click.command()
@_ids
@click.option("--session", is_flag=True, help="The ids are conversations.")
def unforget(ids: tuple[str, ...], session: bool) -> None:
    """Bring back trashed or superseded memories."""
    commands = (
        [ForgetConversation(each, forgotten=False) for each in ids] if session else [Revive(_whole(ids))]
    )
    _report("Brought back", tuple(each for command in commands for each in submit(command).ids))


@click.command()
@_ids
@yes_option
def erase(ids: tuple[str, ...], yes: bool) -> None:
    """Remove memories from every file of the pool, backups included. It cannot be undone."""
    ids = _whole(ids)
    if not yes:
        say("\n".join(record_line(call("get", id=memory_id)) for memory_id in ids))
    confirm("Erase for good, with whatever repeats it?", yes)
    receipt = submit(Erase(ids))
    _report("Erased", receipt.ids)
    say(receipt.detail)
