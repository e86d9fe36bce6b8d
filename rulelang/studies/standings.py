"""Pieces and actions in words: what gets used, how each does, and which stand out."""

from __future__ import annotations

from collections.abc import Iterator
from statistics import median

from rulelang.play.words import capital, plural
from rulelang.problems import counted, listing
from rulelang.studies.blocks import Bar, Bars, Block, Finding, Grid, Ranking, Section, rate
from rulelang.studies.strength import FEWEST_GAMES, outliers
from rulelang.studies.summary import Data
from rulelang.studies.words import amount, percent, roughly

_MOST_OUTLIERS = 4


def _called(study: Data, what: str, name: str) -> str:
    return str(study["words"][what].get(name, name))


def _idle(study: Data, what: str) -> list[str]:
    """Never used, though the options allow it."""
    details = study["details"]
    off = details["switched_off"].get(what, ())
    return [_called(study, what, name) for name in details["never_used"][what] if name not in off]


def never_used(study: Data, base: Data | None = None) -> list[str]:
    """A comparison is not about the branches that its `base` never takes either."""
    details = study["details"]
    known = base["details"]["branch_texts"] if base and base["details"] else ()
    off = [_called(study, w, n) for w, names in details["switched_off"].items() for n in names]
    lines = [f"Not in play with these settings: {listing(off, most=20)}."] if off else []
    lines += [
        f"{capital(what)} never {how}: {listing(idle, most=20)}."
        for what, how in (("actions", "used"), ("rules", "used"), ("pieces", "moved or picked"))
        if (idle := _idle(study, what))
    ] or [f"Every {'other ' * bool(off)}action, rule and piece was used."]
    if branches := {at: text for at, text in details["branch_texts"].items() if at not in known}:
        places = [
            f"`{text}` (line {line} of {file.rpartition('/')[2].removeprefix('games:')})"
            for place, text in branches.items()
            for file, _, line in [place.rpartition(":")]
        ]
        lines.append(f"What never came up: {listing(places, most=5)}.")
    return lines


def _part(study: Data) -> list[str]:
    games = study["details"]["games"]
    return [f"From the first {counted(games, 'game')}."] * (games < study["games"])


def what_gets_used(study: Data) -> Section:
    details = study["details"]
    total, games = sum(details["actions"].values()), details["games"]
    bars = [
        Bar(label, n / total, percent(n / total), f"{n / games:,.1f} a game")
        for name, n in details["actions"].items()
        if n
        for label in [capital(_called(study, "actions", name))]
    ]
    chart: list[Block] = ["Each action's share of those taken:", Bars(bars)] if bars[1:] else []
    return Section("What gets used", [*chart, *never_used(study), *_part(study)])


def _name(study: Data, kind: Data, row: Data) -> str:
    return capital(_called(study, "pieces" if kind["kind"] else "actions", row["name"]))


def _nouns(study: Data, kind: Data) -> str:
    return plural(_called(study, "kinds", kind["kind"]) if kind["kind"] else "action")


def sections(study: Data, where: str = "", only_outliers: bool = False) -> Iterator[Section]:
    is_first = True
    for kind in study["details"]["strengths"]:
        rows = [row for row in kind["things"] if row["games"] >= FEWEST_GAMES]
        if not rows[1:] or (only_outliers and not any(r["outlier"] for r in kind["things"])):
            continue
        blocks: list[Block] = [_ranking(study, kind, rows)]
        if rare := [_name(study, kind, row) for row in kind["things"] if row not in rows]:
            blocks.append(f"Counted in too few games to judge: {listing(rare, most=12)}.")
        blocks += [_key(study), *_part(study)] if is_first else []
        is_first = False
        yield Section(f"{capital(_nouns(study, kind))} against each other{where}", blocks)


def _key(study: Data) -> str:
    who = "the seat that played or held it most in each game"
    if study["for_score"] or not study["sides"][1:]:
        who = "the games in which it came up more than the others did"
    what = "average score" if study["for_score"] else "win rate"
    return (
        f"Each line gives the {what} of {who}. Where ranges overlap, the order may be luck."
        " Picked is how often it was chosen when others of its kind could have been."
    )


def _ranking(study: Data, kind: Data, rows: list[Data]) -> Ranking:
    bars, cells, score = [], [], capital(study["words"]["score"])
    for row in rows:
        name, is_muted = _name(study, kind, row), not row["outlier"]
        line = {"": name}
        if wins := row["wins"]:
            bars.append(rate(name, wins["share"], wins["interval"], is_muted))
            line |= {
                "Wins": roughly(wins["share"]),
                "Likely": " to ".join(map(roughly, wins["interval"])),
            }
        if found := row["score"]:
            line[score] = amount(found["mean"])
        if found and not wins:
            interval = [max(0, end) for end in found["interval"]]
            line["Likely"] = " to ".join(map(amount, found["interval"]))
            bars.append(Bar(name, max(0, found["mean"]), line[score], "", interval, is_muted))
        if any(each["picks"] for each in rows):
            line["Picked"] = roughly(row["picks"]["share"]) if row["picks"] else ""
        cells.append(line)
    middle = median(bar.value for bar in bars), "the middle one"
    strong = [index for index, row in enumerate(rows) if row["outlier"]]
    table = Grid([*cells[0]], [[*line.values()] for line in cells], range(1, len(cells[0])), strong)
    return Ranking(Bars(bars, bool(rows[0]["wins"]), middle), table)


