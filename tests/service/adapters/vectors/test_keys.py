import pytest

from service.adapters.vectors.keys import place_in, turn_key


@pytest.mark.parametrize(
    ("conversation", "position", "index"),
    [(1, 8, 0), (2**30 - 1, 2**20 - 1, 2**12 - 1), (2**30, 8, 0), (2**39 - 1, 2**16 - 1, 2**6 - 1)],
)
def test_a_turns_key_tells_its_place_and_fits_a_signed_64_bit_column(conversation, position, index):
    key = turn_key(conversation << 24 | position, index)
    assert (place_in(key), key < 2**63) == (conversation << 24 | position, True)


@pytest.mark.parametrize(("place", "index"), [(None, 0), (2**30 << 24, 2**6), (1 << 24 | 2**20, 0), (1 << 24, 2**12)])
def test_what_does_not_fit_gets_no_such_key_and_so_cannot_collide(place, index):
    assert turn_key(place, index) is None
