"""What is injected, and what is left out."""

import pytest
from msgspec.structs import astuple

from dsh_memory.model.settings import Settings
from tests.support.recalling import Remembered


@pytest.fixture
def pool():
    return Remembered()


def verdicts(recalled):
    return {candidate.memory.id: candidate.verdict for candidate in recalled.candidates}


@pytest.mark.parametrize(
    "prompt",
    [
        "继续",
        "ok",
        "写一首秋天的诗",
        "Tell me a joke about cats.",
        "fix this file",
        "好的，把剩下的也改了",
        "",
    ],
)
def test_prompts_that_need_nothing_get_nothing(prompt):
    pool = Remembered(others=0)
    for number in range(200):
        pool.add(
            f"n{number}", f"部署第 {number} 批服务时先改配置文件，继续写日志; fix the deploy file {number}"
        )
    assert pool.recall(prompt).message is None


@pytest.mark.parametrize(
    ("text", "prompt"),
    [
        ("The staging database listens on port 5433.", "Which port does the staging database use?"),
        ("我的名字是阿岚", "我叫什么名字"),
        ("包管理用 pnpm", "装依赖用什么"),
        ("Deploy with ./ship.sh", "how do I deploy?"),
        ("日志保留 14 天", "日志保留多久？"),
    ],
)
def test_a_pool_of_one_memory_answers(text, prompt):
    pool = Remembered(others=0)
    pool.add("only", text)
    assert pool.injected(prompt) == ["only"]


def test_the_second_memory_has_to_earn_its_place(pool):
    pool.add("port", "The Nimbus staging database listens on port 5433.")
    pool.add("loose", "The database team has lunch at noon.")
    assert pool.injected("Which port does the Nimbus staging database use?") == ["port"]


def test_a_job_gets_no_second_memory_that_is_far_behind(pool):
    pool.add("rule", "Deploy Nimbus to staging with make ship.")
    pool.add("loose", "The Nimbus staging banner is orange.")
    recalled = pool.recall("deploy Nimbus to staging")
    assert recalled.injected == ("rule",)
    assert verdicts(recalled)["loose"] == "far behind a better memory"


@pytest.mark.parametrize("others", [40, 400])
def test_a_sibling_is_no_second_answer(others):
    pool = Remembered(others)
    for name, seconds in (("鲲鹏", 5), ("朱雀", 30), ("玄武", 2)):
        pool.add(name, f"{name}服务的重连间隔是 {seconds} 秒")
    assert pool.injected("鲲鹏服务的重连间隔是多少") == ["鲲鹏"]


@pytest.mark.parametrize("prompt", ["ok, commit it", "好的，提交吧"])
def test_a_go_ahead_that_names_a_procedure_gets_its_rule(prompt):
    pool = Remembered(others=0)
    pool.add("rule", "Commit messages must start with the ticket number.", category="preference")
    assert pool.injected(prompt) == ["rule"]
    assert pool.injected("ok, do it") == []


def test_two_questions_get_two_answers(pool):
    pool.add("owner", "Ingrid owns the Nimbus invoices.")
    pool.add("window", "Nimbus rollouts happen before lunch.")
    assert set(pool.injected("Who owns Nimbus invoices and when do Nimbus rollouts happen?")) == {
        "owner",
        "window",
    }


def test_a_withheld_answer_is_not_replaced_by_a_runner_up(pool):
    pool.add("port", "The Nimbus staging database listens on port 5433.")
    pool.add("loose", "The database team has lunch at noon.")
    recalled = pool.recall("Nimbus staging database port?", withhold=lambda m: "seen" * (m.id == "port"))
    assert recalled.message is None
    assert verdicts(recalled)["port"] == "seen"


