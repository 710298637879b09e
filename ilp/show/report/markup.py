"""Writes a page as one HTML file, which loads nothing and runs no script but its own."""

from base64 import b64encode
from hashlib import sha256
from importlib.resources import files

from ilp.show.accounts import Mark
from ilp.show.report.blocks import BlockWriter, marked, text
from ilp.show.report.page import Entry, Page, Section
from ilp.version import VERSION

_SECTION_ROOM = 600_000  # characters, for what a section has besides its entries
_ENTRIES_ROOM = 4_000_000  # for all its entries
_TITLE_WIDTH = 160

_DOCUMENT = """<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'sha256-{digest}'; \
style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="generator" content="ilp {version}">
<link rel="icon" href="data:,">
<title>{title}</title>
<style>{style}</style>
<script>{script}</script>
</head>
<body>
<header><h1>{title}</h1><p>{subtitle}</p></header>
<nav class="tabs" aria-label="Sections">{tabs}<button class="back" disabled>Back</button></nav>
<main>
{sections}
</main>
</body>
</html>
"""

_BROWSER = """<div class="browser">
<nav class="index" aria-label="{title}">
<div class="filters"><input type="search" placeholder="Filter" aria-label="Filter">{switch}</div>
<ol>{index}</ol>
</nav>
<div class="detail">
<div class="stepper">\
<button data-move="first" title="Home">First</button>\
<button data-move="previous" title="Left arrow">← Previous</button>\
<output></output>\
<button data-move="next" title="Right arrow">Next →</button>\
<button data-move="last" title="End">Last</button>\
</div>
{entries}
</div>
</div>"""


def document(page: Page) -> str:
    """Return a page's HTML."""
    sections = [each for each in page.sections if each.blocks or each.entries]
    writer = BlockWriter(
        {each.id for each in sections} | {entry.id for each in sections for entry in each.entries}
    )
    style, script = (files(__package__).joinpath(name).read_text("utf-8") for name in ("page.css", "page.js"))
    return _DOCUMENT.format(
        digest=b64encode(sha256(script.encode()).digest()).decode(),
        version=VERSION,
        title=text(page.title, _TITLE_WIDTH),
        subtitle=text(page.subtitle),
        style=style,
        script=script,
        tabs="".join(f'<a href="#{each.id}">{text(each.title)}</a>' for each in sections),
        sections="\n".join(_section(each, writer) for each in sections),
    )


def _section(section: Section, writer: BlockWriter) -> str:
    parts = [f"<h2>{text(section.title)}</h2>", writer.write(section.blocks, _SECTION_ROOM)]
    if entries := section.entries:
        room = min(_ENTRIES_ROOM // len(entries), _SECTION_ROOM)
        has_switch = section.barred and any(each.mark is Mark.BARRED for each in entries)
        browser = _BROWSER.format(
            title=text(section.title),
            switch=f'<label><input type="checkbox"> {text(section.barred)}</label>' if has_switch else "",
            index="\n".join(map(_line, entries)),
            entries="\n".join(_article(each, writer.write(each.blocks, room)) for each in entries),
        )
        parts.append(browser)
    return "\n".join([f'<section id="{section.id}">', *parts, "</section>"])


def _line(entry: Entry) -> str:
    title = text(entry.title[:_TITLE_WIDTH] + "…" * (len(entry.title) > _TITLE_WIDTH))
    aside = entry.aside and f" <small>{text(entry.aside, _TITLE_WIDTH)}</small>"
    return f'<li{marked(entry.mark)}><a href="#{entry.id}"><span>{title}</span>{aside}</a></li>'


def _article(entry: Entry, body: str) -> str:
    return f'<article id="{entry.id}" tabindex="-1"><h2>{text(entry.heading)}</h2>\n{body}</article>'
