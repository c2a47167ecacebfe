import json
from pathlib import Path

import pytest

from dsh_memory.evaluate.scores import score
from dsh_memory.evaluate.sets import read_set
from dsh_memory.evaluate.trial import ask

DOCS = [
    {
        "id": "port",
        "text": "The Nimbus staging database listens on port 5433.",
        "time": "2026-01-02T10:00:00",
    },
    {"id": "twin", "text": "The Nimbus staging database listens on port 5433.", "session": 7},
    {"id": "logs", "text": "用户：日志保留多久\n助手：日志保留 14 天。", "tags": ["运维"]},
]
QUERIES = [
    {"id": "q1", "text": "Which port does the Nimbus database use?", "relevant": ["twin"]},
    {"id": "q2", "text": "日志保留几天", "relevant": ["logs"], "kind": "chinese"},
    {"id": "q3", "text": "写一首秋天的诗", "relevant": []},
]


def write_set(folder, queries=QUERIES, docs=DOCS, encoding="utf-8"):
    content = {"name": "small", "pools": [{"id": "p", "docs": docs, "queries": queries}]}
    (folder / "set.json").write_text(json.dumps(content, ensure_ascii=False), encoding=encoding)
    return folder / "set.json"


@pytest.mark.parametrize("options", [(), ("--capture", "--mode", "classic")])
def test_it_scores_writes_answers_and_leaves_the_real_pool_alone(cli, tmp_path, paths, options):
    done = cli(
        "eval", write_set(tmp_path, encoding="utf-8-sig"), "--answers", "out.jsonl", "--json", *options
    )
    [scores] = json.loads(done.stdout)
    assert (scores["set"], scores["hit_at_1"], scores["injected_hit"], scores["false_injection"]) == (
        "small",
        100,
        100,
        0,
    )
    first, second, third = map(json.loads, (tmp_path / "out.jsonl").read_text("utf-8").splitlines())
    assert first == {
        "set": "small",
        "pool": "p",
        "query": "q1",
        "ranked": ["port", "twin"],
        "injected": ["port", "twin"],
    }
    assert (second["injected"], third["injected"]) == (["logs"], [])
    assert not paths.pool.exists()


@pytest.mark.parametrize("options", [(), ("--capture",)])
def test_a_query_may_have_a_project_and_a_prompt_before_it(cli, tmp_path, options):
    docs = [
        {"id": name, "project": name, "text": f"用户：网关日志保留多久\n助手：网关日志保留 {days} 天。"}
        for name, days in (("商城", 14), ("../blog", 3))
    ]
    queries = [
        {"id": doc["id"], "project": doc["id"], "text": "多久？", "previous": "网关日志"} for doc in docs
    ]
    cli("eval", write_set(tmp_path, queries, docs), "--answers", "out.jsonl", *options)
    answers = map(json.loads, (tmp_path / "out.jsonl").read_text("utf-8").splitlines())
    assert [answer["injected"] for answer in answers] == [["商城"], ["../blog"]]


def test_it_works_without_labels(cli, tmp_path):
    done = cli("eval", write_set(tmp_path, [{"id": 1, "text": "日志保留几天"}]), "--answers", "out.jsonl")
    assert "| small | 1 | - | - | - | - | - |" in done.stdout
    assert json.loads((tmp_path / "out.jsonl").read_text("utf-8"))["injected"] == ["logs"]


@pytest.mark.parametrize(
    ("docs", "cause"),
    [([{"id": "a"}], "text"), ([{"id": "a", "text": "b", "time": "yesterday"}], "yesterday")],
)
def test_a_bad_set_is_named_in_one_sentence(cli, tmp_path, docs, cause):
    done = cli("eval", write_set(tmp_path, docs=docs))
    assert done.returncode != 0
    [line] = done.stderr.splitlines()
    assert "set.json is not a recall set" in line
    assert cause in line


def test_quality_on_the_developer_pools_does_not_slip():
    """The weights were fitted on these, so this guards against faults and measures nothing."""
    pools = read_set(Path(__file__).parents[1] / "data" / "developers.json").pools
    scores = score(answer for pool in pools for answer in ask(pool, {}))
    assert scores.hit_at_2 >= 88
    assert scores.injected_hit >= 72
    assert scores.false_injection <= 14
