"""What the differences between studies mean."""

from __future__ import annotations

from collections.abc import Iterator

from rulelang.play.words import capital
from rulelang.problems import counted, listing
from rulelang.studies import drama, excitement, house_rules, standings
from rulelang.studies.blocks import Finding, more_games
from rulelang.studies.doubts import is_too_broken
from rulelang.studies.findings import BROKE_OFF, doubted, troubles
from rulelang.studies.intervals import FEWEST_FOR_A_VERDICT
from rulelang.studies.summary import Data, contenders, figure_of, finished
from rulelang.studies.tally import SHARES
from rulelang.studies.words import figure, gap, measure_name, percent, unit_of

NO_CHANGES = "Nothing that matters with these options."
_MERE_WORDS = "The bots do what a card's words say only if a rule says so too."
_MOST_CHANGES = 3
_ANOTHER_GAME = 2
"""A game that lasts this many times as long as before is worth a warning."""


def of_comparison(data: Data) -> Iterator[Finding]:
    studies, base = data["studies"], data["studies"][data["baseline"]]
    for study in studies:
        yield from troubles(study, f" of {study['label']}")
    for told in dict.fromkeys(t for s in studies for c in s["changes"] for t in c["mere_words"]):
        yield Finding("warning", told, _MERE_WORDS)
    if any(map(is_too_broken, studies)):
        yield BROKE_OFF
    if doubtful := [study for study in studies if study["doubts"]]:
        labels = listing((study["label"] for study in doubtful), most=6)
        yield from doubted(doubtful, f" on {labels}" * (len(doubtful) < len(studies)))
    broken = [study for study in studies if not study["verdict"]]
    if base in broken:
        return
    if data["games"] < FEWEST_FOR_A_VERDICT:
        headline = "Too few games to tell a difference from luck."
        yield Finding("plain", headline, "", more_games("To find out", 1000))
        return
    if "sweep" in data and studies[2:]:
        yield from () if broken else _trends(data)
        return
    for index, study in enumerate(studies):
        if study is not base and study not in broken:
            yield from _against(study, base, differences_of(data, index))
            yield from house_rules.findings(study)
            yield from standings.standing_out(study, f" in {study['label']}", base)


def differences_of(data: Data, index: int) -> list[Data]:
    return [d for d in (*data["differences"], *data["drama_differences"]) if d["study"] == index]


def changes(studies: list[Data]) -> Iterator[Finding]:
    for title, items in {c["title"]: c["items"] for s in studies for c in s["changes"]}.items():
        told = [item["text"].rstrip(":.") + "." for item in items[:_MOST_CHANGES]]
        more = len(items) - len(told)
        told += [f"And {counted(more, 'more change')}."] if more else []
        yield Finding("plain", f"{title}:", " ".join(told) or NO_CHANGES)


def _against(study: Data, base: Data, found: list[Data]) -> Iterator[Finding]:
    label, other = study["label"], base["label"]
    real = [each for each in found if each["real"]]
    if not real:
        if found and all(each["identical"] for each in found):
            detail = "With the same luck, both always came out alike. No change ever mattered."
            yield Finding("plain", f"{label} plays just like {other}.", detail)
        else:
            detail = "Luck could have made every gap. More games could still show a small one."
            for each in found:
                if each["measure"] == "shared_score":
                    detail = f"The average score is {_scores(each)}. {detail}"
            yield Finding("plain", f"No real difference between {label} and {other}.", detail)
        return
    wins = [each for each in found if each["measure"] in ("wins", "side")]
    shown = [each for each in real if each["measure"] == "turns"]
    lengths = [_length_change(label, each) for each in shown]
    yield from (told for told in lengths if told.tone == "warning")
    if wins:
        shown.append(most := max(wins, key=lambda e: (e["real"], round(abs(e["difference"]), 9))))
        rates = f"{percent(most['value'])} against {percent(most['baseline'])}"
        up = most["difference"] > 0
        if not most["real"]:
            detail = f"The largest gap in wins, {rates}, could be luck."
            yield Finding("plain", f"{label} makes no real difference to who wins.", detail)
        elif most["name"]:
            headline = f"In {label}, {most['name']} wins {'more' if up else 'less'} often: {rates}."
            yield Finding("change", headline, _sureness(most))
        else:
            headline = f"{label} is {'easier' if up else 'harder'} than {other}: it is won {rates}."
            yield Finding("change", headline, _sureness(most) + _still(most))
    for each in found:
        if each["measure"] == "shared_score":
            shown.append(each)
            yield _score_change(study, base, each)
    yield from (told for told in lengths if told.tone != "warning")
    for each in real:
        if each["measure"] in drama.FIGURES:
            shown.append(each)
            yield _drama_change(study, base, each)
    # An ending that is just another name for winning or losing has been told already.
    told = {round(abs(each["difference"]), 9) for each in shown if each["measure"] == "wins"}
    shown += [
        e for e in real if e["measure"] == "ending" and round(abs(e["difference"]), 9) in told
    ]
    if rest := [each for each in real if each not in shown]:
        changes = (
            f"{measure_name(e, base, study)} ({figure(e['measure'], e['value'])}"
            f" against {figure(e['measure'], e['baseline'])})"
            for e in rest
        )
        headline = f"{label} really differs in {counted(len(rest), 'other figure')}."
        yield Finding("plain", headline, f"{capital(listing(changes, most=5))}.")


