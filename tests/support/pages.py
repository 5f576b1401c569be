"""Reads a report as a browser would, and checks what every one must keep to."""

import re
from html.parser import HTMLParser

_TAGS = {
    *("html", "head", "meta", "title", "style", "body", "main", "header", "section", "aside"),
    *("h1", "h2", "h3", "p", "div", "span", "b", "i", "strong", "ul", "li", "dl", "dt", "dd"),
    *("table", "thead", "tbody", "tr", "th", "td", "figure", "figcaption"),
    *("svg", "g", "path", "circle", "text"),
}


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.words, self.headings, self.rows, self.charts, self._open = [], [], [], [], []
        self.feed(source := path.read_text(encoding="utf-8"))
        self.text = " ".join(self.words)
        assert not self._open and not re.search(r"url\(|@import", source.split("</style>")[0])
        assert not re.search(r"\b(nan|inf|None)\b", self.text.replace("Trend None", ""))

    def handle_starttag(self, tag, attrs):
        assert tag in _TAGS
        for name, value in attrs:
            assert not name.startswith("on") and name not in ("href", "src")
            assert name == "aria-label" or not re.search(r"nan|inf", value)
        self._open += [tag] * (tag != "meta")
        self.rows += [[]] * (tag == "tr")
        if tag in ("td", "th"):
            self.rows[-1].append("")
        if tag == "svg" and "aria-label" in dict(attrs):
            self.charts.append(dict(attrs)["aria-label"])

    def handle_endtag(self, tag):
        assert self._open.pop() == tag

    def handle_data(self, data):
        if self._open and self._open[-1] != "style":
            self.words.append(data)
            self.headings += [data] * (self._open[-1] in ("h1", "h2", "h3"))
            if self._open[-1] in ("td", "th"):
                self.rows[-1][-1] += data

    def row(self, first, after=0):
        return [row[1:] for row in self.rows if row[0] == first][after]
