"""What every command shares: exit statuses, messages on stderr, and JSON."""

import sys
lazy import json

import click

FAILED = 1  # the goal failed, or nothing could be learned
ERROR = 2
INTERRUPTED = 130

json_option = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
encoding_option = click.option("--encoding", metavar="NAME", help="The files' encoding, such as cp1250.")


def complain(message: str, kind: str = "error") -> None:
    """Write an error to stderr."""
    click.echo(f"{kind}: {message}", file=sys.stderr)  # as it is now, for a progress bar may stand in


def warn(message: str) -> None:
    """Write a warning to stderr."""
    complain(message, kind="warning")


def print_json(result: object) -> None:
    """Write a result to stdout as one line of JSON."""
    click.echo(json.dumps(result, ensure_ascii=False))
