"""Read `forms.txt`, and fill the holes of its forms to make well-typed trees."""

import re
from collections import Counter
from pathlib import Path
from typing import NamedTuple

HOLE = re.compile(r"<(\??)([a-z_]+)((?: [a-z_]+)*)>")
_NEW_NAME = re.compile(r"\$([a-z_]+)")
_PIECES = {"piece", "card", "cards", "zone", "held", "stack"}
_OR_NOTHING = {"piece": "card", "place": "square", "player": "somebody", "fruit": "any_fruit"}
_BLOCKS = ("block", "together")


class Form(NamedTuple):
    type: str
    text: str
    needs: frozenset = frozenset()
    names: str = ""
    """The type of the name that it leaves behind."""

    @property
    def holes(self):
        return [(hole[2], hole[3].split()) for hole in HOLE.finditer(self.text)]


def _read_forms():
    for line in Path(__file__).with_name("forms.txt").read_text("utf-8").splitlines():
        if line.startswith("=="):
            type, *needs = line.split()[1:]
        elif line and not line.startswith("#"):
            text, _, names = line.partition(" => ")
            yield Form(type, text, frozenset(needs), names)


FORMS = list(_read_forms())


class Tree(NamedTuple):
    """Words and smaller trees. A statement's lines are indented as they are printed."""

    type: str
    parts: tuple

    def printed(self, disguise=None):
        text = ""
        for part in self.parts:
            if isinstance(part, Tree):
                indent = re.match(" *", text.rpartition("\n")[2])[0]
                part = part.printed(disguise).replace("\n", f"\n{indent}")
            text += part
        return disguise(self.type, text) if disguise else text


def joined(parts, between="\n"):
    return Tree("", tuple(piece for part in parts for piece in (between, part))[1:])


class Scope(NamedTuple):
    names: tuple = ()
    """Pairs of a type and a name, the newest last."""
    facts: frozenset = frozenset()
    """The game's features, and `open`, `playing`, `free` and `alone` where they hold."""
    extra: tuple = ()
    """Forms that only make sense here, such as `give`."""

    def knowing(self, *pairs):
        return self._replace(names=self.names + pairs)

    def of(self, type):
        found = [name for kind, name in self.names if kind == type]
        return self.of("place")[-1:] if type == "newest" else found

    def choosing(self):
        """Hidden pieces are out of reach."""
        if "secrets" not in self.facts:
            return self
        names = tuple(pair for pair in self.names if pair[0] not in _PIECES)
        return self._replace(names=names, facts=self.facts - {"open"})


