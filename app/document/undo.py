"""The undo stack, whose commands each hold one `Edit`."""

from dataclasses import replace
from functools import partial

from PySide6.QtGui import QUndoCommand, QUndoStack

from ...engine import Table
from ..contents import Contents
from ..training.edits import Edit, LeaveRun, RunAction, replaces_run
from ..training.run_worker import RunWorker
from .state import DocumentState

# A step may hold a copy of the whole table, so a large one has fewer.
_MOST_CELLS, _FEWEST_STEPS = 400_000_000, 20


class UndoStack(QUndoStack):
    def __init__(self, state: DocumentState) -> None:
        super().__init__(state)
        self._state = state

    def start_over(self, table: Table) -> None:
        self.clear()
        cells = len(table) * len(table.columns)
        self.setUndoLimit(max(_FEWEST_STEPS, _MOST_CELLS // max(cells, 1)))

    def push_edit(
        self, text: str, after: Contents, action: RunAction, gesture: object = None
    ) -> None:
        """Edits that follow each other with the same `gesture` are undone as one."""
        state = self._state
        if state.locks.refuses_edit(state.contents_to_edit, after, action):
            state.contents_changed.emit()  # So that a field shows its old value again.
            return
        past_cycle = state.past.cycle if state.past and not replaces_run(action) else None
        edit = Edit(state.contents, after, action, past_cycle, gesture or object())
        self.push(_EditCommand(text, state, edit))


class _EditCommand(QUndoCommand):
    """Neither way may fail, since Qt would keep the command all the same."""

    def __init__(self, text: str, state: DocumentState, edit: Edit) -> None:
        super().__init__(text)
        self._state, self._edit = state, edit

    def redo(self) -> None:
        edit = self._edit
        # Of a drag's many edits only the newest need be obeyed, unless one leaves the past.
        self._apply(edit.after, is_undo=False, topic=edit.key if edit.past_cycle is None else None)

    def undo(self) -> None:
        self._apply(self._edit.before, is_undo=True)

    def id(self) -> int:
        return 1  # Qt only offers to merge commands that have one.

    def mergeWith(self, other: QUndoCommand) -> bool:
        if isinstance(other, _EditCommand) and other._edit.key is self._edit.key:
            self._edit = replace(other._edit, before=self._edit.before)
            return True
        return False

    def _apply(self, contents: Contents, is_undo: bool, topic: object = None) -> None:
        edit = self._edit
        call = partial(RunWorker.apply, edit=edit, is_undo=is_undo)
        if isinstance(edit.action, LeaveRun):
            self._state.change_beside_run(contents, call, topic)
        else:
            self._state.change(contents, call, replaces_run(edit.action), topic)
