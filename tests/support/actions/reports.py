"""The report, of whatever the run is at the time."""


def write_a_report(user):
    lab = user.lab
    lab.pause()
    model, path = lab.snapshot and lab.snapshot.model, user.folder / "report.html"
    if not model or model.origin == "random" or not lab.document.model or lab.snapshot.cycle > 2000:
        return
    path.unlink(missing_ok=True)
    with lab.answering(path):
        lab.menu("File", "Write a Report")
    assert "</html>" in path.read_text(encoding="utf-8")
    lab.document.notices.dismiss()  # Its button would start a browser.


ACTIONS = {write_a_report: 1}
