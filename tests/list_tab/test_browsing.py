from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QInputMethodEvent
from PySide6.QtWidgets import QApplication, QLabel

from dsh_memory.base.clock import stamp, utc_now
from dsh_memory.model.commands import Capture, Save, WriteNote
from dsh_memory.model.turn import Caller, Turn
from dsh_memory_app.list_tab.row import line_of
from dsh_memory_app.qt import theme
from tests.support.pools import distinct_text, fill
from tests.support.window import CTRL, shown_text


def marked_pixels(widget):
    image, mark = widget.grab().toImage(), QColor(theme.colors().mark).rgb()
    return sum(image.pixel(x, y) == mark for x in range(0, image.width(), 2) for y in range(0, 60, 2))


def test_every_memory_is_listed_and_the_end_can_be_reached(ui):
    fill(ui.engine, 1500)
    ui.settle()
    assert len(ui.rows()) == 1500
    ui.list.enter()
    ui.key(Qt.Key.Key_End)
    assert ui.list.viewport().rect().contains(ui.list.visualRect(ui.list.rows.index(1499)).center())
    assert ui.selection.memories()[0].text == ui.rows()[-1]


def test_typing_narrows_the_list_and_marks_a_match_far_into_the_text(ui):
    ui.add("filler words " * 80 + "kumquat season", "the port is 5433")
    assert marked_pixels(ui.list.viewport()) == 0
    ui.type(ui.window.search, "KUMQ")
    assert len(ui.rows()) == 1
    assert marked_pixels(ui.list.viewport()) > 20
    ui.key(Qt.Key.Key_Escape)
    assert len(ui.rows()) == 2


def test_a_whole_question_shows_the_nearest_and_says_so(ui):
    ui.add("The staging database listens on port 5433", "Lunch is at noon")
    ui.type(ui.window.search, "which port does the staging database use?")
    assert ui.rows() == ["The staging database listens on port 5433"]
    assert "nearest" in ui.window.list_tab.hint.text()


def test_no_match_offers_to_clear_the_filters(ui):
    ui.add("one thing")
    ui.type(ui.window.search, "zzqx")
    assert "No memory matches" in shown_text(ui.window.list_tab)
    ui.press("Clear the filters")
    assert (ui.rows(), ui.window.search.text()) == (["one thing"], "")


def test_an_input_method_searches_only_what_it_commits(ui):
    ui.add("把Redis缓存迁到D盘", "huan is a name")
    QApplication.sendEvent(ui.window.search, QInputMethodEvent("huan", []))
    ui.capture("Where are the logs kept?", "Under var/log/app, for a week.")
    assert ui.selection.filter.query == ""
    commit = QInputMethodEvent()
    commit.setCommitString("缓存")
    QApplication.sendEvent(ui.window.search, commit)
    ui.settle()
    assert ui.rows() == ["把Redis缓存迁到D盘"]


def test_chips_count_and_filter(ui):
    for category, count in (("fact", 3), ("plan", 2), ("person", 1)):
        ui.add(
            *(distinct_text((category, n)) for n in range(count)), category=category, category_source="user"
        )
    chips = ui.window.list_tab.chips.chips
    ui.click(chips["plan"])
    assert (len(ui.rows()), chips["fact"].count, chips["plan"].isChecked()) == (2, 3, True)
    ui.click(chips["person"], CTRL)
    assert len(ui.rows()) == 3
    ui.click(chips["fact"])
    ui.click(chips["fact"])
    assert len(ui.rows()) == 6


def test_projects_of_one_name_are_told_apart_in_the_filter(ui, tmp_path):
    for owner, text in (("甲方", "The port is 7311"), ("乙方", "Deploys go out on Monday")):
        (tmp_path / owner / "api").mkdir(parents=True)
        ui.submit(Save(text, caller=Caller("cli", cwd=str(tmp_path / owner / "api"))))
    ui.choose(ui.window.list_tab.project, f"api ({tmp_path / '甲方' / 'api'})")
    assert ui.rows() == ["The port is 7311"]
    ui.choose(ui.window.list_tab.project, "No project")
    assert ui.rows() == []


def test_views_sorting_and_figures(ui):
    ui.add("often", hits=9, feedback_useful=3, merged_count=2)
    ui.add("muted", hits=3, feedback_useless=3, useless_streak=3)
    ui.add("kept", pinned=True)
    ui.add("barred", blocked=True)
    tab = ui.window.list_tab
    figures = {name: figure.text() for name, figure in tab.figures.items()}
    assert figures == {"recalls": "12", "useful": "50%", "merged": "2", "suppressed": "1"}
    ui.choose(tab.order, "Most recalled")
    assert ui.rows()[:2] == ["often", "muted"]
    for view, text in (("pinned", "kept"), ("blocked", "barred"), ("suppressed", "muted")):
        ui.click(tab.sidebar.buttons[view])
        assert ui.rows() == [text]


def test_markup_is_shown_as_text(ui):
    markup = "<b>bold</b> <img src=x>"
    ui.add(markup, topic=markup, tags=("<i>",), project="<u>p</u>")
    ui.click_row(0)
    assert markup in [text.toPlainText() for text in ui.details.sheet.texts]
    assert {label.textFormat() for label in ui.window.findChildren(QLabel)} == {Qt.TextFormat.PlainText}


def test_a_live_capture_moves_neither_selection_nor_scroll_nor_an_edit(ui):
    fill(ui.engine, 200, created_at="2026-01-01T00:00:00.000Z")
    ui.settle()
    ui.list.verticalScrollBar().setValue(100 * ui.list.delegate.height_px + 7)
    ui.click_row(103)
    chosen, place = ui.selection.ids, ui.list.visualRect(ui.list.currentIndex())
    ui.key(Qt.Key.Key_F2)
    editor = ui.details.editor.text
    ui.type(editor, " half typed")
    ui.capture("Where are the logs kept?", "Under var/log/app, for a week.")
    assert len(ui.rows()) > 200
    assert ui.selection.ids == chosen == (ui.list.rows.listing[ui.list.currentIndex().row()].id,)
    assert ui.list.visualRect(ui.list.currentIndex()) == place
    assert ui.list.selectionModel().isSelected(ui.list.currentIndex())
    assert editor.hasFocus() and editor.toPlainText().endswith(" half typed")


def test_a_memory_that_an_agent_supersedes_stays_in_the_details(ui):
    old = ui.submit(Save("支付服务的生产环境数据库连接池上限设置为 20")).ids
    ui.click_row(0)
    new = ui.submit(Save("支付服务的生产环境数据库连接池上限设置为 80")).ids
    assert ui.selection.ids == old
    ui.press("Show the newer one")
    assert ui.selection.ids == new


def test_a_progress_line_does_not_look_like_its_turn_again(ui, tmp_path):
    prompt = "Why is the order history query slow?"
    turn = Turn("dsh", "s", stamp(utc_now()), "1", str(tmp_path), prompt, "It pages with OFFSET.", ("grep",))
    ui.submit(Capture((turn,)))
    assert {line_of(memory) for memory in ui.selection.listing.memories} == {
        (prompt, "It pages with OFFSET."),
        ("Left off here", "grep×1"),
    }


def test_a_daily_notes_row_leads_with_its_whole_breadcrumb(ui):
    ui.submit(WriteNote(Caller("dsh"), "Build > Cache", "Clear it after a Node upgrade."))
    [block] = ui.until(lambda: list(ui.selection.listing.memories))
    assert line_of(block) == ("Build > Cache", "Clear it after a Node upgrade.")
