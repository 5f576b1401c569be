"""Try Many."""


def try_many(user):
    lab, random = user.lab, user.random
    lab.menu("Train", "Try Many")
    dialog = lab.window.side.page("compare").trials
    form = dialog.form
    if random.random() < 0.5:
        lab.click(form.add_button if len(form.lines) < 2 else form.lines[0].remove_button)
    chooser = random.choice(form.lines).varied
    chooser.setCurrentIndex(random.randrange(chooser.count()))
    chooser.activated.emit(0)
    lab.click(dialog.run_button)
    lab.qtbot.wait(random.choice([0, 150]))
    dialog.grab()
    if count := dialog.tree.topLevelItemCount():
        dialog.tree.setCurrentItem(dialog.tree.topLevelItem(random.randrange(count)))
        lab.click(random.choice([dialog.copy_button, dialog.pin_button, dialog.adopt_button]))
    dialog.hide()
    lab.wait(lambda: not dialog.is_busy)


ACTIONS = {try_many: 0.6}
