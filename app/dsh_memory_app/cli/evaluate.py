"""The `eval` command."""

import json
from collections import defaultdict
from dataclasses import asdict
from pathlib import Path
from typing import TextIO

import click

from dsh_memory.evaluate.scores import Answer, score, table
from dsh_memory.evaluate.sets import read_set
from dsh_memory.model.settings import Settings
from dsh_memory_app.cli.session import emit, json_option, say
lazy from dsh_memory.evaluate.trial import ask  # Loads the engine, which `--help` does without.


@click.command("eval")
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option(
    "--answers", type=click.File("w", encoding="utf-8"), help="Write a JSON line for each query here."
)
@click.option("--mode", type=click.Choice(["hybrid", "classic"]), default="hybrid", show_default=True)
@click.option(
    "--eagerness", type=click.Choice(["quiet", "balanced", "eager"]), default="balanced", show_default=True
)
@click.option("--embeddings", default="", metavar="URL", help="Also use this embedding service.")
@click.option("--embedding-model", default=Settings().embedding_model, show_default=True)
@click.option("--capture", is_flag=True, help="Pass episodes through capture, as live turns are.")
@click.option("--by-kind", is_flag=True, help="Also score each kind of query.")
@json_option
def evaluate(
    files: tuple[Path, ...],
    answers: TextIO | None,
    mode: str,
    eagerness: str,
    embeddings: str,
    embedding_model: str,
    capture: bool,
    by_kind: bool,
    as_json: bool,
) -> None:
    """Score recall on sets of memories and prompts, in throwaway pools."""
    settings = {
        "recallMode": mode,
        "eagerness": eagerness,
        "embeddingBaseUrl": embeddings,
        "embeddingModel": embedding_model,
    }
    rows = []
    for recall_set in [read_set(path) for path in files]:
        given = [answer for pool in recall_set.pools for answer in ask(pool, settings, capture=capture)]
        if answers:
            answers.writelines(_line(recall_set.name, answer) for answer in given)
        kinds = defaultdict(list)
        for answer in given if by_kind else ():
            kinds[f"{recall_set.name}: {answer.query.kind or 'other'}"].append(answer)
        rows += [(recall_set.name, score(given)), *((kind, score(kinds[kind])) for kind in sorted(kinds))]
    if as_json:
        emit([{"set": name, **asdict(scores)} for name, scores in rows])
    else:
        say(table(rows))


def _line(name: str, answer: Answer) -> str:
    ranked, injected = (
        [doc for docs in memories for doc in docs] for memories in (answer.ranked, answer.injected)
    )
    fields = {
        "set": name,
        "pool": answer.pool,
        "query": answer.query.id,
        "ranked": ranked,
        "injected": injected,
    }
    return json.dumps(fields, ensure_ascii=False) + "\n"
