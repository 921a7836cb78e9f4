import json

from hypothesis import given, settings
from hypothesis import strategies as st

from service.language.parsing.raw_json import decode_piece, has_more_values

QUICK = settings(max_examples=40, derandomize=True, deadline=None, database=None)
TEXTS = st.text('"\\,:[{aé😀\n', min_size=1, max_size=9)


@QUICK
@given(TEXTS, st.booleans())
def test_marks_inside_strings_do_not_count(text, escaped):
    data = json.dumps({text * 40_000: [text * 30_000, text]}, ensure_ascii=escaped).encode()
    assert [has_more_values(data, most) for most in (3, 4)] == [True, False]


@QUICK
@given(TEXTS, st.booleans())
def test_the_pieces_of_a_string_join_to_it(text, escaped):
    data, at, pieces = json.dumps(text * 70_000, ensure_ascii=escaped).encode(), 1, []
    while at < len(data) - 1:
        piece, at = decode_piece(data, at)
        pieces.append(piece)
    assert "".join(pieces) == text * 70_000
