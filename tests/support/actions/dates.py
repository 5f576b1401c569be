"""Dates, series and sequences in the table and its column menu."""

ENTRIES = [
    *("Time", "Sequence", "Group", "Date", "Day First", "Month First", "Year First"),
    *("Known Ahead", "Only from the Past"),
]
DATES = ["31/12/2020", "01/02/2021", "1949-01", "Jan 1949", "18:30", "2020-10-25 02:30+02:00"]


def order_the_rows(user):
    user.go_to_a_cell()
    menu = user.lab.window.table.columns.menu
    menu.aboutToShow.emit()
    offered = [e for e in menu.actions() if e.text().replace("&", "").startswith(tuple(ENTRIES))]
    if offered:
        user.random.choice(offered).trigger()


def type_a_date(user):
    user.go_to_a_cell()
    user.lab.type(user.random.choice(DATES) + "\n")
    user.lab.press("Esc")


def paste_a_column_of_dates(user):
    lab = user.lab
    lab.window.table.columns.add("input")
    lab.sheet.setFocus()
    lab.sheet.go_to(0, lab.sheet.currentIndex().column())
    days = range(len(lab.document.table))
    lab.paste("\n".join(f"{13 + day % 16}/{1 + day // 16 % 12}/2020" for day in days))


ACTIONS = {order_the_rows: 2, type_a_date: 1, paste_a_column_of_dates: 1}
