"""Results in every shape and language, as clubs write them. Each reads with no question."""

import pytest

from tests.imports.reading import brief, cases, read


@pytest.mark.parametrize(("content", "game", "matches"), cases("layouts.txt"))
def test_a_file_is_read_with_no_question(content, game, matches):
    assert brief(read(content, game)) == matches
