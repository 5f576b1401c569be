"""Choosing a language, and what the window does for Chinese."""

import sys
from pathlib import Path

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtGui import QTextLayout
from PySide6.QtWidgets import QApplication, QMessageBox
from scripted import home_in, run_scripted

from backproplab.app.document.notices import Notice
from backproplab.app.theme import has_font_for
from backproplab.app.widgets import action, key_name, tool_button
from backproplab.app.window.language_menu import LanguageMenu
from backproplab.engine import example, open_project, save, train
from backproplab.engine.language import LANGUAGE, OVERRIDE, chosen_language
from backproplab.engine.project import EXTENSION

FILE = f"my work{EXTENSION}"


@pytest.fixture
def chinese(application, tmp_path, monkeypatch):
    if not has_font_for("zh_CN"):
        pytest.skip("No font has Chinese.")
    for name, value in home_in(tmp_path).items():
        monkeypatch.setenv(name, value)
    monkeypatch.delenv(OVERRIDE)


def entries(window):
    return {each.text(): each for each in window.findChild(LanguageMenu).actions()}


def seen(window):
    state, document = window.files.state, window.document
    layout = QTextLayout("骨", window.font())
    layout.beginLayout()
    layout.createLine()
    return {
        "language": LANGUAGE,
        "caption": window.caption.text.toolTip() or window.caption.text.text(),
        "work": [state.name, str(state.path), state.is_modified, document.settings.rate],
        "cycle": document.snapshot.cycle,
        "button": window.controls.train_button.text(),
        "cancel": QApplication.translate("QPlatformTheme", "Cancel"),
        "fonts": [run.rawFont().familyName() for run in layout.glyphRuns()],
        "languages": list(entries(window)),
    }


def look(window, note):
    note(**seen(window))
    window.files.state.is_modified = False
    window.close()


def edit_and_change_language(window, note):
    if LANGUAGE != "en":
        look(window, note)
        return
    window.document.edit_settings("Change", rate=0.125)
    note(**seen(window))
    QTimer.singleShot(0, lambda: QApplication.activeModalWidget().defaultButton().click())
    entries(window)["繁體中文"].trigger()


def save_and_look(window, note):
    assert window.files.save_to(Path(FILE))
    look(window, note)


def test_a_restart_changes_the_language_and_keeps_unsaved_work(chinese, tmp_path):
    save(train(example("xor")), path := tmp_path / FILE)
    before, after = run_scripted(tmp_path, edit_and_change_language, path)
    assert before["work"] == after["work"] == ["my work", str(path), True, 0.125]
    assert before["cycle"] == after["cycle"] > 0
    assert (after["language"], after["button"], after["cancel"]) == ("zh_TW", "訓練", "取消")
    assert not [name for name in after["fonts"] if name.endswith(("JP", "KR", "SC"))]
    assert open_project(path).settings.rate != 0.125
    assert not list(tmp_path.glob("backproplab/recovery/*"))


def test_a_project_saved_in_one_language_reads_naturally_in_another(chinese, tmp_path):
    [first] = run_scripted(tmp_path, save_and_look, LANGUAGE="zh_CN")
    [second] = run_scripted(tmp_path, look, FILE, LANGUAGE="zh_TW")
    assert "神经元" in first["caption"] and "神經元" in second["caption"]
    assert open_project(tmp_path / FILE).notes == example("xor").notes


@pytest.mark.skipif(sys.platform != "linux", reason="other systems come with Chinese")
def test_with_no_font_for_chinese_the_window_says_so_in_english(tmp_path):
    (fonts := tmp_path / "fonts.conf").write_text("<fontconfig/>")
    [shown] = run_scripted(
        tmp_path, look, "--example", "and", LANGUAGE="zh_CN", FONTCONFIG_FILE=str(fonts)
    )
    assert "apt-get install fonts-noto-cjk" in shown["caption"]
    assert shown["work"][0] == "AND"
    assert all(text.isascii() and OVERRIDE not in text for text in shown["languages"])


@pytest.mark.parametrize("is_saved", [False, True])
def test_work_that_needed_no_saving_needs_none_after_a_restart(launch, tmp_path, is_saved):
    lab = launch()
    lab.load("circle", rate=0.125)
    assert not is_saved or lab.window.files.save_to(tmp_path / FILE)
    old = lab.window.files
    old.hand_over()
    assert not lab.window.isVisible()
    lab = launch()
    lab.window.files.take_over(old.handed_over)
    lab.settle()
    state = lab.window.files.state
    assert (state.file, state.example_name) == (old.state.file, old.state.example_name)
    assert not state.is_modified and lab.document.settings.rate == 0.125
    lab.wait(lambda: not old.handed_over.exists())


def test_the_window_stays_if_its_work_cannot_be_kept(chinese, lab, tmp_path):
    (tmp_path / "recovery").write_text("in the way")
    with lab.answering("重启(R)", QMessageBox.accept) as said:
        entries(lab.window)["简体中文"].trigger()
    assert "简体中文" in said[0] and "Cannot write" in said[1]
    assert lab.window.isVisible() and not lab.window.files.handed_over


def test_the_choice_is_kept_for_later_and_an_override_is_named(chinese, lab, monkeypatch):
    with lab.answering("稍后"):
        entries(lab.window)["简体中文"].trigger()
    assert chosen_language() == "zh_CN" and lab.window.isVisible()
    monkeypatch.setenv(OVERRIDE, "en")
    with lab.answering("關閉") as said:
        entries(lab.window)["繁體中文"].trigger()
    assert f"{OVERRIDE}=en" in said[0] and chosen_language() == "zh_TW"
    monkeypatch.setenv("LANGUAGE", "en")
    entries(lab.window)["Follow the &System"].trigger()
    assert chosen_language() is None


def test_a_button_shows_no_access_key(lab):
    entry = action(lab.window, "打开(&O)…", print, "open")
    button = tool_button(entry)
    button.setParent(lab.window)
    assert (button.text(), button.toolTip()) == ("打开", f"打开 ({key_name('open')})")
    entry.setText("暂停(&P)")
    assert button.text() == "暂停"


def test_a_long_notice_without_spaces_is_shortened(lab):
    lab.document.notices.show(Notice("很长的通知，" * 200))
    caption = lab.window.caption
    assert caption.text.text().endswith("…") and len(caption.text.text()) > 20
    assert caption.height() < 6 * caption.fontMetrics().height()
