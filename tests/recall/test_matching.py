"""Text as people type it."""

import math
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from dsh_memory.base.limits import RECALL_CHARS
from dsh_memory.model.settings import Settings
from dsh_memory.recall import reading
from dsh_memory.recall.paste import essentials
from tests.benchmarks.corpus import log_lines, prompts
from tests.support.recalling import Remembered

MODES = [Settings(), Settings(recall_mode="classic")]


@pytest.mark.parametrize("settings", MODES, ids=lambda settings: settings.recall_mode)
@pytest.mark.parametrize(
    ("text", "prompt"),
    [
        ("The badge printer ticket is 48213.", "what was 48213 about?"),
        ("Billing runs on CockroachDB.", "cockroachdb"),
        ("The renderer is written in C++.", "Which C++ renderer?"),
        ("Call normalizeLedgerEntry before saving.", "where is normalize_ledger_entry called"),
        ("Keycloak is held at 24.0.3 for now", "are we on keycloak 24.0?"),
        ("Certificates are in /etc/haproxy/certs/", "what is in /etc/haproxy/certs"),
        ("The café menu API is public", "ｃａｆｅ ＡＰＩ"),
        ("发票抬头保存在客户档案里", "發票抬頭在哪裡"),
        ("ステージングのデータベースはポート5433を使います", "データベースのポートは何ですか"),
        ("스테이징 데이터베이스는 5433 포트를 사용합니다", "데이터베이스 포트가 뭐였지?"),
        ("База данных слушает порт 5433", "какой порт у базы данных?"),
        ("界面一律用深色主题", "UI 要暗色的皮肤吗"),
        ("Refunds need the approval of finance", "退款需要谁审批"),
        ("证书每年三月续期", "when do we renew the certificate?"),
        ("Kubernetes upgrades happen in March", "when is the k8s upgrade"),
        ("Kubernetes upgrades happen in March", "when is the kuberntees upgrade"),
        ("Kubernetes upgrades happen in March", "when is the cubernetes upgrade"),
        ("Typesense is reindexed on Sundays", "ytpesense"),
        ("The reporting tool targets .NET 8", "which dotnet does reporting target?"),
        ("PRs for Zephyr target develop", "where does a pull request for Zephyr go?"),
        ("Deployment of Zephyr needs a signature", "zephyr deploymnet"),
    ],
)
def test_a_prompt_finds_its_memory(text, prompt, settings):
    pool = Remembered()
    pool.add("wanted", text)
    assert pool.injected(prompt, settings) == ["wanted"]


NOTES = {
    "editor": "I write everything in Helix.",
    "pet": "家里养了一只柴犬。",
    "diet": "I have been vegan for years.",
    "commute": "每天坐地铁，单程四十分钟。",
    "hosting": "The site is on Hetzner.",
    "sign-in": "SSO goes through Keycloak.",
    "logs": "Log files are rotated nightly.",
}


@pytest.fixture
def notes():
    pool = Remembered(others=0)
    for memory_id, text in NOTES.items():
        pool.add(memory_id, text)
    return pool


@pytest.mark.parametrize(
    ("prompt", "wanted"),
    [
        ("which editor do I use?", "editor"),
        ("我用什么编辑器", "editor"),
        ("do I have a pet?", "pet"),
        ("我有什么忌口", "diet"),
        ("我怎么通勤", "commute"),
        ("which cloud are we on?", "hosting"),
    ],
)
def test_a_general_word_finds_the_note_that_names_an_instance(notes, prompt, wanted):
    assert notes.injected(prompt) == [wanted]
    assert notes.ranked(prompt, Settings(query_expansion=False))[:1] != [wanted]


def test_a_word_of_the_same_topic_is_a_candidate_but_no_search_result(notes):
    assert notes.ranked("am I an Emacs person?")[0] == "editor"
    assert notes.search("emacs") == []


@pytest.mark.parametrize(
    ("typed", "wanted"), [("keycl", "sign-in"), ("hetnzr", "hosting"), ("rotatnig", "logs")]
)
def test_a_small_pool_forgives_more_in_a_spelling(notes, typed, wanted):
    assert notes.search(typed) == [wanted]


@pytest.mark.parametrize(
    ("wanted", "rival", "prompt"),
    [
        ("结算服务还停在 Java 8", "订单服务用 Java 17", "哪个服务是java8"),
        ("The shop is on vue3 with Pinia", "The shop admin is on Vue 2", "shop Vue 3"),
        ("Zephyr reads its settings from TOML", "Zephyr data is stored in S3", "where are the settings?"),
        ("工资每月十五号发", "报销单三十天内提交", "哪天发工资"),
    ],
)
def test_the_telling_word_decides(wanted, rival, prompt):
    pool = Remembered(others=0)
    pool.add("wanted", wanted)
    pool.add("rival", rival)
    assert pool.ranked(prompt)[0] == "wanted"


