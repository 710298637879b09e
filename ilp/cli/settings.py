"""Turns the settings of the methods that a command line names into its options."""

import re
from dataclasses import fields
from typing import Any

import click

from ilp.api.methods import METHODS, TABLE_METHODS, WITH_OPTIONS, resolve, unknown_method
from ilp.data.tables.options import is_table
lazy from ilp.learn.tabular.fitting import setting_types, settings_of
lazy from ilp.learn.tabular.hypothesis import Settings

_METHOD = re.compile(r"(?:^|\0)(?:--method[=\0]|-m\0?)([^\0]*)")
_SETTINGS = "ilp.settings"  # in a context's `meta`: the chosen method's options


class Methods(click.Choice[str]):
    """One method, or several with commas between them."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> str:
        names = [each.strip() for each in value.split(",")]
        if unknown := [name for name in names if name not in self.choices]:
            self.fail(unknown_method(unknown[0]), param, ctx)
        return ",".join(names)


class LearnCommand(click.Command):
    """A command that also takes, as options, the settings of the table methods that its arguments choose."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        named = re.findall(r"[\w-]+", ",".join(_METHOD.findall("\0".join(args)))) or ["auto"]
        chosen = [each for each in named if each in TABLE_METHODS and (each not in METHODS or is_table(args))]
        chosen += [each for each in named if each in WITH_OPTIONS]
        options: dict[str | None, click.Parameter] = {}
        for option in (option for method in chosen for option in method_options(method)):
            first = options.setdefault(option.name, option)
            if isinstance(first.type, click.Choice) and isinstance(option.type, click.Choice):
                first.type = click.Choice(dict.fromkeys([*first.type.choices, *option.type.choices]))
        ctx.meta[_SETTINGS] = list(options.values())
        return super().parse_args(ctx, args)

    def get_params(self, ctx: click.Context) -> list[click.Parameter]:
        own: list[click.Parameter] = ctx.meta.get(_SETTINGS, [])
        replaced = {each.name for each in own}
        *common, last = [each for each in super().get_params(ctx) if each.name not in replaced]
        return [*common, *own, last]


def method_options(method: str) -> list[click.Parameter]:
    """Return an option for each setting of a table method."""
    return setting_options(settings_of(resolve((TABLE_METHODS | WITH_OPTIONS)[method])))


def setting_options(kind: type[Settings]) -> list[click.Parameter]:
    """Return an option for each field of some settings."""
    types, options = setting_types(kind), list[click.Parameter]()  # type: ignore[arg-type]
    for each in fields(kind):
        if "help" in each.metadata:
            flag, (wanted, _) = each.name.replace("_", "-"), types[each.name]
            default = (flag if each.default else f"no-{flag}") if wanted is bool else each.default
            options.append(
                click.Option(
                    [
                        f"--{flag}/--no-{flag}" if wanted is bool else f"--{flag}",
                        *[f"-{flag}"] * (flag == "k"),
                    ],
                    type=click.Choice(wanted) if isinstance(wanted, tuple) else wanted,
                    default=None,
                    help=each.metadata["help"] + f"  [default: {default}]" * (each.default is not None),
                )
            )
    return options
