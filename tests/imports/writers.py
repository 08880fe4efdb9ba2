"""Writes a random season out in the shapes and languages that clubs use."""

from datetime import date, timedelta
from itertools import combinations, groupby
from typing import NamedTuple

NAMES = [
    *("Ada", "Bram", "Cleo", "Dov", "Zoë Müller", "Jean-Luc", "Jan", "Νίκος", "O'Neill"),
    *("Ana María", "Hawks W1", "May", "De Wit", "Beat"),
]
# Round, semi-finals, final, date, home, away, score, March.
LANGUAGES = [
    ("Round {}", "Semi-finals", "Final", "Date", "Home", "Away", "Score", "March"),
    ("{}. Spieltag", "Halbfinale", "Endspiel", "Datum", "Heim", "Gast", "Ergebnis", "März"),
    ("Journée {}", "Demi-finales", "Finale", "Date", "Domicile", "Extérieur", "Score", "mars"),
    ("{}ª giornata", "Semifinali", "Finale", "Data", "Casa", "Ospite", "Risultato", "marzo"),
    ("Jornada {}", "Semifinales", "Final", "Fecha", "Local", "Visitante", "Resultado", "marzo"),
    ("Ronde {}", "Halve finales", "Finale", "Datum", "Thuis", "Uit", "Uitslag", "maart"),
    ("{}η αγωνιστική", "Ημιτελικοί", "Τελικός", "Ημερομηνία", "Εντός", "Εκτός", "Σκορ", "Μαρτίου"),
]
LINES = [
    *("{0} {2}-{3} {1}", "{0} - {1} {2}:{3}", "{0} v {1}: {2}–{3}", "{0} {2}, {1} {3}"),
    *("19:30 {0} {2} - {3} {1}", "{0}   {2}-{3} (0-0)   {1}", "{0} {2}\n{1} {3}\n"),
]


class Played(NamedTuple):
    """`round` is a number, or 1 or 2 with `finals` for the semi-finals and the final."""

    home: str
    away: str
    ours: int
    theirs: int
    finals: bool
    round: int


def random_season(rng):
    players = rng.sample(NAMES, rng.randint(4, 6))
    pairs = [rng.sample(pair, 2) for pair in combinations(players, 2)]
    rng.shuffle(pairs)
    league = [
        Played(*pair, rng.randint(0, 5), rng.randint(0, 5), False, 1 + at // 3)
        for at, pair in enumerate(pairs)
    ]
    a, b, c, d = players[:4]
    finals = [Played(a, d, 2, 1, True, 1), Played(b, c, 0, 3, True, 1), Played(a, c, 1, 0, True, 2)]
    return league + finals * rng.randint(0, 1)


def rounds_of(matches, words, rng):
    """Each round's name, date and matches."""
    style = rng.choice(
        ["{:%Y-%m-%d}", "{:%d.%m.%Y}", f"{{0.day}} {words[7]}", f"{{0.day}} {words[7]} 2027"]
    )
    for (finals, number), group in groupby(matches, lambda match: match[4:]):
        day = date(2027, 3, 13) + timedelta(number + 10 * finals)
        yield words[number] if finals else words[0].format(number), style.format(day), list(group)


def typed(matches, words, rng):
    form, rows = rng.choice(LINES), []
    for name, day, group in rounds_of(matches, words, rng):
        rows += rng.choice([[[name]], [[f"{name}, {day}"]], [[name], [f"[{day}]"]]])
        written = [form.format(*match) for match in group]
        written = ["; ".join(written)] if form == LINES[0] and rng.random() < 0.3 else written
        rows += [[line] for text in written for line in text.split("\n")]
    return rows


def row_per_match(matches, words, rng):
    once, order = (
        rng.random() < 0.5,
        rng.choice([(0, 1, 2, 3, 4), (1, 2, 4, 3, 0), (4, 2, 3, 0, 1)]),
    )
    rows = [[words[0].strip("{}.ªη "), *words[3:7]]]
    for name, day, group in rounds_of(matches, words, rng):
        for at, (home, away, ours, theirs, *_) in enumerate(group):
            rows.append(
                [*(["", ""] if once and at else [name, day]), home, away, f"{ours}-{theirs}"]
            )
    return [[row[at] for at in order] for row in rows]


def row_per_side(matches, words, rng):
    rows = [["Round", "Date", "Player", "Opponent", "For", "Against"]]
    for name, day, group in rounds_of(matches, words, rng):
        for home, away, ours, theirs, *_ in group:
            rows += [[name, day, home, away, ours, theirs], [name, day, away, home, theirs, ours]]
    return rows


def side_by_side(matches, words, rng):
    blocks = [
        [[name, "", ""], [words[4], words[6], words[5]]]
        + [[home, f"{ours}:{theirs}", away] for home, away, ours, theirs, *_ in group]
        for name, _, group in rounds_of(matches, words, rng)
    ]
    return [
        [cell for block in blocks for cell in (*(block[at] if at < len(block) else [""] * 3), "")]
        for at in range(max(map(len, blocks)))
    ]


def cross_table(matches, words, rng):
    scores = {match[:2]: f"{match.ours}-{match.theirs}" for match in matches if not match.finals}
    players = sorted({name for pair in scores for name in pair})
    grid = [[a, *("X" if a == b else scores.get((a, b), "") for b in players)] for a in players]
    return [["", *players], *grid, *typed([match for match in matches if match.finals], words, rng)]


SHAPES = [typed, typed, row_per_match, row_per_side, side_by_side, cross_table]


def standings(matches):
    players = sorted({match.home for match in matches})
    return [
        ["Standings"],
        ["Name", "P", "W", "D", "L", "Pts"],
        *([n, 3, 1, 1, 1, 4] for n in players),
    ]


def gibberish(rng):
    """Words that no language's list has."""
    words = (
        "".join(rng.choice("bdgkmpstz") + rng.choice("aeiou") for _ in range(3)) + "q"
        for _ in range(rng.randint(1, 2))
    )
    return rng.choice([str.lower, str.title, str.upper])(" ".join(words))


def add_noise(rows, rng):
    """Changes the look of one line or adds a line or a column, and never what was played."""
    noise, at = gibberish(rng), rng.randrange(len(rows))
    kind = rng.choice(["line", "column", "after", "after", "before", "score"])
    if kind == "line":
        rows.insert(
            at,
            [rng.choice([noise, f"{noise} {rng.randint(1, 99)}", f"{noise} 7-9 {gibberish(rng)}"])],
        )
    elif kind == "column":
        width = max(map(len, rows))
        values = rng.choice([[gibberish(rng), ""], ["1", "0", "7"], ["1-0", "4-4"]])
        for index, row in enumerate(rows):
            row += [""] * (width - len(row)) + [rng.choice(values) if index else noise]
    elif filled := [column for column, cell in enumerate(rows[at]) if cell != ""]:
        column = rng.choice(filled)
        forms = {
            "after": ["{0} {1}", "{0} ({1})", "{0} - {1}", "{0}, {1}", "{0} [{1}]", "{0}*"],
            "before": ["{1} {0}", "{1}: {0}", "({1}) {0}"],
            "score": ["{0} ({1} 7-6)", "{0} / 9:8"],
        }
        rows[at][column] = rng.choice(forms[kind]).format(rows[at][column], noise)
