"""Results as a picture: each case's speed beside the other system's, and its growth."""

from benchmarks.suite.case import WAYS
from benchmarks.suite.results import ratios
from benchmarks.suite.running import GROWTH

STYLES = dict(zip(WAYS, [("#0072b2", "o"), ("#d55e00", "s"), ("#009e73", "D")], strict=True))


def draw(results, path):
    """Write an SVG with a row for each case, worst first; it needs matplotlib."""
    import matplotlib
    from matplotlib.figure import Figure

    results = sorted(results, key=lambda each: (not each.has_peer, each.worst))
    figure = Figure((10, 1.6 + 0.2 * len(results)), layout="constrained")
    speed, growth = figure.subplots(1, 2, sharey=True, width_ratios=[3, 1])
    _speeds(speed, results)
    _growths(growth, results)
    names = [each.name + " (baseline)" * (not each.has_peer) for each in results]
    speed.set_yticks(range(len(results)), names, fontsize=8)
    for axes in (speed, growth):
        axes.axhline(sum(each.has_peer for each in results) - 0.5, color="black", linewidth=0.8)
    speed.set_ylim(len(results) - 0.5, -0.5)
    figure.legend(loc="outside upper center", ncols=len(WAYS), frameon=False, fontsize=8)
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "ilp"}):
        figure.savefig(path, metadata={"Date": None})


def _speeds(axes, results):
    for way, (colour, marker) in STYLES.items():
        for size, fill in (("large", colour), ("small", "none")):
            found = [ratios(getattr(each, size)).get(way) for each in results]
            speeds = [each.speed if each else float("nan") for each in found]
            style = {"marker": marker, "edgecolors": colour, "facecolors": fill, "s": 18}
            axes.scatter(speeds, range(len(results)), label=f"{way}, {size} input", **style)
    axes.axvline(1, color="black", linewidth=0.8)
    axes.set(xscale="log", xlabel="our speed over the other's; losses are left of the line")
    axes.xaxis.set_major_formatter("{x:g}x")
    axes.grid(color="#dddddd", linewidth=0.5)
    axes.set_axisbelow(True)


def _growths(axes, results):
    axes.barh(range(len(results)), [0 if each.has_failed else each.growth for each in results], color="#999")
    axes.axvline(GROWTH, color="black", linewidth=0.8)
    axes.set_xlabel(f"time for {GROWTH} times the input")
    axes.xaxis.set_major_formatter("{x:g}x")