def test_an_idiom_is_not_its_verb(notes):
    assert "sign-in" in notes.search("log in")
    assert notes.search("log") == ["logs"]
    assert "logs" not in notes.search("login")


@pytest.mark.parametrize("query", ["缓存", "redis", "D盘"])
def test_search_finds_each_piece_of_mixed_text(query):
    pool = Remembered(others=0)
    pool.add("wanted", "把Redis缓存迁到D盘")
    pool.add("other", "存款利率下调了")
    assert pool.search(query) == ["wanted"]


@pytest.mark.parametrize("query", ["", "   ", "the", "🚀", "zxqvy", "鲲鹏"])
def test_search_gives_only_real_matches(query):
    pool = Remembered()
    pool.add("stray", "鹏飞 is the new hire")
    assert pool.search(query) == []


def test_grammar_in_common_is_no_match_in_japanese():
    pool = Remembered()
    pool.add("port", "ステージングのデータベースはポート5433を使います")
    assert pool.injected("おすすめのラーメンはありますか") == []


def test_an_error_is_found_in_the_middle_of_a_long_log():
    pool = Remembered()
    text = (
        "用户：sharp will not load\n助手：libvips was missing from the Alpine image; apk add vips fixed it."
    )
    pool.add("fix", text, kind="episode")
    error = "Error: Could not load the sharp module: libvips.so.42: cannot open shared object file"
    assert pool.injected("\n".join(["what now?", *log_lines(1500), error, *log_lines(900, 1)])) == ["fix"]
    assert "fix" not in pool.injected("\n".join(["what now?", *log_lines(1500)]))


def test_a_long_log_with_no_error_is_cut_to_its_unusual_lines():
    odd = "the thumbnail sprite came out upside down"
    kept = essentials("\n".join([*log_lines(900), "Compiling tests/errors.py 7", odd, *log_lines(900, 1)]))
    assert odd in kept
    assert len(kept.splitlines()) < 8


@pytest.mark.parametrize(
    ("prompt", "wanted"),
    [("How long is the Nimbus trial?", "duration"), ("Who should I ask about the Nimbus trial?", "person")],
)
def test_the_kind_of_answer_decides_between_equals(prompt, wanted):
    pool = Remembered()
    pool.add("duration", "The Nimbus trial lasts two weeks.")
    pool.add("person", "Ingrid approves each Nimbus trial.", category="person")
    pool.add("other", "The Nimbus trial banner is orange.")
    assert pool.ranked(prompt)[0] == wanted


def test_pasted_code_is_not_taken_for_a_log():
    lines = [f"const {name} = load(4)" for name in map("".join, product("abcdefg", repeat=2))]
    assert sorted(essentials("\n".join(lines)).splitlines()) == lines


def test_a_log_with_an_error_loses_its_routine_lines():
    lines = [f"10:15:{number} INFO {'ping' if number % 2 else 'poll'} ok" for number in range(100)]
    error = "10:16:00 INFO upload failed"
    assert essentials("\n".join([*lines, error, *lines])) == error


@pytest.mark.parametrize(("query", "word"), [("database", "PostgreSQL"), ("医生", "doctor")])
def test_a_word_that_the_pool_has_only_in_a_common_loose_form_is_found(query, word):
    pool = Remembered(others=0)
    for number in range(100):
        pool.add(f"n{number}", f"{word} {number}")
    assert len(pool.search(query)) == 5


def test_a_short_prompt_leans_on_the_one_before():
    pool = Remembered()
    pool.add("atlas", "Atlas 网关的端口是 7311")
    pool.add("borealis", "Borealis 网关的端口是 8420")
    assert pool.ranked("端口呢？", previous="Atlas 网关启动失败")[0] == "atlas"
    assert pool.ranked("端口呢？", previous="Borealis 网关启动失败")[0] == "borealis"
    assert pool.injected("继续", previous="Atlas 网关启动失败") == []


@pytest.mark.parametrize(
    ("prompt", "wanted"),
    [
        ("how long do we keep them?", ["backups"]),
        ("what about the bastion?", ["bastion"]),
        ("今天天气呢", []),
        ("that will do nicely", []),
    ],
)
def test_a_follow_up_keeps_the_subject_until_it_names_another(prompt, wanted):
    pool = Remembered()
    pool.add("backups", "Nimbus backups run nightly and are kept for 30 days.")
    pool.add("bastion", "The bastion is called heron.")
    assert pool.injected(prompt, previous="when do Nimbus backups run?") == wanted


@pytest.mark.parametrize(
    "routine",
    ['{{"level":"info","path":"/{}","error":null}}', "sync {} errors=0", "test_{}_raises_error PASSED"],
)
def test_lines_that_only_look_like_errors_do_not_drown_the_error(routine):
    lines = [routine.format("".join(name)) for name in product("abcdefg", repeat=2)]
    error = "OSError: no space left on device"
    assert essentials("\n".join([*lines, error, *lines[:9]])) == error


