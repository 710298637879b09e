"""Puts a report into a page of the manual, and its plot among that page's pictures."""

import shutil

MARK = "<!-- results -->"


def has_place(page):
    """Tell whether a file has the two marks between which a report goes."""
    return page.is_file() and page.read_text().count(MARK) == 2


def publish(folder, page):
    """Replace what stands between a page's marks by the report in a folder."""
    picture = f"pictures/{page.stem}.svg"
    (page.parent / picture).parent.mkdir(exist_ok=True)
    shutil.copyfile(folder / "results.svg", page.parent / picture)
    above, _, below = page.read_text().split(MARK)
    report = f"![Each case's speed beside the other system's, and its growth]({picture})\n\n"
    page.write_text(f"{above}{MARK}\n\n{report}{(folder / 'results.md').read_text()}\n{MARK}{below}")
