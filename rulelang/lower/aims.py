"""What `primitives/aims.py` needs of a game: its tables, and the routine that measures an aim."""

from __future__ import annotations

from rulelang.lower.emitter import Lowering
from rulelang.lower.folding import ONE, op
from rulelang.lower.writer import Env, Writer
from rulelang.model import terms as t
from rulelang.model import types
from rulelang.model.components import NOTHING
from rulelang.model.terms import Aim, Term
from rulelang.runtime.notes import OfferInfo
from rulelang.runtime.primitives import aims


def aim_of(offer: OfferInfo) -> Aim | None:
    return offer.offer.action.aim if offer.offer else None


def write_run(w: Writer) -> None:
    (request,) = w.routine.parameters = (w.var(),)
    w.give(w.call(aims.run, request))


def write_measure(w: Writer) -> None:
    number, seat, what = w.routine.parameters = w.var(), w.var(sure=True), w.var()
    env, known = Env({}, seat), list(w.lowering.aims.values())
    w.put("fuel", w.limits.steps)
    for index in w.cases(number, len(known)):
        aim = known[index]
        with w.inside(f"require {aim.requirement.name}", aim.requirement.point.span):
            for case in w.cases(what, 3):
                if case == aims.APPLIES:
                    w.put("outlook", w.scalar(aim.when, env) if aim.when else ONE)
                elif case == aims.VALUE:
                    w.put("outlook", op("*", w.scalar(aim.value, env), 1 if aim.lowest else -1))
                else:
                    message = "There are too many ways to finish this turn to compare them all."
                    advice = (
                        "If the player can go on for ever, something must bring that to an end."
                    )
                    w.jump(w.failure("limit-steps", aim.requirement.point.span, message, advice))


def lay_out(lowering: Lowering) -> int:
    """Gives the words that the frames may need in `copies`."""
    program, layout = lowering.program, lowering.program.layout
    numbers, limits = {span: n for n, span in enumerate(lowering.aims)}, program.rules.limits
    layout.constants |= {"aim_count": len(numbers), "step_limit": limits.steps}
    actions = [offer.offer.action.span if offer.offer else None for offer in program.offers]
    layout.add("aim_of", "fixed", "i", [numbers.get(a, NOTHING) if a else NOTHING for a in actions])
    has_aim = [int(any(map(aim_of, info.offers))) for info in program.questions]
    layout.add("has_aim", "fixed", "i", has_aim)
    names = [(aim.requirement.name, aim.lowest) for aim in lowering.aims.values()]
    layout.add("contests", "fixed", "i", list(map(names.index, names)))
    bottomless = {
        name
        for name, aim in zip(names, lowering.aims.values(), strict=True)
        if not (aim.lowest and _never_negative(aim.value))
    }
    layout.add("ideals", "fixed", "q", [aims.FREE * (name in bottomless) for name in names])
    sizes = {"outlooks": limits.moves, "best_outlook": len(numbers), "drawn": layout["answer"].size}
    for name, size in sizes.items():
        layout.add(name, "scratch", "q", size)
    largest_frame = limits.state_bytes // 4 + layout["moves"].size + 128
    return aims.ROOM + largest_frame


def _never_negative(term: Term) -> bool:
    """If so, nothing can do better than 0, and the search stops there."""
    match term:
        case t.Count():
            return True
        case t.Constant(value=value):
            return value >= 0
        case t.Printed(values=values) | t.Lookup(values=values):
            return all(value is None or value >= 0 for value in values)
        case t.Face(die=die):
            kinds = types.kind_of_pieces(die.type).family()
            return all(face >= 0 for kind in kinds for face in kind.faces)
        case t.Defined(definition=t.Definition(body=inner)) | t.Marked(value=inner):
            return _never_negative(inner)
        case t.Sum(source=t.Map(value=inner)):
            return _never_negative(inner)
        case t.Arithmetic(operator="+" | "*", left=one, right=other) | t.Either(yes=one, no=other):
            return _never_negative(one) and _never_negative(other)
    return False
