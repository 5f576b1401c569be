"""The project as each step was left, so that Back and the next launch find it so."""

from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress

from ...engine import InputError, Project, open_project
from ...engine.lessons import RecordFolder
from ...engine.progress import Progress
from ...engine.project import save_project
from ..document import Document
from ..tasks import Task, result_of


class KeptSteps:
    def __init__(self, document: Document, folder: RecordFolder) -> None:
        self._document, self._folder = document, folder
        self._requests: dict[int, Future[tuple[Project, int]]] = {}
        self._forgotten: set[int] = set()
        self._writing: Task | None = None

    def keep(self, step: int) -> None:
        self._requests[step] = request = self._document.request_project()
        self._forgotten.discard(step)
        path = self._folder.project(step)
        self._in_turn(
            lambda progress: save_project(result_of(request, progress)[0], path, progress)
        )

    def forget(self, step: int) -> None:
        self._forgotten.add(step)
        self._in_turn(lambda _: self._folder.forget_projects(step))

    def project(self, step: int, progress: Progress) -> Project | None:
        """For a task, since it waits. None if the step was never kept, or its file is damaged."""
        if step in self._forgotten:
            return None
        if step in self._requests:
            return result_of(self._requests[step], progress)[0]
        with suppress(InputError):
            return open_project(self._folder.project(step))
        return None

    def finish(self, progress: Progress) -> None:
        """Waits until all is written."""
        if self._writing:
            with suppress(InputError):  # The record's own fault has said so.
                result_of(self._writing.future, progress)
            self._writing.join()

    def _in_turn(self, work: Callable[[Progress], object]) -> None:
        earlier = self._writing

        def after_the_last(progress: Progress) -> None:
            if earlier:
                earlier.join()
            work(progress)

        self._writing = Task(after_the_last)
