import pytest

from dsh_memory.text.clipping import clip, head_and_tail


@pytest.mark.parametrize("emoji", ["🚀", "👍🏽", "👨‍👩‍👧‍👦", "🇨🇳", "❤️", "1️⃣", "e\u0301"])
def test_a_character_is_kept_whole_or_not_at_all(emoji):
    text = "好" + emoji * 12
    for limit in range(2, len(text)):
        clipped = clip(text, limit)
        assert len(clipped) <= limit
        assert clipped.replace(emoji, "") == "好…"


def test_a_number_is_never_cut_into_another():
    assert {clip("端口是54330了吧", limit) for limit in range(4, 9)} == {"端口是…"}
    assert clip("the port is 54330 now", 16) == "the port is…"


def test_what_fits_is_unchanged():
    assert clip("abc", 3) == "abc"
    assert clip("abc", 0) == ""


def test_a_huge_message_keeps_both_ends_and_is_cut_only_once():
    cut = head_and_tail("a" * 50 + "b" * 50, 10)
    assert cut == "aaaa\nbbbb" == head_and_tail(cut, 10)
