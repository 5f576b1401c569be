"""Dimming the commands that a step locks."""

from .lesson_parts import Parts


def dim_locked(parts: Parts) -> None:
    """The document would refuse them anyway."""
    locks = parts.document.locks
    controls, may_train = parts.controls, "training" not in locks.locked
    for entry in (controls.train_action, controls.step_action, controls.reset_action):
        entry.setEnabled(may_train)
    controls.new_weights_action.setEnabled("seed" not in locks.locked)
    for entry in (
        parts.files.append_action,
        parts.files.test_action,
        *parts.table.cells.row_entries,
    ):
        entry.setEnabled("samples" not in locks.locked)
    for entry in (
        *(parts.files.save_action, parts.files.save_as_action, parts.exports.predict_action),
        *(parts.exports.menu.menuAction(), parts.exports.copy_menu.menuAction()),
    ):
        entry.setEnabled(not locks.conceals)
    if controls.figures.isHidden() != locks.conceals:
        controls.figures.setHidden(locks.conceals)
        controls.figures.resized.emit()
