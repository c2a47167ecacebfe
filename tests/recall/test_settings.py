"""Every recall setting has an effect, and the defaults keep their quality."""

from pathlib import Path

import pytest
from msgspec.structs import replace

from dsh_memory.evaluate.sets import read_set, records_of
from dsh_memory.model.settings import Settings
from tests.support.recalling import Remembered


@pytest.fixture(scope="module")
def injected():
    """What each prompt of six developers' pools gets, under given settings."""
    cases = []
    for pool in read_set(Path(__file__).parents[1] / "data" / "developers.json").pools[:6]:
        remembered = Remembered(others=0)
        for doc_id, record in records_of(pool):
            remembered.index.put(replace(record, id=doc_id))
        cases += [(remembered, query.text) for query in pool.queries]
    return lambda **settings: [pool.injected(prompt, Settings(**settings)) for pool, prompt in cases]


@pytest.mark.parametrize(
    ("name", "stricter", "looser"),
    [
        ("eagerness", "quiet", "balanced"),
        ("eagerness", "balanced", "eager"),
        ("max_items", 1, 2),
        ("min_score", 1.2, 0.9),
        ("min_score", 0.9, 0.3),
        ("min_coverage", 0.8, 0.25),
        ("margin", 0.6, 0.02),
        ("diversity", 1.0, 0.22),
        ("query_expansion", False, True),
    ],
)
def test_a_stricter_setting_injects_less(injected, name, stricter, looser):
    assert sum(map(len, injected(**{name: stricter}))) < sum(map(len, injected(**{name: looser})))


def test_the_semantic_vector_sees_a_translation_as_alike():
    pool = Remembered()
    pool.add("zh", "退款 审批 流程")
    plain, semantic = (
        pool.recall("refund approval", Settings(semantic=on)).candidates[0] for on in (False, True)
    )
    assert plain.memory.id == semantic.memory.id == "zh"
    assert semantic.score > plain.score
    assert semantic.vector != plain.vector


@pytest.mark.parametrize("prompt", ["小蓝盒什么时候重启", "when does blue box restart"])
def test_a_user_adds_synonyms(prompt):
    pool = Remembered()
    pool.add("wanted", "Ganymede goes down at noon")
    assert "wanted" not in pool.ranked(prompt)
    settings = Settings(synonyms=(("小蓝盒", "Blue Box", "ganymede"),), query_expansion=False)
    assert pool.ranked(prompt, settings)[0] == "wanted"
