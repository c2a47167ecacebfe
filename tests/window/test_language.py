import re
import shutil
from string import Formatter
from xml.etree import ElementTree

import pytest
from PySide6.QtCore import QLocale, QTranslator

from dsh_memory.base.limits import MAX_NOTE_CHARS
from dsh_memory.model.category import CATEGORIES, CHINESE_NAMES
from dsh_memory.model.commands import Save
from dsh_memory_app.qt import words
from dsh_memory_app.qt.phrases import explain
from dsh_memory_app.window.language import resolve
from scripts.update_translations import CHINESE, collect
from tests.support.window import shown_text


def fields(text):
    return sorted(name for _, name, _, _ in Formatter().parse(text) if name is not None)


def test_every_string_is_translated_and_compiled(qapp, tmp_path):
    """When this fails, see scripts/update_translations.py."""
    collect(fresh := shutil.copy(CHINESE, tmp_path))
    compiled = QTranslator()
    assert compiled.load(str(CHINESE.with_suffix(".qm")))
    messages = [
        (context.findtext("name"), message.findtext("source"), message.find("translation"))
        for context in ElementTree.parse(fresh).iter("context")
        for message in context.iter("message")
    ]
    assert len(messages) > 400
    assert [
        source for _, source, translation in messages if translation.get("type") or not translation.text
    ] == []
    for context, source, translation in messages:
        assert fields(translation.text) == fields(source), source
        assert compiled.translate(context, source) == translation.text


@pytest.mark.parametrize(
    ("system", "expected"), [("zh_CN", "zh"), ("zh_TW", "zh"), ("en_GB", "en"), ("de_DE", "en")]
)
def test_the_language_follows_the_system(monkeypatch, system, expected):
    monkeypatch.setattr(QLocale, "system", lambda: QLocale(system))
    assert (resolve("system"), resolve("en")) == (expected, "en")


def test_the_engines_reasons_are_in_chinese_too(open_desktop):
    ui = open_desktop("zh", demo=True)
    assert [words.category_name(each) for each in CATEGORIES] == [CHINESE_NAMES[each] for each in CATEGORIES]
    page = ui.window.show_page("recall")
    for prompt in (
        "支付服务的连接池上限是多少",
        "which port does the staging database use?",
        "库存什么时候释放",
    ):
        page.prompt.setPlainText(prompt)
        page.refresh()
        ui.settle()
        phrases = {phrase for each in page.recalled.candidates for phrase in (each.verdict, *each.reasons)}
        assert phrases and [phrase for phrase in phrases if explain(phrase) == phrase] == []
        assert "命中词" in shown_text(page)


def test_the_engines_failures_are_in_chinese_too(open_desktop, paths):
    ui = open_desktop("zh")
    ui.bridge.submit(Save("x " * MAX_NOTE_CHARS))
    ui.settle()
    assert ui.failures[0].startswith("正文有")
    paths.config.write_text("[]")
    [banner] = ui.until(lambda: ui.window.banners.texts)
    assert "config.json" in banner and not re.search("[a-z]+ [a-z]+ [a-z]+", banner)


def test_only_phrases_are_translated_inside_a_phrase_and_never_the_persons_words(open_desktop):
    open_desktop("zh")
    assert explain("words: pinned, damaged") == "命中词：pinned, damaged"
    assert (
        explain("An erase does not reach: daily notes, /a b/{c}.") == "彻底删除无法触及：每日笔记, /a b/{c}。"
    )
    assert explain("Something else entirely.") == "Something else entirely."
