from pathlib import Path

import pytest

from dsh_memory.text.relation import Relation, relate
from dsh_memory.text.restating import restates


def pairs(table):
    return [tuple(part.strip() for part in line.split(" ¦ ")) for line in table.strip().splitlines()]


def listed(name):
    """Model-labelled pairs, the older first."""
    return pairs((Path(__file__).with_name("samples") / f"{name}.txt").read_text(encoding="utf-8"))


def episode(prompt, reply):
    return f"用户：{prompt}\n助手：{reply}"


@pytest.mark.parametrize(("old", "new"), listed("same"))
def test_another_wording_of_the_same_fact_is_the_same(old, new):
    assert relate(old, new) is relate(new, old) is Relation.SAME


@pytest.mark.parametrize(("old", "new"), listed("changed"))
def test_a_changed_value_negation_or_order_replaces_the_fact(old, new):
    assert relate(old, new) is Relation.CHANGED


@pytest.mark.parametrize(("old", "new"), listed("both_true"))
def test_series_events_and_other_subjects_are_unrelated(old, new):
    assert relate(old, new) is relate(new, old) is Relation.UNRELATED


@pytest.mark.parametrize(("old", "new"), listed("never_hidden"))
def test_a_statement_that_may_still_hold_is_never_hidden(old, new):
    assert {relate(old, new), relate(new, old)} <= {Relation.UNRELATED, Relation.UNCLEAR}


@pytest.mark.parametrize(
    ("old", "new"),
    pairs("""
    服务监听 80 端口 ¦ 服务还监听 443 端口
    We use React ¦ We also use Vue
    The gym class is on Monday ¦ The gym class is also on Thursday
    """),
)
def test_a_value_that_is_added_does_not_replace_the_first(old, new):
    assert relate(old, new) in (Relation.UNRELATED, Relation.UNCLEAR)


@pytest.mark.parametrize(("old", "new"), listed("unclear"))
def test_a_possible_contradiction_is_left_to_the_person(old, new):
    assert relate(old, new) is Relation.UNCLEAR


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("包管理用 yarn", episode("包管理改用 pnpm", "好的，已切换。"), Relation.CHANGED),
        (episode("包管理用 yarn", "好的。"), episode("包管理改用 pnpm", "明白。"), Relation.CHANGED),
        (episode("超时是多少？", "超时 30 秒。"), "超时 90 秒", Relation.CHANGED),
        (episode("网关的超时是多少？", "超时 30 秒。"), "超时 90 秒", Relation.UNCLEAR),
        (episode("端口是多少？", "端口是 5432。"), episode("端口是多少？", "端口是 5432"), Relation.SAME),
        (
            episode("端口是多少？", "端口是 5432。"),
            episode("端口是多少？", "端口是 5433。"),
            Relation.CHANGED,
        ),
        (episode("Timeout?", "The current timeout is 30 s."), "The timeout is 60 s", Relation.CHANGED),
        (episode("Port?", "The mail worker port is 3000."), "The worker port is 4000", Relation.UNCLEAR),
        (
            episode("Port?", "The port is 3000 for worker 1."),
            "The port is 3000 for worker 2",
            Relation.UNCLEAR,
        ),
        ("端口是 5433", episode("端口是多少？", "端口是 5432。"), Relation.UNRELATED),
        ("端口是 5433", episode("端口是 5432 吗？", "不是。"), Relation.UNRELATED),
        (episode("跑一下测试", "耗时 12 秒。"), episode("跑一下测试", "耗时 15 秒。"), Relation.UNRELATED),
        (
            episode("帮我把图片宽度设为 200", "好了。"),
            episode("帮我把图片宽度设为 300", "好了。"),
            Relation.UNRELATED,
        ),
    ],
)
def test_in_an_episode_the_person_states_facts_and_the_assistant_does_not_overrule_them(old, new, expected):
    assert relate(old, new) is expected


@pytest.mark.parametrize(
    ("text", "source"),
    pairs("""
    记住我在学大提琴 ¦ 用户在学大提琴
    记住我在学大提琴 ¦ 用户正在学习大提琴
    根据记忆，测试库的端口是 5433，可以直接连。 ¦ 测试库端口是 5433
    Remember that I'm learning the cello ¦ The user is learning the cello
    As noted, the staging database is listening on port 5433. ¦ The staging database listens on port 5433
    """),
)
def test_a_text_that_carries_the_fact_restates_it(text, source):
    assert restates(text, source)


@pytest.mark.parametrize(
    ("text", "source"),
    pairs("""
    测试库端口是 6543 ¦ 测试库端口是 5433
    订单服务的生产环境数据库连接池上限是 20 ¦ 支付服务的生产环境数据库连接池上限是 20
    我在学小提琴 ¦ 用户在学大提琴
    The user is learning the piano ¦ The user is learning the cello
    Deploy on Fridays ¦ Do not deploy on Fridays
    Do not deploy on Fridays ¦ Deploy on Fridays
    好的 ¦ 好的
    """),
)
def test_another_value_subject_or_polarity_is_no_restatement(text, source):
    assert not restates(text, source)
