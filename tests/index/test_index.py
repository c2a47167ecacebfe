import random

import numpy as np
import pytest
from msgspec.structs import replace

from dsh_memory.index import postings
from dsh_memory.index.index import Index
from dsh_memory.index.vocabulary import COUNT_BITS, FIRST_WORD, MAX_COUNT, run_terms
from dsh_memory.model.memory import Memory, Source
from dsh_memory.text.tokens import RUN, tokenize
from tests.benchmarks.corpus import texts


def memories(count, seed=0):
    return [
        Memory(f"m{number}", text, source=Source(session_id=f"s{number % 7}"))
        for number, text in enumerate(texts(count, seed))
    ]


def contents(index):
    """All that the index knows, free of its numbering."""
    index.settle()
    terms, held = index.postings.held_terms(), {}
    for term, entries in zip(terms.tolist(), index.postings.each(index.postings.lists(terms)), strict=True):
        assert (np.diff(entries) > 0).all()
        rows = [(index.rows.memories[entry >> COUNT_BITS], entry & MAX_COUNT) for entry in entries.tolist()]
        name = index.vocabulary.stems[term - FIRST_WORD] if term >= FIRST_WORD else term
        held[name] = {(memory.id, count) for memory, count in rows if memory}
        assert len(held[name]) == index.postings.holders_of(term)
    rows = index.rows
    around = {
        memory_id: (rows.lengths[row], rows.memories[rows.before[row]], rows.memories[rows.after[row]])
        for memory_id, row in rows.by_id.items()
    }
    return held, around, rows.total_length


@pytest.mark.parametrize("spare", [1 << 20, 16])
def test_any_history_of_changes_equals_a_fresh_build(monkeypatch, spare):
    monkeypatch.setattr(postings, "_SPARE_ENTRIES", spare)  # 16 makes it grow and pack all the time
    chance, index, live = random.Random(1), Index(), {}
    rewordings = texts(300, seed=2)
    for memory in memories(300):
        index.put(live.setdefault(memory.id, memory))
        other = chance.choice(list(live.values()))
        match chance.randrange(6):
            case 0:
                index.remove(live.pop(other.id).id)
            case 1:
                live[other.id] = replace(other, text=rewordings.pop())
                index.put(live[other.id])
            case 2:
                index.near(other.text, 1, bool)
    expected = contents(Index.load(None, live.values()))
    assert contents(index) == expected
    assert contents(Index.load(index.dump()(), live.values())) == expected


def test_a_saved_index_is_mended_for_what_changed_since():
    before = memories(60)
    after = [replace(before[0], text="改成了别的 wording"), replace(before[1], tags=("extra",)), *before[5:]]
    after.append(Memory("new", "added later", source=Source(session_id="s1")))
    assert contents(Index.load(Index.load(None, before).dump()(), after)) == contents(Index.load(None, after))


@pytest.mark.parametrize("data", [b"junk", b"\x91\x01", Index().dump()()])
def test_a_saved_index_that_is_useless_is_rebuilt(data):
    assert contents(Index.load(data, memories(5))) == contents(Index.load(None, memories(5)))


def test_a_dump_is_of_the_moment_it_was_asked_for():
    first, index = memories(40), Index.load(None, memories(40))
    serialise = index.dump()
    index.remove("m3")
    for memory in memories(40, seed=1):
        index.put(replace(memory, id="later-" + memory.id))
    index.settle()
    assert serialise() == Index.load(None, first).dump()()


def test_a_dump_holds_nothing_of_a_removed_text():
    kept = Memory("kept", "the garden gate")
    index = Index.load(None, [kept, Memory("gone", "zanzibar 大提琴 lessons")])
    index.remove("gone")
    data = index.dump()()
    assert b"zanzibar" not in data
    assert b"gone" not in data
    assert not Index.load(data, [kept]).postings.holders(np.array(run_terms("大提琴"))).any()


@pytest.mark.parametrize(
    "text",
    [
        "把Redis缓存迁到D盘（C++/C#）",
        "數據庫 ＡＰＩ café, don’t",
        "𠮷野家 🚀 データ 포트 базы",
        "a.b v1.2.3, x_y-z.",
    ],
)
def test_the_index_holds_every_token_of_a_text(text):
    index = Index.load(None, [Memory("m", text)])
    for token in tokenize(text):
        if not (len(token) > 1 and "𠮷" in token):  # a rare ideograph is only found alone
            numbers = run_terms(token) if RUN.match(token) else [index.vocabulary.numbers[token]]
            assert index.postings.holders(np.array(numbers)).all(), token


@pytest.mark.parametrize("text", ["", "🚀", "the", "\ud800 broken"])
def test_a_text_with_nothing_to_index_does_no_harm(text):
    index = Index()
    index.put(Memory("m", text))
    assert index.near("unrelated", 3, bool) == []
    assert len(Index.load(index.dump()(), [Memory("m", text)])) == 1


def test_near_finds_the_earlier_wording_among_many():
    old = [
        Memory("zh", "支付服务的生产环境数据库连接池上限设置为 20"),
        Memory("en", "The upload worker retries 3 times"),
    ]
    index = Index.load(None, [*old, *memories(1500)])
    assert index.near("支付服务的生产环境数据库连接池上限设置为 80", 3, bool)[0].id == "zh"
    assert index.near("The upload worker retries 5 times", 3, bool)[0].id == "en"
    assert old[1] not in index.near("The upload worker retries 5 times", 3, lambda memory: memory.id != "en")


def test_term_rows_are_the_same_unit_vectors_for_few_ids_and_for_many():
    stored = memories(300)
    index, ids = Index.load(None, stored), ["unknown", *(memory.id for memory in reversed(stored))]
    offsets, terms, weights = index.term_rows(ids)()
    few_offsets, few_terms, few_weights = index.term_rows(ids[:4])()
    assert offsets[1] == 0
    assert few_offsets.tolist() == offsets[:5].tolist()
    assert few_terms.tolist() == terms[: offsets[4]].tolist()
    assert few_weights == pytest.approx(weights[: offsets[4]])
    assert np.linalg.norm(weights[offsets[1] : offsets[2]]) == pytest.approx(1)


def test_texts_that_were_expected_are_indexed_like_any_other():
    wanted = [*memories(40), Memory("empty", "…"), Memory("turn", "用户：端口？\n助手：5433")]
    plain, expecting = Index(), Index()
    expecting.expect([])
    expecting.expect([memory.text for memory in reversed(wanted)])
    for index in (plain, expecting):
        for memory in wanted:
            index.near(memory.text, 1, bool)
            index.put(memory)
    assert contents(expecting) == contents(plain)
