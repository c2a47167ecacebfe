import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dsh_memory.text.describe import describe
from dsh_memory.text.topic import MAX_TOPIC_CHARS


@pytest.mark.parametrize(
    ("text", "topic"),
    [
        ("The staging database listens on port 5433", "staging database"),
        ("Commit messages should be short", "Commit messages"),
        ("/etc/nginx/nginx.conf is broken", "nginx.conf"),
        ("Yep. The staging database is down", "staging database"),
        ("User prefers conventional commits", "conventional commits"),
        ("User reports are kept in the archive", "User reports"),
        ("用户反馈说优惠券叠加不对", "优惠券叠加"),
        ("用户：what's 1280*720\n助手：921,600.", "what's 1280*720"),
        ("把Redis缓存迁到D盘", "Redis缓存"),
        ("帮我看看為什麼定時任務沒跑", "定時任務"),
        ("用户：\n助手：The nightly backup is at 02:30.", "nightly backup"),
    ],
)
def test_the_topic_is_a_phrase_of_whole_words_as_written(text, topic):
    assert describe(text).topic == topic


def test_an_activity_is_about_its_request_and_not_its_tools():
    assert describe("Fix the cart · working_directory×1 · pyproject.toml", kind="activity").topic == "cart"


def test_entities_are_the_names_that_a_developer_would_search_for():
    text = (
        "Then Priya moved `make ship` to scripts/ship.sh, set DB_HOST and pinned PostgreSQL 16.2.1 for C++."
    )
    assert describe(text).entities == (
        "Priya",
        "make ship",
        "scripts/ship.sh",
        "DB_HOST",
        "PostgreSQL",
        "16.2.1",
        "C++",
    )


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("用户：Which port?\n助手：5433", "en"),
        ("把 Redis 缓存迁到 `docker compose up` 起的实例", "zh"),
        ("这个报错是什么意思 the connection was reset by the peer", "mixed"),
        ("サーバーのポートは8443です", "ja"),
        ("배포 서버 포트", "ko"),
        ("Сервер на порту 8443", "ru"),
        ("5433 🚀", "unknown"),
    ],
)
def test_language(text, language):
    assert describe(text).language == language


@pytest.mark.parametrize("text", ["Привет мир", "42", "🚀"])
def test_too_little_to_go_on_is_uncategorized(text):
    found = describe(text)
    assert (found.category, found.source) == ("uncategorized", "fallback")


def test_a_tag_that_names_a_category_outranks_the_wording():
    assert describe("I prefer dark themes")[4:6] == ("preference", pytest.approx(1, abs=0.1))
    found = describe("I prefer dark themes", ("待办", "ui"))
    assert (found.category, found.source, found.tags) == ("plan", "tag", ("待办", "ui"))


def test_derived_tags_never_name_a_category():
    found = describe("The plan for the repo is a todo")
    assert describe("The plan for the repo is a todo", found.tags).source != "tag"


def test_a_saved_note_is_never_small_talk():
    assert describe("Tell me a joke", kind="episode").category == "conversation"
    assert describe("Tell me a joke").category != "conversation"


@settings(deadline=None, max_examples=150, database=None)
@given(st.text(max_size=60) | st.text("部署缓存的了 aB.-/'`[]1\n", max_size=400))
def test_any_text_gets_a_consistent_description(text):
    found = describe(text)
    assert len(found.topic) <= MAX_TOPIC_CHARS and 0 <= found.confidence <= 1
    assert found.category not in found.alternatives and len(found.alternatives) <= 2
    assert (
        found.category == "uncategorized" or found.scores[found.category] == max(found.scores.values()) == 1
    )


@pytest.mark.parametrize(
    ("prompt", "reply"),
    [
        ("avatars are blurry on retina", "We served the 1x file everywhere. Generated a 2x set for srcset."),
        ("the importer dies on row 40,000", "One cell holds a NUL byte. It now strips them while reading."),
        ("地图上的点全偏了几百米", "坐标系不一致，一个是 WGS84，一个是 GCJ-02。入库前加了转换。"),
    ],
)
def test_a_bug_explained_and_mended_in_one_turn_is_progress(prompt, reply):
    assert describe(f"用户：{prompt}\n助手：{reply}", kind="episode").category == "progress"


def test_a_phrase_ends_with_its_line():
    description = describe("Booking emails land in spam\nPostmark\tsettings are in the vault")
    assert "spam" in description.tags
    assert not {"\n", "\t"} & set("".join((description.topic, *description.tags)))
