"""Lists, follow-ups and steering: which part of a prompt counts."""

import pytest

from dsh_memory.recall.paste import essentials
from tests.support.recalling import Remembered

PREVIOUS = "Which port does the Nimbus staging database use?"


@pytest.fixture
def pool():
    pool = Remembered()
    pool.add("port", "The Nimbus staging database listens on port 5433.")
    return pool


@pytest.mark.parametrize("mark", ["- ", "{}. ", "{}、"])
def test_a_long_list_keeps_every_item_though_one_names_an_error(mark):
    jobs = [f"rename field {letter}{number}" for number, letter in enumerate("ghijklmnopqrst")]
    jobs[4] = "fix the error on the login page"
    lines = [mark.format(number) + job for number, job in enumerate(jobs, 1)]
    assert set(essentials("\n".join(lines)).split("\n")) == set(lines)


@pytest.mark.parametrize(
    ("text", "prompt"),
    [
        (
            "Invoice PDFs must be rendered with Typst.",
            "- make the sidebar wider\n- render the invoice PDFs\n- sort the imports\n- fix the footer link",
        ),
        ("退款接口必须带幂等键。", "1. 侧边栏加宽一点\n2. 写退款接口\n3. 整理一下导入\n4. 页脚链接改掉"),
    ],
)
def test_one_item_of_a_list_gets_its_memory(pool, text, prompt):
    pool.add("rule", text)
    assert pool.injected(prompt) == ["rule"]


@pytest.mark.parametrize(
    "prompt",
    ["why?", "你是谁", "can you fix the typo?", "好的，一起改", "ok let's push ahead", "any progress?"],
)
def test_what_only_steers_gets_nothing_from_the_prompt_before(pool, prompt):
    assert pool.injected(PREVIOUS) == ["port"]
    assert pool.injected(prompt, previous=PREVIOUS) == []


def test_a_new_subject_brings_no_answer_to_the_prompt_before(pool):
    pool.add("owner", "Ingrid owns checkout.")
    injected = pool.injected("who owns checkout?", previous=PREVIOUS)
    assert injected[0] == "owner"
    assert "port" not in injected


def test_a_bare_question_is_about_the_subject_before(pool):
    pool.add("kept", "审计日志保留 90 天。")
    assert pool.injected("多久？", previous="审计日志会保留吗") == ["kept"]
    assert pool.injected("多久？") == []
