"""The score to expect on new rows."""


def estimate_the_score(user):
    user.lab.menu("Train", "Estimate the Score")
    headline = user.lab.window.side.show_page("results").headline
    if headline.button.isVisible() and user.random.random() < 0.5:
        user.lab.click(headline.button)
    headline.grab()


ACTIONS = {estimate_the_score: 1}
