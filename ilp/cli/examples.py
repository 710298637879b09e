"""`ilp kb` and `ilp completion`."""

from pathlib import Path

import click
from click.shell_completion import CompletionItem, shell_complete

from ilp.api.examples import example, examples
from ilp.cli.output import json_option, print_json

_TYPED = "ilp.typed"


@click.command()
@click.argument("name", required=False, shell_complete=lambda _, __, start: _starting(start))
@json_option
def kb(name: str | None, as_json: bool) -> None:
    """List the example knowledge bases, or print one. Every command takes kb:NAME for a file."""
    if name is not None:
        path = example(name.removeprefix("kb:"))
        text = path.read_text(encoding="utf-8")
        if as_json:
            print_json({"name": name, "path": str(path), "text": text})
        else:
            click.echo(text, nl=False)
    elif as_json:
        print_json([{"name": n, "path": str(path), "about": _about(path)} for n, path in examples().items()])
    else:
        width = max(map(len, examples()))
        for each, path in examples().items():
            click.echo(f"kb:{each:{width}}  {_about(path)}")


def _starting(start: str) -> list[str]:
    return [name for name in examples() if name.startswith(start)]


def _about(path: Path) -> str:
    first, *rest = path.read_text(encoding="utf-8").splitlines()
    if path.suffix == ".csv":
        return f"A table of {len(rest)} rows and {first.count(',') + 1} columns."
    return first.lstrip("% ")


@click.command()
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
@click.pass_context
def completion(ctx: click.Context, shell: str) -> None:
    """Print the script that makes Tab complete in a shell. Try: eval "$(ilp completion bash)"."""
    shell_complete(ctx.find_root().command, {}, "ilp", "_ILP_COMPLETE", f"{shell}_source")


class _FileOrExample(click.Path):
    """A path as the shell completes it: a file, or after `kb:` an example."""

    def shell_complete(
        self, ctx: click.Context, param: click.Parameter, incomplete: str
    ) -> list[CompletionItem]:
        if incomplete.startswith("kb:"):
            return [CompletionItem(f"kb:{name}") for name in _starting(incomplete.removeprefix("kb:"))]
        words = [
            *ctx.meta[_TYPED],
            incomplete,
        ]  # bash makes a word of each colon, and keeps what is before it
        if words[-2:] == ["kb", ":"] or words[-3:-1] == ["kb", ":"]:
            return list(map(CompletionItem, _starting(incomplete.removeprefix(":"))))
        return super().shell_complete(ctx, param, incomplete)


def offer_examples(ctx: click.Context, command: click.Command, typed: list[str]) -> None:
    """Make a command that is being completed offer `kb:NAME` where it takes files."""
    ctx.meta[_TYPED] = list(typed)
    for param in command.params:
        if isinstance(param, click.Argument) and isinstance(param.type, click.Path):
            param.type = _FileOrExample(readable=False)