class TestProjects:
    @pytest.fixture(autouse=True)
    def _ports(self, pool):
        pool.add("ours", "服务端口是 8420", project="orchid", days_old=30)
        pool.add("theirs", "服务端口是 7311", project="walnut")

    def test_another_projects_answer_is_left_out(self, pool):
        recalled = pool.recall("服务端口是多少", project_key="orchid")
        assert recalled.injected == ("ours",)
        assert verdicts(recalled)["theirs"] == "this project has its own answer"

    def test_it_stays_out_once_the_own_answer_has_been_seen(self, pool):
        asked = {"project_key": "orchid", "withhold": lambda memory: "seen" * (memory.id == "ours")}
        assert pool.injected("服务端口是多少", **asked) == []

    def test_the_own_answer_survives_many_others(self, pool):
        for number in range(60):
            pool.add(f"p{number}", f"服务端口是 {9000 + number}", project=f"project{number}")
        assert pool.injected("服务端口是多少", project_key="orchid") == ["ours"]

    def test_the_own_answer_ranks_above_a_better_worded_one(self, pool):
        pool.add("near", "Invoice PDFs come from the Typst renderer.", project="orchid")
        pool.add("exact", "Invoice PDFs are rendered nightly with Prince.", project="walnut")
        prompt = "are invoice PDFs rendered nightly?"
        assert pool.ranked(prompt)[0] == "exact"
        assert pool.ranked(prompt, project_key="orchid")[0] == "near"

    def test_a_project_that_is_named_is_answered_for(self, pool):
        assert pool.injected("walnut 的服务端口是多少", project_key="orchid")[0] == "theirs"

    def test_what_only_another_project_knows_still_arrives(self, pool):
        pool.add("taste", "我喜欢深色主题", project="walnut", category="preference")
        assert pool.injected("我喜欢什么主题", project_key="orchid") == ["taste"]

    def test_a_terse_own_answer_beats_one_in_the_prompts_words(self, pool):
        pool.add("terse", "启动用 make dev。", project="orchid")
        pool.add("wordy", "本地启动项目用 npm start。", project="walnut")
        assert pool.injected("本地怎么启动项目", project_key="orchid") == ["terse"]
        assert pool.ranked("本地怎么启动项目", project_key="orchid")[0] == "terse"

    def test_another_project_cannot_answer_for_this_one(self, pool):
        pool.add("licence", "The licence is Apache, since the Quillon deal.", project="walnut")
        assert pool.injected("which licence since Quillon?", project_key="orchid") == ["licence"]
        assert pool.injected("which licence has this repo since Quillon?", project_key="orchid") == []

    def test_a_preference_for_one_repository_stays_there(self, pool):
        pool.add("there", "I prefer yarn in this repo.", project="walnut", category="preference")
        assert pool.injected("use yarn, as I prefer", project_key="walnut") == ["there"]
        assert "there" not in pool.injected("use yarn, as I prefer", project_key="orchid")

    def test_a_fix_travels(self, pool):
        text = "用户：nginx 上传失败，报 413\n助手：把 client_max_body_size 调到 30m 后解决。"
        pool.add("fix", text, project="walnut", kind="episode")
        assert pool.injected("传附件时 nginx 报错 413", project_key="orchid") == ["fix"]

    def test_a_project_called_server_is_named_only_as_a_project(self, pool):
        pool.add("here", "Start the server with make run.", project="orchid")
        pool.add("there", "Start the server with go run.", project="server")
        assert pool.injected("start the server", project_key="orchid") == ["here"]
        assert pool.injected("how do I start the server repo?", project_key="orchid")[0] == "there"


class TestFromAnotherProjectIntoAnOldOne:
    @pytest.fixture(autouse=True)
    def _own_memories(self, pool):
        for number in range(12):
            pool.add(f"own{number}", f"第 {number} 张图标用圆角", project="orchid")

    @pytest.mark.parametrize(
        ("text", "prompt"),
        [
            ("The company npm mirror is npm.corp.example.", "what is the company npm mirror?"),
            ("公司的镜像仓库是 harbor.corp.example。", "这个项目要推镜像，公司的镜像仓库是哪个？"),
            ("Always sign commits with GPG, not just in this project.", "do I sign commits with GPG?"),
        ],
    )
    def test_what_is_wider_than_a_project_arrives(self, pool, text, prompt):
        pool.add("wide", text, project="walnut")
        assert pool.injected(prompt, project_key="orchid") == ["wide"]

    def test_a_chore_does_not(self, pool):
        text = "用户：帮我加个 Dockerfile\n助手：已添加 Dockerfile，基于 alpine。"
        pool.add("chore", text, project="walnut", kind="episode")
        assert pool.ranked("帮我加个 Dockerfile", project_key="orchid")[0] == "chore"
        assert pool.injected("帮我加个 Dockerfile", project_key="orchid") == []


