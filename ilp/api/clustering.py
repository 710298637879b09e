"""The library's function `cluster`."""

from typing import Any

import numpy as np

from ilp.api.methods import STOPPED, check_run
from ilp.api.tables import read_table, shown_settings
from ilp.data.tables.options import READING_OPTIONS, reading_of
from ilp.data.tables.sheet import Cells
from ilp.data.tables.sources import find_column, open_sheet
from ilp.data.tables.table import Attribute
from ilp.errors import python_warning
from ilp.learn.clustering import cluster2
from ilp.learn.model import Warn
from ilp.learn.tabular.fitting import Fitted, make_settings
from ilp.learn.tabular.model import TableModel
from ilp.learn.watch import Watch


def cluster(
    data: Any,
    k: int,
    *,
    timeout: float | None = None,
    trace: bool = True,
    on_warning: Warn | None = None,
    **options: Any,
) -> TableModel:
    """Divide a table's rows into k clusters by all its columns, and describe each by a clause.

    Further keywords are the settings of CLUSTER/2, `seed`, and the options of `read_table`.

    >>> rows = {"size": [1, 2, 8, 9], "colour": ["red", "red", "blue", "blue"]}
    >>> cluster(rows, 2).predict(rows)
    ['1', '1', '2', '2']
    """
    check_run(timeout, options.get("seed", 0))
    watch, warn = Watch(timeout), on_warning or python_warning
    reading = {name: options.pop(name) for name in READING_OPTIONS if name in options}
    settings = make_settings(cluster2.ClusterSettings, {**options, "k": k, "trace": trace})
    sheet, name = open_sheet(data, reading_of(reading)), "cluster"
    while find_column(sheet, name):
        name += "_"
    # The reader wants a target, and every column is to be an attribute.
    sheet.columns.append(Cells(name, np.zeros(len(sheet), np.int32), [["1"]], Attribute(name, values=("1",))))
    table = read_table(sheet, name, on_warning=warn, **reading)
    learned, labelled = cluster2.cluster(table, settings, watch)
    if learned.stopped:
        warn(f"{STOPPED[learned.stopped]}; this is the best clustering so far")
    return TableModel.learned(Fitted(learned, labelled), "cluster/2", shown_settings(settings), labelled)
