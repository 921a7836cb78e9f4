from service.language.statements.memo import Memo


def test_what_is_in_use_outlasts_the_rest():
    memo = Memo(3)
    for key in range(100):
        memo.put(key, str(key))
        assert memo.get(0) == "0"
    assert [key for key in range(1, 94) if memo.get(key)] == []
