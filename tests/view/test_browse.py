import random

import pytest
from msgspec.structs import replace

from dsh_memory.model.memory import Memory, Source
from dsh_memory.text.fold import fold
from dsh_memory.view.browse import Catalog, Filter
from dsh_memory.view.literal import spans, terms_of
from tests.benchmarks import corpus


def catalog_of(*memories):
    catalog = Catalog()
    catalog.put(memories)
    return catalog


def day(number):
    return f"2026-03-{number:02}T08:00:00.000Z"


@pytest.mark.parametrize(
    "query",
    [
        "缓存",
        "redis",
        "D盘",
        "ＲＥＤＩＳ",
        "緩存",
        "edi 迁到",
        "运维",
        "环境",
        "environ",
        "shop",
        "cafe",
        "🚀",
    ],
)
def test_search_finds_text_tags_category_and_project_however_they_are_spelt(query):
    wanted = Memory("a", "把Redis缓存迁到D盘 café 🚀", tags=("运维",), category="environment", project="Shop")
    catalog = catalog_of(wanted, Memory("b", "something else"))
    assert catalog.listing(Filter(query)).ids() == ["a"]


def test_signatures_never_hide_a_match():
    texts = corpus.texts(600)
    catalog = catalog_of(*(Memory(str(n), text, category="fact") for n, text in enumerate(texts)))
    dice = random.Random(0)
    for text in dice.sample(texts, 120):
        start = dice.randrange(len(text) - 8)
        query = text[start : start + dice.randint(1, 8)]
        whole = {str(n): f"fact 事实 {fold(each)}" for n, each in enumerate(texts)}
        expected = {n for n, each in whole.items() if all(term in each for term in terms_of(query))}
        assert set(catalog.listing(Filter(query)).ids()) == expected


@pytest.mark.parametrize(
    "text", ["cafe\u0301", "Straße", "ﬁle…", "\u1112\u1161\u11ab", "ｶﾞ", "a\0b", "x\ud83d", "İ"]
)
def test_a_text_is_found_by_itself_however_it_folds(text):
    catalog = catalog_of(Memory("a", "甲"), Memory("b", f"乙{text}"), Memory("c", "丙"))
    assert catalog.listing(Filter(f"乙{text}")).ids() == ["b"]


@pytest.mark.parametrize("word", ["ข้อมูล", "ทำงาน", "พอร์ต"])
def test_a_word_inside_a_thai_sentence_is_found_and_marked(word):
    text = "ฐานข้อมูลทำงานที่พอร์ต 5432"
    assert catalog_of(Memory("a", text), Memory("b", "ทดสอบ")).listing(Filter(word)).ids() == ["a"]
    assert [text[start:end] for start, end in spans(text, terms_of(word))] == [word]


def test_typing_on_and_going_back_find_what_a_fresh_search_finds():
    memories = [Memory("a", "redis timeout"), Memory("b", "redis time zone"), Memory("c", "a timeout")]
    catalog = catalog_of(*memories)
    for query in ("redis", "redis time", "redis timeout", "timeout", "zz timeout", "timeout redis", "redis"):
        assert catalog.listing(Filter(query)).ids() == catalog_of(*memories).listing(Filter(query)).ids()


def test_search_follows_edits_and_removals():
    catalog = catalog_of(Memory("a", "port 5432"), Memory("b", "port 80"))
    assert len(catalog.listing(Filter("port"))) == 2
    catalog.put([Memory("a", "port 5433")])
    catalog.remove(["b"])
    assert [catalog.listing(Filter(query)).ids() for query in ("5432", "5433", "80")] == [[], ["a"], []]


def test_each_count_lifts_its_own_filter_and_keeps_the_others():
    catalog = catalog_of(
        Memory("a", "tea", category="fact", project_key="p", pinned=True),
        Memory("b", "tea", category="plan", project_key="p", useless_streak=3),
        Memory("c", "tea", category="fact", project_key="q"),
        Memory("d", "tea", category="fact", project_key="p", state="trashed", state_reason="evicted"),
        Memory("e", "jam", category="fact", project_key="p", hits=4),
    )
    listing = catalog.listing(Filter("tea", frozenset(["fact"]), "p"))
    assert listing.ids() == ["a"]
    assert {name: n for name, n in listing.category_counts.items() if n} == {"fact": 1, "plan": 1}
    assert {name: n for name, n in listing.scope_counts.items() if n} == {"all": 1, "pinned": 1, "trash": 1}
    assert {memory.id for memory in listing.unsearched} == {"a", "e"}
    totals = listing.totals
    assert (totals.memories, totals.recalls, totals.suppressed, totals.evicted) == (4, 4, 1, 1)


@pytest.mark.parametrize(
    ("order", "expected"), [("newest", "cba"), ("oldest", "abc"), ("recalled", "bca"), ("important", "acb")]
)
def test_orders_break_ties_by_time(order, expected):
    catalog = catalog_of(
        Memory("b", "x", updated_at=day(2), hits=5),
        Memory("c", "x", updated_at=day(3)),
        Memory("a", "x", updated_at=day(1), pinned=True),
    )
    assert "".join(catalog.listing(Filter(order=order)).ids()) == expected


def test_a_listing_is_unchanged_by_later_changes():
    catalog = catalog_of(Memory("a", "old", source=Source("s")))
    listing = catalog.listing(Filter(session="s"))
    catalog.put([Memory("a", "new"), *(Memory(str(n), "more") for n in range(50))])
    assert (listing[0].text, listing.row("a"), listing.row("7"), listing.rows(["7", "a"]).tolist()) == (
        "old",
        0,
        -1,
        [0],
    )


def test_a_pair_needs_settling_only_while_both_are_live():
    older = Memory("a", "30 s")
    catalog = catalog_of(older, Memory("b", "45 s", conflicts_with=("a",)))
    assert catalog.listing(Filter(scope="unsettled")).ids() == ["b"]
    catalog.put([replace(older, state="trashed")])
    assert catalog.listing(Filter(scope="unsettled")).ids() == []


def test_spans_point_into_the_text_as_it_was_written():
    text = "Straße ﬁle 緩存 ＡＰＩ (x)"
    found = spans(text, terms_of("strasse file 缓存 api (x"))
    assert [text[start:end] for start, end in found] == ["Straße", "ﬁle", "緩存", "ＡＰＩ", "(x"]
