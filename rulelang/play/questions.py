"""What the deciding seat is asked, as data: the prompt, and each action with its parameters."""

from __future__ import annotations

from typing import Any

from rulelang.model import terms, types
from rulelang.model.terms import Local
from rulelang.model.values import Piece, Value
from rulelang.play import appearance
from rulelang.play.moves import Move, kind_of
from rulelang.play.runner import Runner
from rulelang.play.view import Scene
from rulelang.play.words import capital, noun_for, spoken
from rulelang.runtime import notes
from rulelang.runtime.ir import EXPLAIN

Data = dict[str, Any]
_MOST_CHOICES = 200


def question(scene: Scene) -> Data:
    data: Data = {"prompt": None, "offers": []}

    def reply(topic: notes.Reply, values: tuple[Value, ...]) -> None:
        if isinstance(topic, notes.Prompt) and topic.message:
            data["prompt"] = scene.words.message(topic.message, values)
        elif isinstance(topic, notes.OnOffer):
            given = [_given(scene, p.name, v) for p, v in zip(topic.given, values, strict=True)]
            data["offers"].append(_offer(scene, topic.offer) | {"given": given})

    scene.runner.run("run", EXPLAIN, reply=reply)
    return data


def is_last_piece(runner: Runner, move: Move) -> bool:
    """Whether all can see that it is the only move: one piece must be picked, of a zone of one."""
    ask = runner.program.questions[runner.table.question[0]].question
    domains = [domain for offer in ask.offers for domain in offer.action.domains.values()]
    if ask.optional or len(ask.offers) > 1 or len(domains) != 1 or move.arguments[0].several:
        return False
    source = domains[0]
    while isinstance(source, terms.Where):
        source = source.source
    if not (isinstance(source, terms.Contents) and isinstance(source.zone, terms.ZoneOf)):
        return False
    is_counted = not (source.zone.family.quiet or runner.program.rules.secrecy.conceals)
    return is_counted and len(runner.reader.contents(runner.reader.piece(move.code[1]).zone)) == 1


def _offer(scene: Scene, info: notes.OfferInfo) -> Data:
    glossary, action = scene.glossary, info.offer.action if info.offer else None
    label = glossary.label(action.span) if action else None
    return {
        "action": info.name,
        "label": capital(label or spoken(info.name)),
        "help": glossary.help(action.span) if action else None,
        "parameters": [_parameter(scene, slot.parameter) for slot in info.slots],
    }


def _parameter(scene: Scene, parameter: Local) -> Data:
    noun = noun_for(parameter)
    usual = f"Which {noun}?"
    if parameter.type == types.NUMBER and noun != "number":
        usual = f"What {noun}?"
    return {
        "name": parameter.name,
        "kind": kind_of(parameter.type, scene.components),
        "several": parameter.type.is_many,
        "label": noun,
        "ask": scene.glossary.label(parameter.span) or usual,
        "help": scene.glossary.help(parameter.span),
        "choices": _choices(scene, types.single(parameter.type)),
    }


def _choices(scene: Scene, type: types.Type) -> Data:
    """By the key that a move's argument has."""
    components, plain = scene.components, scene.naming.words
    if type == types.PLAYER:
        return {
            plain.seat(seat): {
                "label": scene.words.seat(seat),
                "help": None,
                "look": appearance.as_data(appearance.of_seat(components, seat)),
            }
            for seat in range(components.seats)
        }
    if not isinstance(type, types.ValueKind):
        return {}
    return {
        plain.simple(type, value): {
            "label": capital(scene.words.simple(type, value)),
            "help": scene.glossary.help((type, value)),
            "look": scene.look((type, value)),
        }
        for value in range(len(type.values[:_MOST_CHOICES]))
    }


def _given(scene: Scene, name: str, value: Value) -> Data:
    return {
        "name": name,
        "kind": kind_of(value.type, scene.components),
        "text": scene.words.value(value),
        "keys": [scene.naming.key(item) for item in value.items],
        "piece": scene.piece(value.content) if isinstance(value.content, Piece) else None,
    }
