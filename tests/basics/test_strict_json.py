import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from basics.refusal import Unreadable
from basics.strict_json import read_json

TEXT = st.text(st.characters(codec="utf-8", exclude_characters="\0"))
VALUES = st.recursive(
    st.none() | st.integers(-(10**28), 10**29) | st.floats(-1e300, 1e300) | TEXT,
    lambda inner: st.lists(inner) | st.dictionaries(TEXT, inner),
    max_leaves=5,
)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(VALUES, st.booleans())
def test_sound_json_is_read_as_it_was_written(value, escaped):
    assert read_json(json.dumps(value, ensure_ascii=escaped)) == value


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"a": 1, "a": 2}', "`a` is given twice"),
        ('{"a": 1, "a": "\\u003a"}', "`a` is given twice"),
        ('{"a": [NaN]}', "`a[0]` is NaN"),
        ('{"a": 1e999}', "`a` is too large"),
        ('{"a": -' + "1234567890" * 3 + "}", "`a` is too large"),
        ('{"a": ' + "9" * 5000 + "}", "`a` is too large"),
        ('{"a": "\\u0000"}', "`a` holds a NUL"),
        ('{"a": "\\ud800"}', "half a character"),
        ('{"a": "\\udc00"}', "half a character"),
        ('{\n"é": }', "line 2, column 6"),
        ("[" * 100 + "]" * 100, "levels deep"),
        ("[" * 100_000, "levels deep"),
    ],
    ids=lambda text: text[:24],
)
def test_a_fault_is_refused_with_its_place(text, message):
    with pytest.raises(Unreadable) as refusal:
        read_json(text)
    assert message in refusal.value.message


def test_a_fault_in_a_batch_names_its_event():
    with pytest.raises(Unreadable) as refusal:
        read_json('{"expected_version": 7, "events": [{}, {"t": NaN}]}')
    assert refusal.value.seq == 9
