"""Pair the arguments of a call with the parameters that they are for."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from rulelang.link.uses import Uses
from rulelang.problems import Problem, counted, did_you_mean, listing
from rulelang.syntax.tree import Argument, Declaration, Expression, Name


def match_arguments(
    callee: Name,
    parameters: Sequence[str],
    arguments: Sequence[Argument],
    problems: list[Problem],
    optional: Collection[str] = (),
) -> dict[str, Expression] | None:
    """The argument for each parameter, in the parameters' order; None once a problem is added."""
    form = f"It is written `{callee.text}({', '.join(parameters)})`."
    if not parameters:
        form = f"It is written `{callee.text}`, with no brackets."
    given: dict[str, Expression] = {}
    for position, argument in enumerate(arguments):
        if argument.name is None and position >= len(parameters):
            wanted = counted(len(parameters), "thing")
            message = f"`{callee.text}` takes {wanted}, but is given {len(arguments)}."
            problems.append(Problem("too-many-arguments", argument.span, message, form))
            return None
        name = argument.name.text if argument.name else parameters[position]
        if name not in parameters:
            message = f"`{callee.text}` takes nothing called `{name}`."
            advice = did_you_mean(name, parameters) or form
            problems.append(Problem("unknown-argument", argument.span, message, advice))
            return None
        if name in given:
            message = f"`{name}` is given twice here."
            problems.append(Problem("repeated-argument", argument.span, message, form))
            return None
        given[name] = argument.value
    if missing := [
        f"`{name}`" for name in parameters if name not in given and name not in optional
    ]:
        message = f"`{callee.text}` also needs {listing(missing)}."
        problems.append(Problem("missing-argument", callee.span, message, form))
        return None
    return {name: given[name] for name in parameters if name in given}


def link_names(arguments: Sequence[Argument], callee: Declaration, uses: Uses) -> None:
    """The `on` of `on: grid` is a use of that parameter."""
    parameters = {name.text: name.span for name in callee.parameter_names}
    for argument in arguments:
        if argument.name and argument.name.text in parameters:
            uses.mention(argument.name.span, parameters[argument.name.text])
