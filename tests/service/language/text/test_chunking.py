from hypothesis import given, settings
from hypothesis import strategies as st

from service.language.text.chunking import Section, chunk
from service.language.text.units import CHUNK_TOKENS, count_tokens, plain, sentences, units, without

PIECES = ["word ", "Sentence ends. ", "\n", "\n\n", "\r\n\r\n", "  ", "日本語。", "x" * 900, "word " * 150, "é", "1. "]
TEXTS = st.lists(st.sampled_from(PIECES), min_size=1, max_size=40).map("".join).filter(str.strip)
QUICK = settings(max_examples=150, derandomize=True, deadline=None, database=None)


def paragraphs(numbers):
    return "\n\n".join(f"Paragraph {n} of the handbook. " + "It goes on for a while. " * 8 for n in numbers)


def stored(text):
    chunks = chunk([Section(text)])
    for number, one in enumerate(chunks):
        one.key = one.chunk_index = number
    return chunks


@QUICK
@given(TEXTS)
def test_chunks_fit_and_join_to_the_text(text):
    chunks = chunk([Section(text)])
    assert "".join(one.text for one in chunks) == text
    assert all(0 < count_tokens(one.text) <= CHUNK_TOKENS for one in chunks)


@QUICK
@given(TEXTS, TEXTS)
def test_a_chunk_that_is_kept_through_an_edit_has_the_same_text(before, added):
    old = stored(before)
    new = chunk([Section(f"{added}\n\n{before}")], old)
    assert "".join(one.text for one in new) == f"{added}\n\n{before}"
    kept = [one for one in new if one.key is not None]
    assert all(plain(one.text) == plain(old[one.key].text) for one in kept)
    assert len({one.key for one in kept}) == len(kept)


@QUICK
@given(TEXTS)
def test_no_unit_survives_being_unwanted(text):
    unwanted = {plain(unit) for unit, size in units(text) if size}
    assert not without(text, unwanted.__contains__).strip()


def test_an_insertion_leaves_the_other_chunks_alone():
    old = stored(paragraphs(range(30)))
    new = chunk([Section(paragraphs([99, *range(30)]))], old)
    assert [one.key for one in new] == [None, *range(len(old))]


def test_a_tier_follows_its_text_into_a_new_chunk():
    old = stored(paragraphs(range(9)))
    old[1].tier = "hot"
    new = chunk([Section(paragraphs(range(9)).replace("Paragraph 3 of", "Section 3 of"))], old)
    assert [(one.key, one.tier) for one in new] == [(0, "warm"), (None, "hot"), (2, "warm")]


def test_a_sentence_may_end_in_a_number_but_a_list_marker_ends_none():
    assert list(sentences("The code is 4471. Ask first.\n1. Then go.")) == [
        "The code is 4471. ",
        "Ask first.\n",
        "1. Then go.",
    ]


def test_an_endless_run_of_combining_marks_is_broken_up_before_it_is_normalised():
    assert max(map(len, plain("a" + "\u0301" * 300 + "\u0316" * 300).split("\u034f"))) <= 31
    assert plain("e\u0301") == "é"
