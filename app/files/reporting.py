"""Writing the report on the network that is on show."""

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QWidget

from ...engine.language import tr, tr_as
from ...engine.progress import Progress
from ..document import Document
from ..tasks import result_of, run_task
from .dialogs import choose_destination


def report_on(document: Document, window: QWidget, name: str) -> None:
    from ...engine.reports import write_report  # The window opens sooner without it.

    stem = tr_as("file name", "{name} report", name=name)
    path = choose_destination(window, tr("Write a Report"), stem, {".html": tr("Web page")})
    if not path:
        return
    request = document.request_project(as_shown=True)

    def work(progress: Progress) -> None:
        project, _ = result_of(request, progress)
        write_report(project, path, progress, force=True)  # The file dialog has asked.

    def show() -> None:
        if not QDesktopServices.openUrl(QUrl.fromLocalFile(path)):
            document.notices.tell(
                tr("No browser could be started. The report is {path}.", path=path)
            )

    run_task(window, tr("Writing {name}…", name=path.name), work)
    document.notices.tell(tr("Wrote {name}.", name=path.name), tr("Open It"), show)