def test_an_errors_name_is_enough_to_find_its_fix():
    pool = Remembered()
    text = "用户：切后台崩 TransactionTooLargeException\n助手：整条轨迹塞进了 savedState，改成只存 id。"
    pool.add("fix", text, kind="episode")
    frames = [f"\tat android.app.{name}.run({name}.java:146)" for name in ("Stop", "Handler", "Looper")]

    def trace(error):
        return "\n".join([f"java.lang.RuntimeException: android.os.{error}: parcel size 1204388", *frames])

    assert pool.injected(trace("TransactionTooLargeException")) == ["fix"]
    assert pool.injected(trace("DeadSystemException")) == []


def test_a_memory_that_may_not_be_seen_hides_no_other():
    pool = Remembered()
    pool.add("open", "Quasar has a long description of which the orchard is only a small part")
    for number in range(200):
        pool.add(f"private-{number}", f"Quasar orchard {number}", project="secret")
    assert pool.search("quasar orchard", accept=lambda memory: not memory.project) == ["open"]


def test_terms_too_common_to_read_still_count_for_what_is_found(monkeypatch):
    pool = Remembered(others=400)
    for prompt in prompts(10):
        monkeypatch.setattr(reading, "_ENTRIES_READ", 10**9)
        whole = {found.memory.id: found.bm25 for found in pool.recall(prompt).candidates}
        monkeypatch.setattr(reading, "_ENTRIES_READ", 150)
        shared = [found for found in pool.recall(prompt).candidates if found.memory.id in whole]
        assert shared
        assert [found.bm25 for found in shared] == [whole[found.memory.id] for found in shared]


def test_an_embedding_finds_what_shares_no_word_and_only_when_it_is_near():
    pool = Remembered()
    pool.add("wanted", "Zebra quills")
    far = [(f"other-{number}", 0.2) for number in range(9)]
    assert pool.injected("xylophone marimba", embedded=[("wanted", 0.85), *far]) == ["wanted"]
    assert pool.injected("xylophone marimba", embedded=far) == []
    assert pool.search("xylophone marimba", embedded=far) == []


_ODD = [
    "",
    " ",
    "\n",
    "?",
    "。",
    "\ud800",
    "𠮷",
    "İß",
    "٣",
    "²",
    "ー",
    "ゝ",
    "가",
    "C#",
    "-",
    "'",
    "0",
    "1.2.3",
    "🚀",
    "\0",
]
_PLAIN = [
    "缓存",
    "的",
    "redis",
    "Error",
    "端口",
    "time zone",
    "May 5",
    "13月",
    "aB",
    "kubernetis",
    "継続",
    "база",
    "ok ",
]
_texts = st.lists(st.sampled_from(_ODD + _PLAIN) | st.characters(), max_size=30).map("".join)


@settings(deadline=None, max_examples=200, database=None)
@given(st.lists(_texts, max_size=4), _texts, _texts, st.sampled_from(MODES), st.booleans())
def test_any_text_can_be_stored_and_asked(stored, prompt, previous, mode, is_long):
    pool = Remembered(others=0)
    for number, text in enumerate([*stored, prompt]):
        pool.add(str(number), text * (40 if is_long else 1), tags=(previous,))
    mode = replace(mode, semantic=True, synonyms=((previous, prompt, "redis"),))
    recalled = pool.recall((prompt + "\n") * (100 if is_long else 1), mode, previous=previous)
    assert len(recalled.message or "") <= RECALL_CHARS
    assert all(math.isfinite(found.score + found.vector + found.confidence) for found in recalled.candidates)
    assert len(pool.search(prompt)) <= 5


def test_classic_mode_offers_a_memory_that_only_the_vector_finds():
    pool, classic = Remembered(), Settings(recall_mode="classic")
    pool.add("alike", "Zorblaxinator")
    pool.add("far", "Zorbing is booked for the spring outing, with lunch at the lake and a bus back")
    (found,) = pool.recall("zorblaxotron", classic).candidates
    assert (found.memory.id, found.bm25, found.reasons) == ("alike", 0, ("near in meaning",))
    assert found.vector >= 0.3
    assert pool.ranked("zorblaxotron", classic, accept=lambda memory: memory.id != "alike") == []


def test_a_speaker_label_is_a_word_like_any_other():
    pool = Remembered()
    pool.add("label", "Marguerite: Thaddeus, zebra enclosure repainted")
    pool.add("within", "Thaddeus: Marguerite, zebra enclosure repainted")
    first, second = pool.recall("Marguerite repainted?").candidates[:2]
    assert first.score == pytest.approx(second.score, abs=0.01)
