"""Pictures of an evaluation: learning curves, scores with their intervals, and confusion matrices."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from ilp.evaluate.report import Evaluation
from ilp.evaluate.scores import CONFIDENCE, Score
from ilp.show.evaluation import MOST_CLASSES, count_text, label_text, measure_text, title_of
from ilp.show.pictures.canvas import Canvas
from ilp.show.pictures.colours import hue
from ilp.show.pictures.lettering import PLAIN, SMALL
from ilp.show.pictures.picture import Picture

_WIDTH, _HEIGHT, _ROW = 520, 300, 34
_NAME_ROOM = 170
_MOST_RUNS = 100  # that are each shown as a dot


class _Axis(NamedTuple):
    """Round numbers that span some values, over so many pixels."""

    ticks: Sequence[float]
    length: float
    spell: Callable[[float], str]

    @staticmethod
    def of(values: Sequence[float], length: float, *, percent: bool = False, whole: bool = False) -> _Axis:
        finite = [each for each in values if math.isfinite(each)] or [0]
        low, high = min(finite), max(finite)
        if high - low <= abs(high) * 1e-4:
            low, high = (max(low - 0.05, 0), min(high + 0.05, 1)) if percent else (0, 2 * high or 1)
        unit = 10.0 ** math.floor(math.log10((high - low) / 6))
        step = max(
            next(unit * each for each in (1, 2, 5, 10, 20) if (high - low) / (unit * each) <= 6), whole
        )
        ticks = [step * n for n in range(math.floor(low / step + 1e-9), math.ceil(high / step - 1e-9) + 1)]
        return _Axis(ticks, length, (lambda tick: f"{tick * 100:.6g}%") if percent else "{:,.7g}".format)

    def place(self, value: float) -> float:
        share = (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0])
        return self.length * (min(max(share, 0), 1) if math.isfinite(share) else 1)


def evaluation_pictures(evaluation: Evaluation) -> Iterator[Picture]:
    """Yield the learning curves if there are any, the scores, and each method's confusion matrix."""
    scores, design = evaluation.scores, title_of(evaluation)
    measure = "accuracy" if evaluation.classes else "root mean squared error"
    if scores[0].curve:
        legend = [(hue(number), each.method) for number, each in enumerate(scores)]
        caption = f"{design}. The bands are {CONFIDENCE:.0%} intervals."
        yield Picture("curve", "Learning curve", partial(_curves, scores, measure), caption, legend)
    caption = f"{design}. The lines are {CONFIDENCE:.0%} intervals"
    caption += ", and each small dot is one run." if 1 < evaluation.runs <= _MOST_RUNS else "."
    yield Picture("scores", measure.capitalize(), partial(_scores, scores), caption)
    labels = list(map(label_text, evaluation.classes))
    for score in scores if labels else ():
        caption = f"{design}." + f" Only the {MOST_CLASSES} largest classes are shown." * (
            len(labels) > MOST_CLASSES
        )
        draw = partial(_confusion, labels, score.confusion or ())
        yield Picture("confusion", f"Confusion matrix of {score.method}", draw, caption)


def _curves(scores: Sequence[Score], measure: str) -> Canvas:
    points = [point for each in scores for point in each.curve]
    across = _Axis.of([0, *(each.examples for each in points)], _WIDTH, whole=True)
    up = _Axis.of([end for each in points for end in each.interval], _HEIGHT, percent=scores[0].rmse is None)
    canvas, top = Canvas(), SMALL.height / 2
    left, bottom = max(SMALL.width(up.spell(tick)) for tick in up.ticks) + PLAIN.height + 16, top + _HEIGHT
    canvas.upright(PLAIN.height / 2, top + (_HEIGHT + PLAIN.width(measure)) / 2, measure, PLAIN, "muted")
    for tick in up.ticks:
        y = bottom - up.place(tick)
        canvas.line((left, y), (left + _WIDTH, y), stroke="faint")
        canvas.text(left - 8, y - SMALL.height / 2, up.spell(tick), SMALL, "muted", "end")
    _ruler(canvas, across, left, top, bottom)
    canvas.text(left + _WIDTH / 2, canvas.height + 4, "training examples", PLAIN, "muted", "middle")

    def at(examples: float, figure: float) -> tuple[float, float]:
        return left + across.place(examples), bottom - up.place(figure)

    for number, score in enumerate(scores):
        lows, highs = ([at(each.examples, each.interval[end]) for each in score.curve] for end in (0, 1))
        canvas.path(["M", *lows, *reversed(highs), "Z"], fill=hue(number), fill_opacity=0.12)
    for number, score in enumerate(scores):
        line = [at(each.examples, each.figure) for each in score.curve]
        canvas.line(*line, stroke=hue(number), stroke_width=2.2, stroke_linejoin="round")
        for point, place in zip(score.curve, line, strict=True):
            tip = f"{score.method}: {measure_text(score, point.figure)} after {point.examples:,.0f} examples"
            with canvas.group("point", tip):
                canvas.dot(*place, 4, fill=hue(number), stroke="paper")
    return canvas


