import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from basics.decoding import decode
from basics.refusal import Unreadable

WESTERN = "Zoë 2–1 José\nBjörn O’Neill 0–3 Åsa Müller\n"


@pytest.mark.parametrize(
    "encoding",
    ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "mac_roman"],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n"])
def test_every_encoding_and_line_end_gives_the_same_text(encoding, line_end):
    assert decode(WESTERN.replace("\n", line_end).encode(encoding)).text == WESTERN


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Atlético,Alavés,Leganés", "cp1252"),
        ("ATLÉTICO,ALAVÉS", "cp1252"),
        ("Atlético,Alavés,Leganés", "mac_roman"),
        ("Atlético,Müller", "cp850"),
        ("Łukasz,Michał", "cp1250"),
        ("Иван,Ольга", "cp1251"),
        ("Γιώργος,Νίκος,Μαρία,Κώστας", "cp1253"),
    ],
)
def test_a_few_accents_are_enough_to_tell_a_legacy_encoding(text, encoding):
    decoded = decode(text.encode(encoding))
    assert decoded.text == text
    assert decoded.guessed


@pytest.mark.parametrize("named", [None, "cp1252"])
def test_lines_added_in_another_encoding_are_read_too(named):
    data = "\ufeffZoë\r\nŁukasz\r\n".encode() + WESTERN.encode("cp1252") + "Ζωή".encode()
    assert decode(data, named) == (f"Zoë\nŁukasz\n{WESTERN}Ζωή", None if named else "cp1252")


def test_a_line_that_is_utf8_by_chance_is_read_like_the_rest():
    assert decode("JÓŹWIAK\nMichał".encode("cp1250"), "cp1250").text == "JÓŹWIAK\nMichał"


def test_a_line_that_is_not_in_the_named_encoding_is_named():
    with pytest.raises(Unreadable, match="Line 2 is not UTF-8"):
        decode("Zoë\n".encode() + "José\n".encode("cp1252"), "utf-8")


def test_a_named_encoding_is_no_guess_and_a_usual_one_only_replaces_a_guess():
    assert decode("Ζωή".encode("cp1253"), "windows-1253") == ("Ζωή", None)
    assert decode("Ζωή".encode("cp1253"), usual="cp1253") == ("Ζωή", "cp1253")
    assert decode("Zoë".encode(), usual="cp1253") == decode("Zoë") == ("Zoë", None)


@pytest.mark.parametrize("name", ["klingon", "zlib", "unicode_escape", "a\0"])
def test_only_an_encoding_of_text_can_be_named(name):
    with pytest.raises(Unreadable, match="is not an `encoding`"):
        decode(b"Ada", name)


def test_a_nul_is_refused_with_its_place():
    with pytest.raises(Unreadable) as refused:
        decode(b"date,home\nAda\0,Bram\n")
    assert refused.value.place == {"line": 2, "column": 4}


@settings(max_examples=200)
@given(st.binary(max_size=60))
def test_any_bytes_give_storable_text_or_a_located_refusal(data):
    try:
        text = decode(data).text
    except Unreadable as refusal:
        assert refusal.place["line"] >= 1
    else:
        assert b"\0" not in text.encode()
