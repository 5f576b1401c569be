"""Takes the pictures of the README and the tutorial, into docs/images.

python tests/benchmarks/pictures.py        (Linux; needs xvfb-run)
BACKPROPLAB_LANGUAGE=zh_CN python tests/benchmarks/pictures.py

Both need PYTHONPATH=tests/support.
"""

from pathlib import Path

from PIL import Image, ImageSequence
from PySide6.QtGui import QCursor
from screen import close_window, load, open_window, under_xvfb, wait, wait_until
from student import Student, driving

from backproplab.app.application import choose_theme
from backproplab.app.files.animation import write_animation
from backproplab.engine import example
from backproplab.engine.language import LANGUAGE

IMAGES = Path(__file__).parent.parent.parent / "docs/images"


def train(window, name, tab):
    load(window, example(name))
    window.side.show_page(tab)
    window.document.run.train()
    wait_until(lambda: not window.document.run.is_running)
    wait_until(lambda: window.document.expectation.status not in ("looking", "working"))


def save(window, name):
    wait(1.5)
    window.grab().save(str(IMAGES / name))


def lighten(path):
    """Every third frame, in fewer colours, so that the README loads quickly."""
    with Image.open(path) as film:
        frames = [frame.convert("RGB") for frame in ImageSequence.Iterator(film)][::-3][::-1]
    palette = frames[-1].quantize(127)
    first, *others = (each.quantize(palette=palette, dither=Image.Dither.NONE) for each in frames)
    durations = [250] * len(others) + [2500]
    first.save(path, save_all=True, append_images=others, duration=durations, loop=0)


def in_english(window):
    train(window, "xor", "map")
    save(window, "xor.png")
    train(window, "spirals", "map")
    write_animation(window.document, window.arrangement.views, film := IMAGES / "spirals.gif")
    lighten(film)
    train(window, "wave", "series")
    save(window, "forecast.png")
    choose_theme("dark")
    train(window, "digits", "results")
    save(window, "digits.png")


def in_chinese(window):
    student = Student.taking(driving(window), "space")
    for _ in range(3):
        student.do_the_step()
        student.go_on()
    student.do_the_step()
    save(window.lessons.away, "chinese.png")


if __name__ == "__main__":
    under_xvfb()
    main_window = open_window()
    QCursor.setPos(0, 999)  # Or buttons would show under it.
    main_window.resize(1366, 768)
    (in_english if LANGUAGE == "en" else in_chinese)(main_window)
    close_window(main_window)
