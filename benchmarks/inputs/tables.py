"""Tables whose classes are known, and their text in each format."""

from typing import NamedTuple

import numpy as np

COLOURS = np.array("red green blue black white grey".split())
TEST_ROWS = 400


class Sample(NamedTuple):
    """Columns by name; the last is `class`."""

    columns: dict[str, np.ndarray]

    @property
    def labels(self):
        """The classes, as text."""
        return self.columns["class"].astype(str).tolist()

    def part(self, rows):
        """Return a slice of the rows."""
        return Sample({name: cells[rows] for name, cells in self.columns.items()})

    def lines(self, delimiter=","):
        """Return the rows' text."""
        cells = [map(str, each.tolist()) for each in self.columns.values()]
        return "\n".join(map(delimiter.join, zip(*cells, strict=True))) + "\n"

    def values(self):
        """Return each column's values, joined by commas; a numeric column has none."""
        return {
            name: ",".join(np.unique(cells)) if cells.dtype.kind == "U" else ""
            for name, cells in self.columns.items()
        }

    def csv(self, delimiter=","):
        """Return it with a header."""
        return f"{delimiter.join(self.columns)}\n{self.lines(delimiter)}"

    def arff(self, declared=None):
        """Return it in Weka's format, with its own values or another sample's."""
        kinds = {
            name: f"{{{text}}}" if text else "numeric" for name, text in (declared or self).values().items()
        }
        header = "".join(f"@attribute {name} {kind}\n" for name, kind in kinds.items())
        return f"@relation generated\n{header}@data\n{self.lines()}"

    def orange(self):
        """Return it in Orange's format."""
        kinds = ["d" if text else "c" for text in self.values().values()]
        header = [self.columns, kinds, [""] * (len(kinds) - 1) + ["class"]]
        return "".join("\t".join(line) + "\n" for line in header) + self.lines("\t")

    def names(self):
        """Return the `.names` file that C4.5 needs beside its lines."""
        *attributes, (_, classes) = self.values().items()
        return f"{classes}.\n" + "".join(f"{name}: {text or 'continuous'}.\n" for name, text in attributes)


def train_and_test(kind, chance, rows, noise=0.0):
    """Return training rows, a share of which get another row's class, and test rows without noise."""
    sample = kind(chance, TEST_ROWS + rows)
    train, test = sample.part(slice(TEST_ROWS, None)), sample.part(slice(TEST_ROWS))
    classes = train.columns["class"]
    noisy = np.where(chance.random(rows) < noise, chance.permutation(classes), classes)
    return Sample(train.columns | {"class": noisy}), test


def mixed(chance, rows):
    """Six numbers and six colours, and a class that three rules give."""
    x, c = chance.normal(50, 20, (6, rows)).round(3), chance.integers(0, 6, (6, rows))
    good = ((x[0] > 60) & (c[0] < 2)) | ((x[1] < 30) & (x[2] > 45)) | ((c[1] == 3) & (c[2] != 0))
    return _sample(x, COLOURS[c], np.where(good, "good", "bad"))


def nominal(chance, rows):
    """Eight colours, and one of four classes that a list of rules gives."""
    c = chance.integers(0, 4, (8, rows))
    tests = [c[0] == 0, (c[1] < 2) & (c[2] != 1), (c[3] == c[4]) & (c[5] > 0)]
    return _sample([], COLOURS[c], np.select(tests, ["first", "second", "third"], "other"))


def glyphs(chance, rows):
    """Sixteen small whole numbers, scattered around a centre for each of 26 classes."""
    centres, classes = chance.uniform(3, 12, (16, 26)), chance.integers(0, 26, rows)
    x = (centres[:, classes] + chance.normal(0, 1.8, (16, rows))).round().astype(int)
    return _sample(x, [], np.array(list("ABCDEFGHIJKLMNOPQRSTUVWXYZ"))[classes])


def conjunction(chance, rows):
    """Ten colours, and a class that a conjunction of two tests gives."""
    c = chance.integers(0, 3, (10, rows))
    return _sample([], COLOURS[c], np.where((c[2] == 0) & (c[7] == 1), "yes", "no"))


def measured(chance, rows):
    """Six numbers and six colours, and a numeric target."""
    x, c = chance.normal(50, 20, (6, rows)).round(3), chance.integers(0, 6, (6, rows))
    target = x[0] + 30 * (c[0] < 2) - 20 * (x[1] > 40) + chance.normal(0, 2, rows)
    return _sample(x, COLOURS[c], target.round(3))


def blobs(chance, rows):
    """Four numbers, in three groups that lie well apart."""
    classes = chance.integers(0, 3, rows)
    centres = np.array([chance.permutation(3) for _ in range(4)]) * 20
    x = (centres[:, classes] + chance.uniform(0, 8, (4, rows))).round(2)
    return _sample(x, [], COLOURS[classes])


def _sample(numbers, words, classes):
    columns = {
        f"{kind}{n}": each for kind, part in (("x", numbers), ("c", words)) for n, each in enumerate(part)
    }
    return Sample(columns | {"class": classes})
