"""The preview's question about the standard, and its choice of direction."""

from tables import cells

HOUSES = "price,area,age\n" + "".join(f"{n * 7.5},{n * 3.5},{n % 7 + 0.5}\n" for n in range(20))


def test_a_toss_up_is_settled_with_one_click(lab, tmp_path):
    def look(dialog):
        shown = [button for button in dialog.question.buttons if button.isVisible()]
        assert [(b.text(), b.isChecked()) for b in shown] == [("age", True), ("price", False)]
        for _ in range(2):
            lab.click(shown[1])
            assert [button.isChecked() for button in shown] == [False, True]
        assert "Learning 'price'" in dialog.summary.text()
        assert not dialog.notes.isVisible()

    table = lab.open_text(tmp_path / "houses.csv", HOUSES, look)
    assert [column.role for column in table.columns] == ["standard", "input", "input"]


def test_a_clear_standard_is_explained_but_not_asked_about(lab, tmp_path):
    def look(dialog):
        assert not dialog.question.isVisible()
        assert "Passed over 'age'" in dialog.notes.text()

    lab.open_text(tmp_path / "houses.csv", HOUSES.replace("price", "target"), look)


def test_samples_in_columns(lab, tmp_path):
    def look(dialog):
        assert "may be transposed" in dialog.notes.text()
        chooser = dialog.form.choosers["transpose"]
        assert chooser.isVisible()
        chooser.setFocus()
        lab.press("Down")
        assert dialog.summary.text().startswith("7 rows. Learning 'mass'")

    table = lab.open_text(tmp_path / "wide.csv", "size,1,2,3,4,5,6,7\nmass,9,8,7,6,5,4,3\n", look)
    assert cells(table) == {"size": list("1234567"), "mass": list("9876543")}