class TestChanges:
    def test_a_marked_conflict_puts_the_newer_first_even_if_it_does_not_match(self, pool):
        pool.add("old", "Nimbus uploads time out after 30 seconds")
        pool.add("new", "Ninety is the limit", conflicts_with=("old",))
        assert pool.injected("Nimbus upload timeout?") == ["new", "old"]

    def test_the_older_never_goes_without_the_newer(self, pool):
        pool.add("old", "Nimbus uploads time out after 30 seconds")
        pool.add("new", "Ninety is the limit", conflicts_with=("old",))
        assert pool.injected("Nimbus upload timeout?", Settings(max_items=1)) == ["new"]
        assert pool.injected("Nimbus upload timeout?", withhold=lambda m: "seen" * (m.id == "new")) == []

    def test_a_change_that_is_only_announced_comes_first_too(self, pool):
        pool.add("old", "Newsletters are sent through SendGrid, with templates in emails/.")
        pool.add("new", "We moved newsletters off SendGrid to Postmark.")
        assert pool.injected("where are the SendGrid newsletter templates?")[0] == "new"

    @pytest.mark.parametrize(
        ("old", "new", "prompt"),
        [
            ("The default branch is master.", "Renamed master to main.", "what is the default branch?"),
            ("测试账号是 test01。", "test01 被封了，用 test02。", "测试账号是哪个"),
            ("Session timeout is 30 minutes.", "会话超时改成 2 小时了。", "what is the session timeout?"),
            (
                "Grafana Tempo keeps traces for 45 days.",
                "用户：the trace bucket costs too much\n助手：Cut Tempo retention from 45 to 12 days.",
                "how long does Tempo keep traces?",
            ),
            (
                "用户：验证码多久失效\n助手：5 分钟后失效，常量是 OTP_TTL。",
                "用户：短信到得太慢，老人来不及填\n助手：OTP_TTL 放宽到 15 分钟。",
                "验证码多久失效？",
            ),
            (
                "用户：全文检索用什么\n助手：用 Sphinx，配置在 search/sphinx.conf。",
                "用户：Sphinx keeps crashing\n助手：Migrated to Typesense; sphinx.conf is gone.",
                "全文检索用的是什么？",
            ),
        ],
    )
    def test_a_change_in_other_words_than_the_prompts_comes_along(self, pool, old, new, prompt):
        pool.add("old", old, kind="episode" if "助手" in old else "note")
        pool.add("new", new, kind="episode" if "助手" in new else "note")
        assert "new" in pool.injected(prompt)

    def test_a_small_edit_on_the_same_subject_overtakes_nothing(self, pool):
        pool.add("fact", "Invoices are numbered per year and never reused.")
        edit = "用户：the invoice logo is blurry\n助手：Replaced the PNG with an SVG, which is now sharp."
        pool.add("edit", edit, kind="episode")
        assert pool.injected("how are invoices numbered?") == ["fact"]

    def test_a_possible_change_takes_only_a_free_place(self, pool, monkeypatch):
        monkeypatch.setattr("dsh_memory.recall.succession._LIKELY", 1)
        pool.add(
            "old",
            "用户：when does the export run?\n助手：At 03:00, from the Nimbus job.",
            kind="episode",
        )
        pool.add(
            "new",
            "用户：mornings are short of data\n助手：The Nimbus job waits for the vendor before the export.",
            kind="episode",
        )
        prompt = "when does the export run?"
        assert pool.injected(prompt) == ["old", "new"]
        assert pool.injected(prompt, Settings(max_items=1)) == ["old"]
        assert pool.injected(prompt, withhold=lambda m: "seen" * (m.id == "new")) == ["old"]

    def test_another_projects_change_leaves_a_general_fact_alone(self, pool):
        pool.add("fact", "Grafana Tempo keeps traces for 45 days.")
        change = "用户：the trace bucket costs too much\n助手：Cut Tempo retention from 45 to 12 days."
        pool.add("theirs", change, kind="episode", project="walnut")
        assert pool.injected("how long does Tempo keep traces?", project_key="orchid")[0] == "fact"
        assert pool.injected("how long does Tempo keep traces?", project_key="walnut")[0] == "theirs"

    def test_a_change_brings_its_own_change(self, pool):
        pool.add("old", "Newsletters are sent through SendGrid, with templates in emails/.")
        pool.add("new", "Postmark:\n(deprecated) SendGrid for newsletters.")
        pool.add("newest", "Mailgun it is", conflicts_with=("new",))
        prompt = "where are the SendGrid newsletter templates?"
        assert pool.injected(prompt, Settings(max_items=3)) == ["newest", "new", "old"]

    def test_a_withheld_guess_does_not_cost_the_answer(self, pool):
        pool.add("fact", "Grafana Tempo keeps traces for 45 days.")
        pool.add(
            "edit", "用户：Tempo dashboards are slow\n助手：Removed the old Grafana panel.", kind="episode"
        )
        asked = {"withhold": lambda memory: "seen" * (memory.id == "edit")}
        assert pool.injected("how long does Tempo keep traces?", **asked) == ["fact"]

    def test_other_news_of_the_subject_does_not_crowd_out_the_answer(self, pool):
        pool.add("fact", "Session tokens are signed with RS256.")
        pool.add("expired", "Expired session tokens return 401.")
        pool.add("revoked", "Revoked session tokens are kept in Redis.")
        assert pool.injected("how are session tokens signed?")[0] == "fact"

    def test_a_change_from_another_value_overtakes_nothing(self, pool):
        pool.add("fact", "Nimbus uploads time out after 30 seconds.")
        pool.add("other", "Raised Nimbus retries from 3 to 5.")
        assert pool.injected("when do Nimbus uploads time out?")[0] == "fact"

    def test_one_word_in_common_overtakes_nothing(self, pool):
        pool.add("habit", "I like pull requests under 200 lines.")
        pool.add("limit", "We raised the gateway to 900 requests a minute.")
        assert pool.injected("how big do I like my pull requests?")[0] == "habit"

    def test_a_change_in_another_project_overtakes_nothing(self, pool):
        pool.add("ours", "包管理用 yarn", project="orchid")
        pool.add("theirs", "包管理改用 pnpm", project="walnut")
        assert pool.injected("包管理用什么", project_key="orchid") == ["ours"]

    def test_a_change_outside_any_project_does_not_overtake_a_projects_fact(self, pool):
        pool.add(
            "ours", "Newsletters are sent through SendGrid, with templates in emails/.", project="orchid"
        )
        pool.add("loose", "We moved newsletters off SendGrid to Postmark.")
        assert (
            pool.injected("where are the SendGrid newsletter templates?", project_key="orchid")[0] == "ours"
        )

    def test_shortening_a_text_announces_no_change(self, pool):
        pool.add("fact", "退款重试已经上线，正在观察告警。")
        pool.add("report", "用户：帮我精简周报\n助手：已压缩成两条：支付重试上线，搜索延迟减半。")
        assert pool.injected("退款重试上线了吗，告警怎么样")[0] == "fact"