def standing_out(study: Data, where: str = "", known: Data | None = None) -> Iterator[Finding]:
    """Leaving out what stands out in the same way in the study `known`."""
    before = outliers(known["details"]["strengths"]) if known and known["details"] else []
    old = {(kind["kind"], row["name"], row["outlier"]["way"]) for kind, row in before}
    found = [
        _outlier(study, kind, row, where)
        for kind, row in (outliers(study["details"]["strengths"]) if study["details"] else ())
        if (kind["kind"], row["name"], row["outlier"]["way"]) not in old
    ]
    yield from sorted(found, key=lambda finding: finding.tone != "warning")[:_MOST_OUTLIERS]


def _outlier(study: Data, kind: Data, row: Data, where: str) -> Finding:
    name, others, outlier = _name(study, kind, row), f"other {_nouns(study, kind)}", row["outlier"]
    name = name if kind["kind"] else f"“{name}”"
    if outlier["way"] in ("shunned", "favourite"):
        rest = [r["picks"]["share"] for r in kind["things"] if r["picks"] and r is not row]
        detail = f"The bots pick it {roughly(row['picks']['share'])} of the times that they could"
        if outlier["way"] == "favourite":
            headline = f"{name} crowds out the {others}{where}."
            return Finding("warning", headline, f"{detail}, so that choice is hardly one.")
        detail += f" pick another, against {roughly(median(rest))} for most {others}."
        detail += " It may be too weak, or they may miss what it is good for."
        return Finding("warning", f"{name} is seldom picked{where}.", detail)
    is_strong, swap = outlier["way"] == "strong", outlier["swap"]
    detail, verdict = _gap(study, row, others), swap["verdict"] if swap else None
    goes_with = f"{name} goes with {'winning' if is_strong else 'losing'}{where}"
    if verdict == "cause":
        headline = f"{name} is far {'stronger' if is_strong else 'weaker'} than {others}{where}."
        detail += f" It is the cause: {_swap(study, outlier)}"
        return Finding("warning", headline, detail)
    sign = "a prize for doing well" if is_strong else "a sign of doing badly"
    if verdict == "sign":
        detail += f" But it is {sign}: {_swap(study, outlier)}"
        return Finding("plain", f"{goes_with}, but is not the cause.", detail)
    why = "Replays with another in its place left that open" if swap else "Replays could not tell"
    detail += f" It may be too {outlier['way']}, or only {sign}. {why}"
    detail += "; more games would settle it." if swap else ", so change it and compare."
    return Finding("warning", f"{goes_with} far more than {others} do.", detail)


def _gap(study: Data, row: Data, others: str) -> str:
    outlier, is_one_side = row["outlier"], study["for_score"] or not study["sides"][1:]
    if outlier["measure"] == "gain":
        own, usual = (
            f"{amount(row['gain'])} {study['words']['score']}",
            amount(row["gain"] - outlier["gap"]),
        )
        what = f"On average, picking it brings {own} at once"
    elif outlier["measure"] == "wins":
        share = row["wins"]["share"]
        own, usual = roughly(share), roughly(min(1, max(0, share - outlier["gap"])))
        what = f"Games with more of it are won {own} of the time"
        what = what if is_one_side else f"Whoever has it most wins {own} of games"
    else:
        mean = row["score"]["mean"]
        own, usual = f"{amount(mean)} {study['words']['score']}", amount(mean - outlier["gap"])
        what = "Games with more of it end" if is_one_side else "Whoever has it most ends"
        what += f" with {own}"
    return f"{what}, against {usual} for {others}."


def _swap(study: Data, outlier: Data) -> str:
    swap = outlier["swap"]
    size, way = abs(swap["effect"]), "fewer" if swap["effect"] > 0 else "more"
    effect = f"{amount(size)} {way} {study['words']['score']}"
    if outlier["measure"] == "wins":
        effect = f"{100 * size:.0f} {way} wins in a hundred"
    low, high = swap["interval"]
    effect = "made next to no difference" if low <= 0 <= high else f"gave {effect}"
    return f"in {counted(swap['games'], 'game')} played again, another in its place {effect}."


def unused(study: Data) -> Iterator[Finding]:
    idle = {what: _idle(study, what) for what in ("actions", "rules")}
    if kinds := [what for what in idle if idle[what]]:
        amounts = listing(counted(len(idle[what]), what[:-1]) for what in kinds)
        names = listing((name for what in kinds for name in idle[what]), most=6)
        why = "That may be out of reach or not worth it, or the bots may miss what it is good for."
        yield Finding("warning", f"Never used: {amounts}.", f"{capital(names)}. {why}")
    if pieces := _idle(study, "pieces"):
        yield Finding(
            "plain",
            f"Never moved or picked: {counted(len(pieces), 'piece')}.",
            f"{capital(listing(pieces, most=6))}. That is fine if the rules only look at them."
            " Otherwise they are out of reach, or the bots see no use for them.",
        )
