"""Random seasons in random shapes come back whole, and with noise, whole or with a question."""

import csv
import io
import itertools
from random import Random

import pytest

from tests.imports import writers
from tests.imports.reading import brief, read
from tests.imports.sheets import workbook


def write(matches, rng, *, noisy):
    """One file, in up to three parts that each have their own shape and language."""
    cuts = [0, *sorted(rng.sample(range(3, len(matches), 3), rng.randint(0, 1))), len(matches)]
    parts = []
    for start, end in itertools.pairwise(cuts):
        shapes = writers.SHAPES if len(cuts) == 2 else writers.SHAPES[:-1]
        parts.append(rng.choice(shapes)(matches[start:end], rng.choice(writers.LANGUAGES), rng))
    for _ in range(noisy * rng.randint(1, 2)):
        writers.add_noise(rng.choice(parts), rng)
    rows = [row for part in parts for row in (*part, [])]
    rows += writers.standings(matches) * (rng.random() < 0.3)
    if rng.random() < 0.05:
        return workbook(rows)
    if all(len(row) < 2 for row in rows):
        return "\n".join("".join(row) for row in rows)
    out = io.StringIO()
    csv.writer(out, delimiter=rng.choice(",;\t")).writerows(rows)
    return out.getvalue().encode(rng.choice(["utf-8", "utf-8-sig", "utf-16"]))


def misread(seed, *, noisy):
    """What went wrong with the season of this seed, if anything did."""
    rng = Random(seed)
    matches = writers.random_season(rng)
    content = write(matches, rng, noisy=noisy)
    reading = read(content)
    found = sorted((r.home, r.away, *(r.points or (-1, -1)), bool(r.finals)) for r in reading.rows)
    right = noisy if reading.problems else found == sorted(match[:5] for match in matches)
    return None if right else (seed, [line.spaced for line in reading.lines], brief(reading))


@pytest.mark.parametrize(("noisy", "seasons"), [(False, 150), (True, 500)])
def test_a_season_is_never_misread_in_silence(noisy, seasons):
    assert [fault for seed in range(seasons) if (fault := misread(seed, noisy=noisy))] == []