class Filler:
    def __init__(self, random, risk, wildness=0):
        self.random = random
        self.wildness = wildness
        """How often a hole takes a value of any type, so that the game may not be well typed."""
        self.risk = risk
        """How often something that may be nothing stands where nothing is a fault."""
        self.forms = {}
        self.used = Counter()
        self._names = 0
        for form in FORMS:
            self.add(form)

    def add(self, form):
        self.forms.setdefault(form.type, []).append((form, form.holes))

    def name(self, type):
        self._names += 1
        return f"{type}_{self._names}"

    def has(self, type, scope):
        return type in _BLOCKS or bool(scope.of(type)) or self._has_form(type, scope)

    def _has_form(self, type, scope):
        forms = self.forms.get("offer" if type == "offers" else type, ())
        return any(form.needs <= scope.facts for form, _ in forms)

    def _fits(self, form, holes, scope):
        if "at once" in form.text:
            scope = scope._replace(facts=scope.facts - {"alone"})
        return form.needs <= scope.facts and all(
            type in known or self.has(type, scope.choosing() if "<?" in form.text else scope)
            for type, known in holes
        )

    def pick(self, type, scope, depth):
        """Near the depth limit, a form with as few holes as can be. Unused forms come first."""
        forms = self.forms.get(type, []) + [(f, f.holes) for f in scope.extra if f.type == type]
        forms = [(form, holes) for form, holes in forms if self._fits(form, holes, scope)]
        if type == "statement":
            forms = [(f, h) for f, h in forms if depth > 0 or ";" not in f.text]
            forms = [(f, h) for f, h in forms if "free" in scope.facts or "stop" not in f.text]
        elif depth <= 0:
            costs = [sum(1 + (hole == type) for hole, _ in holes) for _, holes in forms]
            forms = [pair for pair, cost in zip(forms, costs, strict=True) if cost == min(costs)]
        weights = [(1 if form in _TABLE else 5) / (1 + self.used[form]) for form, _ in forms]
        form = self.random.choices(forms, weights)[0][0]
        self.used[form] += 1
        return form

    def value(self, type, scope, depth=2):
        if type in _OR_NOTHING and depth > 0 and self.random.random() < self.risk:
            type = _OR_NOTHING[type]
        if type in NAMED_TYPES and self.random.random() < self.wildness:
            type = self.random.choice((self.any_type(scope), "oddity", "oddity"))
        if type == "offers":
            return self._offers(scope, depth)
        names = scope.of(type)
        by_name = names and self.random.random() < (0.8 if depth <= 0 else 0.3)
        if by_name or not self._has_form(type, scope):
            return Tree(type, (self.random.choice(names + names[-1:] * len(names)),))
        return self.filled(self.pick(type, scope, depth), scope, depth)[0]

    def _offers(self, scope, depth):
        offers = [self.value("offer", scope, depth) for _ in range(self.random.randint(1, 3))]
        return joined(
            {offer.parts[0].partition("(")[0]: offer for offer in offers}.values(), " or "
        )

    def filled(self, form, scope, depth):
        """The tree, and the names that it makes."""
        names = {type: self.name(type) for type in dict.fromkeys(_NEW_NAME.findall(form.text))}
        text = _NEW_NAME.sub(lambda found: names[found[1]], form.text)
        text = re.sub(r"; ( *)", lambda found: "\n" + "    " * len(found[1]), text)
        parts, at = [], 0
        for hole in HOLE.finditer(text):
            inner = scope.choosing() if hole[1] else scope
            inner = inner.knowing(*((type, names[type]) for type in hole[3].split()))
            if "at once" in text:
                inner = inner._replace(facts=inner.facts - {"alone"})
            if hole[2] in _BLOCKS:
                if hole[2] == "together":
                    inner = inner._replace(facts=inner.facts - {"free"}, extra=())
                tree = self.block(inner, depth - 1, self.random.randint(1, 2))[0]
            elif form.type == "statement":
                tree = self.value(hole[2], inner, self.random.randint(0, 2))
            else:
                tree = self.value(hole[2], inner, depth - self.random.randint(1, 2))
            parts += [text[at : hole.start()], tree]
            at = hole.end()
        return Tree(form.type, (*parts, text[at:])), names

    def block(self, scope, depth, length):
        """Some statements, and the scope after them."""
        lines = []
        for _ in range(length):
            if self.random.random() < 0.3:
                form = self._telling(scope)
            else:
                form = self.pick("statement", scope, depth)
            tree, names = self.filled(form, scope, depth)
            lines.append(tree)
            if form.names:
                scope = scope.knowing((form.names, names[form.names]))
        return joined(lines), scope

    def any_type(self, scope):
        return self.random.choice([type for type in NAMED_TYPES if self.has(type, scope)])

    def _telling(self, scope):
        """Saying a value is how the tests see it."""
        if scope.names and self.random.random() < 0.4:
            return Form("statement", f'say "{{{self.random.choice(scope.names)[1]}}}"')
        type = self.any_type(scope)
        return Form("statement", f'let ${type} = <{type}>; say "{{${type}}}"', names=type)


_TABLE = set(FORMS)
NAMED_TYPES = (
    *("number", "number", "test", "fruit", "any_fruit", "player", "somebody", "team", "zone"),
    *("piece", "card", "place", "square", "direction"),
    *("numbers", "numbers", "players", "fruits", "cards", "squares", "route", "directions"),
)
