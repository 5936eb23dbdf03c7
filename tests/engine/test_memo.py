from formfill.engine.memo import LONGEST_KEPT, Memo


def test_a_memo_is_bounded_and_stays_right():
    memo = Memo(str.upper, 3)
    assert "".join(memo.each("abcdefab")) == "ABCDEFAB"
    assert len(memo) <= 3


def test_a_memo_keeps_no_long_string():
    memo, long = Memo(len, 3), "a" * (LONGEST_KEPT + 1)
    assert list(memo.each([long, "a"])) == [len(long), 1]
    assert list(memo) == ["a"]