def _scores(scores: Sequence[Score]) -> Canvas:
    runs = [each.runs if 1 < len(each.runs) <= _MOST_RUNS else () for each in scores]
    values = [value for each, own in zip(scores, runs, strict=True) for value in (*each.interval, *own)]
    axis = _Axis.of(values, _WIDTH - 60, percent=scores[0].rmse is None)
    canvas, names = Canvas(), [PLAIN.cut(each.method, _NAME_ROOM) for each in scores]
    left = max(*map(PLAIN.width, names), 30) + 16
    _ruler(canvas, axis, left, 0, _ROW * len(scores))
    for number, (score, name, own) in enumerate(zip(scores, names, runs, strict=True)):
        y, colour, figure = _ROW * (number + 0.5), hue(number), score.after(0).figure
        canvas.text(left - 16, y - PLAIN.height / 2, name, PLAIN, "ink", "end")
        with canvas.group("score", " to ".join(measure_text(score, end) for end in score.interval)):
            for each in own:
                canvas.dot(left + axis.place(each), y + 9, 2.2, fill=colour, fill_opacity=0.45)
            ends = ((left + axis.place(end), y) for end in score.interval)
            canvas.line(*ends, stroke=colour, stroke_width=3, stroke_linecap="round")
            canvas.dot(left + axis.place(figure), y, 6, fill=colour, stroke="paper", stroke_width=1.5)
        size = "" if score.size is None else f", {score.size:,.1f} rules"
        canvas.text(left + axis.length + 16, y - PLAIN.height / 2, measure_text(score, figure) + size, PLAIN)
    return canvas


def _ruler(canvas: Canvas, axis: _Axis, left: float, top: float, bottom: float) -> None:
    for tick in axis.ticks:
        x = left + axis.place(tick)
        canvas.line((x, top), (x, bottom), stroke="faint")
        canvas.text(x, bottom + 8, axis.spell(tick), SMALL, "muted", "middle")
    canvas.line((left, bottom), (left + axis.length, bottom), stroke="line")


def _confusion(labels: Sequence[str], counts: Sequence[Sequence[float]]) -> Canvas:
    """A cell is as strong as its share of its row."""
    shown = sorted(sorted(range(len(labels)), key=lambda each: -sum(counts[each]))[:MOST_CLASSES])
    names = [PLAIN.cut(labels[each], _NAME_ROOM) for each in shown]
    longest, height = max(map(PLAIN.width, names)), 40 if len(shown) <= 6 else 24
    width = max(height, *(PLAIN.width(count_text(counts[a][b])) + 10 for a in shown for b in shown))
    is_level = len(shown) * longest <= _WIDTH or longest + 6 <= width
    width = max(width, longest + 10) if is_level else width
    left, top = longest + PLAIN.height + 18, PLAIN.height + 10 + (PLAIN.height if is_level else longest)
    canvas = Canvas()
    canvas.text(left + width * len(shown) / 2, 0, "predicted", SMALL, "muted", "middle")
    canvas.upright(
        PLAIN.height / 2, top + (height * len(shown) + SMALL.width("true")) / 2, "true", SMALL, "muted"
    )
    for place, (true, name) in enumerate(zip(shown, names, strict=True)):
        middle, y, total = left + width * (place + 0.5), top + height * place, sum(counts[true])
        if is_level:
            canvas.text(middle, top - PLAIN.height - 4, name, PLAIN, "ink", "middle")
        else:
            canvas.upright(middle, top - 6, name, PLAIN)
        canvas.text(left - 8, y + (height - PLAIN.height) / 2, name, PLAIN, "ink", "end")
        for column, said in enumerate(shown):
            x, count = left + width * column, counts[true][said]
            colour = "grey-soft" if not count else "blue" if true == said else "orange"
            strength = 0.14 + 0.44 * count / total if count else None
            canvas.rect(x + 1, y + 1, width - 2, height - 2, rx=4, fill=colour, fill_opacity=strength)
            if count or len(shown) <= 6:
                text = count_text(count)
                canvas.text(x + width / 2, y + (height - PLAIN.height) / 2, text, PLAIN, "ink", "middle")
    return canvas
