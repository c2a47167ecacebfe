import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dsh_memory.text.mask import Masker, mask
from dsh_memory.text.secret_values import MASK
from tests.text.secret_samples import samples

KEY = "sk-" + "3fa9c07e" * 4
SEEDS = range(5)


@pytest.mark.parametrize(
    "name", ["secrets", "later_secrets", "last_secrets", "outsider_secrets", "final_secrets"]
)
def test_every_listed_secret_is_masked_once_and_for_all(name):
    results = [(sample, mask(sample.text)) for seed in SEEDS for sample in samples(name, seed)]
    assert [masked for sample, masked in results if sample.leaks_from(masked)] == []
    assert [masked for _, masked in results if mask(masked) != masked] == []


@pytest.mark.parametrize(
    "name",
    ["look_alikes", "later_look_alikes", "last_look_alikes", "outsider_look_alikes", "final_look_alikes"],
)
def test_every_listed_look_alike_is_left_alone(name):
    texts = [sample.text for seed in SEEDS for sample in samples(name, seed)]
    assert [mask(text) for text in texts if mask(text) != text] == []


@pytest.mark.parametrize(
    "text",
    [
        f"密钥是«{KEY}»，别外传",
        f"İstanbul: «{KEY}».",
        "数据库密码是«Qx7!mango42»，端口 5432",
        "The password is «mango4217». Use «mango4217» on staging too.",
        '{"user": "app", "password": "«a b c»", "port": 5432}',
        "postgres://app:«p@ss/w0rd»@db:5432/shop?sslmode=require",
        "Server=db;Password=«mango4217»;Encrypt=true",
        "Grafana is on port 3000, admin/«S3cr3t!»",
        "use deploy / «Winter2026!» for the staging box",
        "The dashboard (viewer / «Tr0ub4dor&3») is read-only",
        "测试环境用 zhangsan / «Zs@2026» 进去，后台 ops/«mango4217»",
        "ops@example.com / «Summer#2026», or guest／«Guest2026!»",
        "root:«Passw0rd123», test / «test1234» and admin/«123456»",
        "alice:«S3cr3t!x»@db.internal",
        "admin/page404, admin / settings2, deploy:staging01, main / Fix#1234, x86 / Arm64!",
        "token=«" + "aB3x" * 300 + "» expires soon",
    ],
)
def test_only_the_secret_goes(text):
    pieces = text.replace("»", "«").split("«")
    assert mask("".join(pieces)) == MASK.join(pieces[::2])


def test_a_masker_follows_a_secret_into_later_texts():
    masker = Masker()
    assert masker.mask("已用 mango4217 登录") == "已用 mango4217 登录"
    masker.mask("密码是 mango4217")
    assert masker.mask("已用 mango4217 登录") == f"已用 {MASK} 登录"


def test_a_password_that_is_also_a_word_is_masked_only_where_it_is_the_password():
    assert mask("POSTGRES_PASSWORD=postgres on postgres") == f"POSTGRES_PASSWORD={MASK} on postgres"


LABELS = ("密码", "是", "password", " is ", "token", "API_KEY", "mysql -p", "账号", "Bearer ", "Cookie: sid=")
VALUES = ("mango4217", "admin", "Qx7!mango42", "12345678", KEY, MASK, "\ud800")
PIECES = st.sampled_from((*"\"'`=:/@ \n，。-.&;()", "://", *LABELS, *VALUES))


@settings(max_examples=400, derandomize=True, deadline=None, database=None)
@given(st.lists(PIECES, max_size=12).map("".join))
def test_masking_twice_changes_nothing(text):
    masked = mask(text)
    assert mask(masked) == masked