def _length_change(label: str, found: Data) -> Finding:
    new, old = found["value"], found["baseline"]
    way = "longer" if new > old else "shorter"
    headline = f"Games of {label} are {way}: {new:,.1f} turns against {old:,.1f}."
    if not old or new < _ANOTHER_GAME * old:
        return Finding("change", headline, _sureness(found))
    detail = f"That is {new / old:.1f} times as long. A rule may reward putting off the end."
    return Finding("warning", headline, f"{detail} {_sureness(found)}")


def _still(wins: Data) -> str:
    """An easier game may yet be a hard one."""
    lost = round(10 * (1 - wins["value"]))
    if wins["difference"] < 0 or wins["value"] > 0.25:
        return ""
    return (
        f" These bots still lose {f'about {lost} games in 10' if lost < 10 else 'nearly always'}."
    )


def _drama_change(study: Data, base: Data, found: Data) -> Finding:
    measure, unit = found["measure"], unit_of(found, study)
    new, old = figure(unit, found["value"]), figure(unit, found["baseline"])
    detail = {
        "close": f"{new} of games end within a tenth of the winner's score, against {old}.",
        "lead_changes": f"The lead changes {new} times in the average game, against {old}.",
        "decided": f"The winner leads for good once {new} of the game is played, against {old}.",
        "open_at_halfway": f"At halfway, new luck would still change the result of {new} of games,"
        f" against {old}.",
        "open_near_the_end": f"With a tenth to go, new luck would still change the result of {new}"
        f" of games, against {old}.",
    }.get(measure)
    if not detail:
        (careless, careful), was = (
            [figure(unit, each["drama"]["choices"][way]) for way in ("careless", "careful")]
            for each in (study, base)
        )
        detail = f"Moving at random {'scores' if study['for_score'] else 'wins'} {careless}, and a"
        detail += f" bot {careful}. In {base['label']}, that is {listing(was)}."
    return Finding("change", f"{excitement.change(study['label'], found)}.", detail)


def _scores(found: Data) -> str:
    return " against ".join(figure(found["measure"], found[key]) for key in ("value", "baseline"))


def _score_change(study: Data, base: Data, found: Data) -> Finding:
    label, part = study["label"], ""
    if any(each["shared_score"]["games"] < finished(each) for each in (study, base)):
        part = (
            f" That is from the {counted(found['games'], 'game')} that ended with a score in both."
        )
    if not found["real"]:
        detail = f"The gap in the average, {_scores(found)}, could be luck.{part}"
        return Finding("plain", f"{label} makes no real difference to the score.", detail)
    way = "raises" if found["difference"] > 0 else "lowers"
    headline = f"{label} {way} the average score: {_scores(found)}."
    return Finding("change", headline, _sureness(found) + part)


def _sureness(found: Data) -> str:
    low, high = (gap(found["measure"], end)[1:] for end in sorted(map(abs, found["interval"])))
    way = "more" if found["difference"] > 0 else "fewer"
    unit = f"{way} games in 100" if found["measure"] in SHARES else f"{way} turns"
    if found["measure"] == "shared_score":
        unit = "higher" if found["difference"] > 0 else "lower"
    size = low if low == high else f"{low} to {high}"
    return f"The difference is real, not luck: likely {size} {unit}."


def _followed(base: Data) -> Iterator[tuple[str, str, str]]:
    """The figures that a sweep follows: each one's measure, its name, and what it is called."""
    if sides := contenders(base):
        name = sides[0]["name"]
        if base["dealt_sides"]:
            yield "side", name, f"The win rate of {name}"
        else:
            yield "wins", name, f"{capital(name)}'s win rate" if sides[1:] else "The win rate"
    if base["shared_score"]:
        yield "shared_score", "", "The average score"
    yield "turns", "", "The number of turns"


def _trends(data: Data) -> Iterator[Finding]:
    base = data["studies"][data["baseline"]]
    for measure, name, subject in _followed(base):
        found = [
            d for d in data["differences"] if d["measure"] == measure and d["name"] in ("", name)
        ]
        if not found:
            continue
        real = [data["studies"][each["study"]]["label"] for each in found if each["real"]]
        studies = [
            study
            for study in data["studies"]
            if measure != "shared_score" or (study[measure] and study[measure]["games"])
        ]
        values = [figure_of(study, measure, name) for study in studies]
        ends = sorted({values.index(min(values)), values.index(max(values))})
        first, last = (
            f"{figure(measure, values[n])} at {studies[n]['label']}" for n in (ends[0], ends[-1])
        )
        if not real:
            headline = f"{subject} shows no real change with {data['sweep']}."
            detail = f"It goes from {first} to {last}, which could be luck."
            if not ends[1:]:
                detail = f"It is {figure(measure, values[0])} at every value."
            yield Finding("plain", headline, detail)
            continue
        way = "rises" if values[ends[0]] < values[ends[-1]] else "falls"
        headline = f"{subject} {way} from {first} to {last}."
        if ends != [0, len(values) - 1]:
            headline = f"{subject} ranges between {first} and {last}."
        which = "every other value" if len(real) == len(studies) - 1 else listing(real, most=6)
        detail = f"Against {base['label']}, the difference is real, not luck, for {which}."
        yield Finding("change", headline, detail)
