"""`rulelang new`"""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from rulelang.cli import common, new_files
from rulelang.problems import printable
from rulelang.shell import command_line, setting
from rulelang.tools import starters

if TYPE_CHECKING:
    from rulelang.model.rules import Option
    from rulelang.play.game import Game

_VARIANT = """\
# A variant says only what differs from its base. `rulelang describe` lists what the base has.

variant "{title}" of "{base}"
{options}
# A special rule attaches before, after or instead of `setup`, `turn`, a step or an action.
rule {rule} after {phase}:
    say "House rules are in play."

# A variant can also `replace` or `remove` anything by name, `change` or `add to` a table,
# and `waive` a requirement.
"""


@click.command("new")
@click.argument("file")
@click.option("--from", "base", metavar="GAME", help="Make a variant of this game.")
def command(file: str, base: str | None) -> None:
    """Start FILE as a small game that already runs, with notes on what each part does.

    With --from, start it as a variant of GAME, which is a bundled game or a file of your own.
    `.rules` is added to FILE if it is missing. A file that exists is never overwritten.
    """
    path = new_files.free_path(file, "FILE")
    if base is None:
        new_files.write(path, starters.GAME.format(title=starters.title(path)))
    else:
        new_files.write(path, _variant(path, common.load_game(base, None, {})))
    click.echo(f"Made {printable(str(path))}. Open it in any text editor, then try:")
    for verb in ("check", "run"):
        click.echo(f"  {printable(command_line(verb, str(path)))}")


def _variant(path: Path, game: Game) -> str:
    options = "".join(_set_line(option) for option in game.rules.options.values())
    rule = "house_rule"
    while any(rule in text for text in game.recipe.texts.values()):
        rule = f"another_{rule}"
    has_setup = "setup" in game.rules.phases
    return _VARIANT.format(
        title=starters.title(path),
        base=new_files.reference(path, game.recipe.name, "--from"),
        options=options,
        rule=rule,
        phase="setup" if has_setup else "turn",
    )


def _set_line(option: Option) -> str:
    choices = option.choices
    if isinstance(choices, range):
        allowed = f"From {choices[0]} to {choices[-1]}."
    else:
        allowed = f"One of: {', '.join(map(setting, choices))}."
    note = f"{option.help} {allowed}".strip()
    line = f"set {option.name} = {setting(option.default)}"
    if option.written != setting(option.default):
        line = f"# The game works this out. To fix it instead, write: {line}"
    return f"\n# {note}\n{line}\n"
