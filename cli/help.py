"""How --help is laid out, and what the installed games add to it and to the commands."""

from typing import Any

import typer
from rich import box
from rich.table import Table
from typer.core import TyperCommand, TyperGroup

from ..core.text import listed
from ..games.catalog import game_names, game_spec, game_specs
from ..games.spec import GameSpec
from .arguments import ANY_GAME, GAME_WITH_BOTS
from .output import results


class _BareFlags:
    """Typer shows "<bool>" beside a flag, as if it took a value."""

    def get_params(self, context: Any) -> Any:
        parameters = super().get_params(context)  # type: ignore[misc]
        for parameter in parameters:
            if getattr(parameter, "is_flag", False):
                parameter.metavar = ""
        return parameters


class _Command(_BareFlags, TyperCommand):
    def parse_args(self, context: Any, arguments: list[str]) -> list[str]:
        self._typed = list(arguments)  # --help is acted on before the game's name is read.
        return super().parse_args(context, arguments)

    def format_help(self, context: Any, formatter: Any) -> None:
        parameters: dict[Any, Any] = {parameter.name: parameter for parameter in self.params}
        if "game" in parameters and (shown := parameters["game"].help) in (ANY_GAME, GAME_WITH_BOTS):
            names = game_names() if shown == ANY_GAME else [spec.name for spec in game_specs("ai")]
            parameters["game"].help = f"{listed(names, 'or')}."
        super().format_help(context, formatter)
        if "rule" in parameters and (named := [word for word in self._typed if word in game_names()]):
            _print_options(game_spec(named[0]))


class Commands(_BareFlags, TyperGroup):
    """Games' own commands are looked for last, so that no other command waits for a game or is broken by one."""

    def list_commands(self, context: Any) -> list[str]:
        if context.parent is None:
            for spec in map(game_spec, game_names(package="wizardkit")):
                for name in spec.commands:
                    self._add(spec, name)
        return super().list_commands(context)

    def get_command(self, context: Any, name: str) -> Any:
        if name not in self.commands and name not in self.list_commands(context) and context.parent is None:
            for spec in (spec for spec in game_specs() if name in spec.commands):
                self._add(spec, name)
        return super().get_command(context, name)

    def _add(self, spec: GameSpec, name: str) -> None:
        if name not in self.commands:
            alone = typer.Typer(add_completion=False)
            alone.command(name, cls=_Command, rich_help_panel=spec.title)(spec.imported(spec.commands[name]))
            self.add_command(typer.main.get_command(alone))


def _print_options(spec: GameSpec) -> None:
    if not (options := spec.described_options()):
        results.print(f" {spec.title} has no rules options.")
        return
    title = f" The rules options of {spec.title}, for --rule NAME=VALUE"
    table = Table("Name", "Default", "Values", "Effect", title=title, title_justify="left", box=box.SIMPLE_HEAD)
    table.columns[0].no_wrap = True
    for each in options:
        table.add_row(each.name, each.default_in_words, each.values, each.help or each.label)
    results.print(table)


def lay_out(*apps: typer.Typer) -> None:
    for app in apps:
        app.info.cls = Commands
        for command in app.registered_commands:
            command.cls = _Command
