"""What a lesson keeps from being changed or seen. Outside a lesson, nothing."""

from PySide6.QtCore import QObject, Signal

from ..contents import Contents
from ..training.edits import ChangeNetwork, Restore, RunAction


class Locks(QObject):
    """Every edit and every command to the run passes here, whichever key or menu it came by."""

    changed = Signal()
    refused = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.locked: frozenset[str] = frozenset()  # Of training, weights, samples and the settings.
        self.conceals = False  # The outputs, and all that is worked out from them.
        self.tabs: tuple[str, ...] = ()  # If any, the only ones on offer.
        self.settings: frozenset[str] = frozenset()  # If any, the only ones in the form.

    def refuses(self, *names: str) -> bool:
        """If any of them is locked, and then it says so."""
        name = next((each for each in names if each in self.locked), None)
        if name is not None:
            self.refused.emit(name)
        return name is not None

    def refuses_edit(self, before: Contents, after: Contents, action: RunAction) -> bool:
        if not self.locked:
            return False
        changes = after.settings.differences(before.settings)
        if "recipe" not in changes:  # What the recipe chooses afresh is not the student's doing.
            chosen = after.preset.differences(before.preset).items()
            changes = {
                name: value for name, value in changes.items() if (name, value) not in chosen
            }
        names = list(changes)
        if after.table is not before.table or after.test is not before.test:
            names.insert(0, "samples")
        if isinstance(action, ChangeNetwork):
            is_resized = action.sets_settings and bool(changes)
            names += [] if is_resized else ["hidden" if action.sets_settings else "weights"]
        if isinstance(action, Restore) or after.pins != before.pins:
            names.append("training")
        return self.refuses(*names)
