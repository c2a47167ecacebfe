from dsh_memory.model.commands import Injected, Save
from dsh_memory.model.turn import Caller
from tests.support.pools import distinct_text, file_contents
from tests.support.window import cells, shown_text

FACT = "The staging database listens on port 5433"
QUESTION = "which port does the staging database listen on?"


def ask(ui, page, prompt):
    page.prompt.setPlainText(prompt)
    page.refresh()
    ui.settle()


def test_a_prompt_shows_the_exact_injection_and_the_gate_and_changes_nothing(ui, paths):
    ui.add(FACT, "The office database of plants lists every fern", *map(distinct_text, range(30)))
    page = ui.page("recall")
    before = file_contents(paths.pool)
    ask(ui, page, QUESTION)
    with ui.engine.read() as view:
        recalled = view.recall(QUESTION, Caller())
    assert FACT in recalled.message and page.output.toPlainText() == recalled.message
    shown, best = shown_text(page), recalled.candidates[0]
    assert all(f"{figure:.2f}" in shown for figure in (best.score, best.bm25, best.vector, best.coverage))
    assert shown.index(FACT) < shown.index("The gate cuts here") < shown.index("every fern")
    ui.press("Classic")
    assert ui.engine.settings.recall_mode == "hybrid" and file_contents(paths.pool) == before
    ui.click(page.adopt)
    assert ui.engine.settings.recall_mode == "classic"
    ask(ui, page, "写一首秋天的诗")
    assert page.output.toPlainText() == ""


def test_a_private_memory_is_previewed_only_in_its_own_project(ui, tmp_path):
    (folder := tmp_path / "nda").mkdir()
    ui.engine.configure({"workspaces": {str(folder): "private"}})
    ui.submit(Save(FACT, caller=Caller("cli", cwd=str(folder))))
    page = ui.page("recall")
    ask(ui, page, QUESTION)
    assert page.output.toPlainText() == ""
    ui.choose(page.project, "nda")
    assert FACT in page.output.toPlainText()


def test_the_opening_index_is_shown_with_what_did_not_fit(ui):
    ui.add(*map(distinct_text, range(60)), category="fact", category_source="user")
    page = ui.page("opening")
    with ui.engine.read() as view:
        opening = view.opening(Caller())
    assert page.output.toPlainText() == opening.message
    assert [line[2] for line in cells(page.left_out)] == [memory.text for memory in opening.left_out] != []


def test_the_log_sums_each_conversation_and_takes_votes(ui):
    first, second = ui.add(FACT, "Lunch is at noon")
    ui.submit(Injected(Caller("codex", "other"), ids=(second,), query="lunch?", chars=50))
    ui.submit(Injected(Caller("dsh", "talk"), form="index", ids=(second,), chars=1000))
    ui.submit(
        Injected(Caller("dsh", "talk"), ids=(first,), reasons=("words: port",), query=QUESTION, chars=234)
    )
    page = ui.page("log")
    assert [(line[1], *line[4:]) for line in cells(page.conversations)] == [
        ("DeepSeek Harness", "2", "1,234"),
        ("Codex", "1", "50"),
    ]
    assert cells(page.entries)[0][1:] == [QUESTION, FACT, "words: port"]
    for button in (page.useful, page.useless, page.block):
        ui.click(button)
    memory = ui.stored(first)
    assert (memory.feedback_useful, memory.feedback_useless, memory.blocked) == (1, 1, True)
    ui.press("Show in list")
    assert (ui.window.tab, ui.selection.ids) == ("list", (first,))


def test_a_long_paste_is_asked_whole_and_with_its_lines(ui):
    ui.add(FACT, *map(distinct_text, range(30)))
    page = ui.page("recall")
    paste = "INFO tick\n" * 10_000 + QUESTION
    page.prompt.insertPlainText(paste)
    ui.until(lambda: FACT in page.output.toPlainText())
    assert page.prompt.toPlainText() == paste
