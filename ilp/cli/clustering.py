"""The command `cluster`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from ilp.cli.learning import checked_outputs, deliver
from ilp.cli.options import column_options, data_argument, file_options, given, output_option
from ilp.cli.output import encoding_option, json_option, warn
from ilp.cli.progress import note_if_slow
from ilp.cli.saving import page_options
from ilp.cli.settings import setting_options
lazy from ilp.api import clustering
lazy from ilp.learn.clustering.cluster2 import ClusterSettings


class ClusterCommand(click.Command):
    """A command that also takes the settings of CLUSTER/2, which are imported only when it is run."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        names = {each.name for each in self.params}
        self.params[2:2] = [each for each in setting_options(ClusterSettings) if each.name not in names]
        return super().parse_args(ctx, args)


@click.command(cls=ClusterCommand)
@data_argument
@click.option("-k", type=int, required=True, help="How many clusters.")
@output_option
@click.option("--seed", type=click.IntRange(0), default=0, show_default=True, help="Seeds the random seeds.")
@click.option("--timeout", type=float, metavar="SECONDS", help="Then stop, with the best clustering so far.")
@click.option("--trace", is_flag=True, help="Show each round, on stderr.")
@page_options
@column_options
@file_options
@encoding_option
@json_option
def cluster(data: Sequence[Path], trace: bool, as_json: bool, **options: Any) -> None:
    """Divide a table's rows into clusters, and print a clause that describes each.

    Every column counts, the last too; leave one out with --ignore.
    """
    outputs = checked_outputs(options, data)
    with note_if_slow():
        model = clustering.cluster(
            data, trace=trace or bool(outputs.report), on_warning=warn, **given(options)
        )
    deliver(model, outputs, trace, as_json)
