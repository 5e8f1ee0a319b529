from hypothesis import given
from hypothesis import strategies as st

from bot.platforms.discord import rendering
from bot.platforms.layout import pages, table_lines, truncate
from bot.platforms.slack import blocks
from handlers.core.reply import Table
from handlers.core.request import Call

AWKWARD = st.text(st.sampled_from("ab &<>*_\\|#-\n;@:/数😀%+=?!") | st.characters(codec="utf-8"))


@given(AWKWARD, st.integers(1, 30), st.sampled_from([str, blocks.escape, rendering.escape]))
def test_fitted_text_is_the_whole_or_an_escaped_beginning(text, limit, escape):
    fitted = truncate(text, limit, escape)
    assert len(fitted) <= limit
    if len(escape(text)) <= limit:
        assert fitted == escape(text)
    else:
        assert fitted in {escape(text[:n]) + "…" for n in range(limit)}


@given(st.lists(st.text("ab", max_size=10), min_size=1))
def test_pages_lose_nothing(lines):
    found = list(pages(lines, 10))
    assert "\n".join(found) == "\n".join(lines)
    assert max(map(len, found)) <= 10


def test_wide_characters_line_up():
    assert table_lines(Table(["tag", "n"], [["数据", "1"], ["a\nb", "2"]])) == [
        "tag   n",
        "数据  1",
        "a b   2",
    ]


@given(AWKWARD)
def test_slack_escaping_is_undone_exactly(text):
    assert blocks.unescape(blocks.escape(text)) == text


def test_slack_markup_reads_as_it_was_typed():
    sent = "<@U1> <#C1|help> <!here> <!subteam^S1|@tas> <http://a.b|a.b> <https://c.d/?e&amp;f>"
    assert blocks.unescape(sent) == "@U1 #help @here @tas a.b https://c.d/?e&f"


@given(AWKWARD.filter(bool), st.booleans())
def test_any_call_fits_a_discord_id(value, shared):
    call = Call("tags add", {"tag": value}, shared)
    identifier = rendering.component_id(call)
    assert len(identifier) <= 100
    assert rendering.component_call(identifier) == call
