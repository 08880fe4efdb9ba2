"""The comparison with a release lets new keys through, and nothing else."""

import pytest

from tests.releases.comparing import ABSENT, Difference, differences
from tests.releases.corrections import Correction


@pytest.mark.parametrize(
    ("was", "now", "places"),
    [
        ({"rows": [{"won": 1}]}, {"rows": [{"won": 1.0, "new": 2}], "more": 3}, []),
        ({"rows": [{"won": 1}]}, {"rows": [{"won": 2}]}, ["rows.0.won"]),
        ({"rows": [1]}, {"rows": [1, 2]}, ["rows.1"]),
        ({"rows": [1, 2]}, {"rows": [1]}, ["rows.1"]),
        ({"champion": None}, {}, ["champion"]),
        ({"a": None, "b": 1, "c": {}}, {"a": 0, "b": True, "c": []}, ["a", "b", "c"]),
        ({"body": {"headings": ["a"]}}, {"body": {"headings": ["a", "b"]}}, []),
        ({"body": {"headings": ["a"]}}, {"body": {"headings": ["b", "a"]}}, ["body.headings.0"]),
    ],
)
def test_only_new_keys_and_last_columns_are_no_difference(was, now, places):
    assert [each.place for each in differences(was, now)] == places


def test_a_correction_explains_only_its_own_value_at_its_own_place():
    correction = Correction("format-1", "fan seasons/*/", "body.rows.*", lambda n: n + 1, "")
    assert correction.explains("fan seasons/1/", Difference("body.rows.0", 1, 2))
    assert not correction.explains("fan seasons/1/", Difference("body.rows.0", 1, 3))
    assert not correction.explains("fan seasons/1/", Difference("body.rows.0", 1, ABSENT))
    assert not correction.explains("fan seasons/1/", Difference("body.name", 1, 2))
    assert not correction.explains("fan clubs/1/", Difference("body.rows.0", 1, 2))