class TestEchoes:
    @pytest.fixture(autouse=True)
    def _echoes(self, pool):
        pool.add("original", "Nimbus staging listens on port 5433.")
        for number in range(40):
            text = (
                f"用户：Which port does Nimbus staging use? ({number})\n助手：Nimbus staging uses port 5433."
            )
            pool.add(f"echo{number}", text, kind="episode", echo_of=("original",))

    def test_the_original_is_given_and_not_its_echoes(self, pool):
        assert pool.injected("Which port does Nimbus staging use?") == ["original"]
        assert pool.search("Which port does Nimbus staging use?")[0] == "original"

    def test_an_echo_does_not_stand_in_for_a_withheld_original(self, pool):
        asked = {"withhold": lambda memory: "suppressed" * (memory.id == "original")}
        assert pool.injected("Which port does Nimbus staging use?", **asked) == []

    def test_what_else_an_echo_says_can_be_recalled(self, pool):
        text = "用户：tunnel setup\n助手：Nimbus staging uses port 5433. The bastion is called heron."
        pool.add("more", text, kind="episode", echo_of=("original",))
        assert pool.injected("what is the tunnel bastion called?") == ["more"]


@pytest.mark.parametrize("mode", ["hybrid", "classic"])
@pytest.mark.parametrize(
    ("better", "worse"),
    [
        ({"feedback_useful": 2}, {}),
        ({}, {"feedback_useless": 1}),
        ({"importance": 0.9}, {"importance": 0.4}),
        ({"tags": ("zebra",)}, {}),
        ({}, {"days_old": 240}),
    ],
)
def test_votes_importance_tags_and_age_decide_between_equals(pool, mode, better, worse):
    pool.add("better", "Nimbus zebra alpha", **better)
    pool.add("worse", "Nimbus zebra gamma", **worse)
    assert pool.ranked("Nimbus zebra", Settings(recall_mode=mode))[:2] == ["better", "worse"]


def test_every_candidate_explains_itself(pool):
    pool.add("port", "The Nimbus database listens on port 5433.")
    best, *others = pool.recall("Nimbus 数据库的 port").candidates
    assert best.reasons == ("words: Nimbus, port", "synonyms: 数据库 → database")
    assert (best.injected, best.verdict) == (True, "injected")
    assert all(figure > 0 for figure in astuple(best)[1:5])
    assert others
    assert all(other.reasons and other.verdict and not other.injected for other in others)


def test_another_projects_convention_does_not_ride_on_a_plain_job():
    pool = Remembered(others=0)
    pool.add("docs", "以后所有的接口文档都放在 docs/api 目录下。", project="shop")
    assert pool.injected("add a doc comment to this function", project_key="ledger") == []
    assert pool.injected("接口文档放在哪个目录？", project_key="ledger") == ["docs"]


def test_a_question_that_was_never_answered_is_not_injected():
    pool = Remembered(others=0)
    pool.add("asked", "用户：Nimbus staging database port?", kind="dialogue")
    assert pool.injected("The Nimbus staging database is on port 6432") == []
