"""Results as Markdown, worst first."""

from benchmarks.suite.case import WAYS
from benchmarks.suite.results import ratios, seconds

HEADINGS = ["case", "large input", "against", "command", "REPL", "library", "growth", "peak MB"]
LEGEND = """\
Each way shows our CPU seconds on the large input, our speed as a multiple of the other's, and in brackets
that multiple on an input a tenth the size. Losses are bold. `>` marks a peer that was stopped. The command
and the REPL are whole processes on both sides. The library is the job alone, on both sides, except that
FOIL 6.4, Popper and Graphviz are always whole processes; learning there leaves out writing a table's model
as text. Growth is the large input's time over the small one's. Peak memory is our greatest, and then the
other's least."""


def markdown(results):
    """Return the whole report."""
    results = sorted(results, key=lambda each: each.worst)
    seeds = ", ".join(map(str, sorted({each.seed for each in results})))
    sections = {
        "Beside peers": table([each for each in results if each.has_peer]),
        "Beside baselines, which do a simpler job": table([each for each in results if not each.has_peer]),
        "Runs that do not count": "\n".join(f"- {note}" for each in results for note in faults(each)),
    }
    parts = [f"### {title}\n\n{text}" for title, text in sections.items() if text]
    return "\n\n".join([f"{LEGEND} Seed: {seeds}.", *parts]) + "\n"


def table(results):
    """Return a table with a row for each case, or nothing if there is none."""
    rows = [_line(HEADINGS), _line(["---"] * len(HEADINGS)), *map(row, results)]
    return "\n".join(rows) if results else ""


def row(result):
    """Return a case's row."""
    small, large = ratios(result.small), ratios(result.large)
    ours = {each.name: each for each in result.large if each.name in WAYS}
    others = [each.theirs for each in large.values()]
    memory = f"{max(each.megabytes for each in ours.values()):.0f}"
    return _line(
        [
            f"`{result.name}`",
            f"{result.size:,} {result.unit}",
            ", ".join(dict.fromkeys(each.name for each in others)),
            *(_cell(ours[way], large.get(way), small.get(way)) if way in ours else "" for way in WAYS),
            "" if result.has_failed else f"{result.growth:.1f}",
            f"{memory} / {min(each.megabytes for each in others):.0f}" if others else memory,
        ]
    )


def faults(result):
    """Say why each of a case's runs that does not count does not."""
    return [
        f"`{result.name}`, {size} input, {run.name}: {run.fault}"
        for size, runs in (("small", result.small), ("large", result.large))
        for run in runs
        if run.fault
    ]


def _cell(run, large, small):
    if run.fault:
        return "**wrong**"
    time = f"{'over ' * run.is_stopped}{seconds(run, run.name):.2g} s"
    return f"{time}, {_speed(large)} ({_speed(small)})"


def _speed(ratio):
    if ratio is None or (ratio.ours.is_stopped and ratio.theirs.is_stopped):
        return "?"
    bound = ">" if ratio.theirs.is_stopped else "<" if ratio.ours.is_stopped else ""
    text = f"{bound}{float(f'{ratio.speed:.2g}'):g}x"
    return f"**{text}**" if ratio.speed < 1 else text


def _line(cells):
    return f"| {' | '.join(cells)} |"
