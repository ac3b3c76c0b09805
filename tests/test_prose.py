"""People's prose in messages, quotations and the book."""

import re
from html.parser import HTMLParser

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.ui.jobs.book.markup import rendered
from bot.ui.kit import prose
from bot.ui.kit.text import clip, length, pages

# Every x is inside a spoiler, and no other letter is.
OPEN = st.lists(
    st.sampled_from(["ab", " ", "\n", "*", "**", "> ", "# ", "🐸", "\\|", "`a||b` ", "<b>", "]("]),
    max_size=12,
).map("".join)
HIDDEN = st.lists(st.sampled_from(["x", "xxx ", "\n", "*", "x" * 30]), max_size=12).map(
    lambda e: f"||x{''.join(e)}||"
)
POSTS = st.lists(st.tuples(OPEN, HIDDEN), max_size=4).map(
    lambda pairs: " ".join(map(" ".join, pairs))
)


def in_the_open(markdown):
    """As Discord reads it: escapes first, and then pairs of bars."""
    return re.sub(r"\|\|.+?\|\|", "", re.sub(r"\\.", "_", markdown), flags=re.DOTALL)


@given(POSTS, st.integers(20, 90))
def test_a_spoiler_stays_hidden_however_a_quotation_is_cut(post, limit):
    quoted = prose.block_quote(prose.as_text(post))
    parts = pages(quoted, limit)
    for part in (*parts, clip(quoted, limit)):
        assert length(part) <= limit
        assert "x" not in in_the_open(part)
        assert all(row.startswith(">") or row == "…" for row in part.split("\n"))
    assert "".join(parts).count("x") == post.count("x")
    assert "x" not in in_the_open(prose.excerpt("ab " * limit + post, "xxx"))


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.open, self.tags, self.shown = [], set(), ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.open += [tag] * (tag != "br")

    def handle_endtag(self, tag):
        assert self.open.pop() == tag

    def handle_data(self, data):
        self.shown += data * ("span" not in self.open)


@given(POSTS)
def test_the_book_hides_spoilers_and_takes_no_tag_of_a_users(post):
    page = Page(rendered(post))
    assert (page.open, "x" in page.shown, "b" in page.tags) == ([], False, False)


@pytest.mark.parametrize(
    ("typed", "html"),
    [
        (
            "__under__ ~~out~~ ***both***",
            "<p><u>under</u> <s>out</s> <em><strong>both</strong></em></p>",
        ),
        ("> said\nreply", "<blockquote><p>said</p></blockquote><p>reply</p>"),
        (">>> one\ntwo", "<blockquote><p>one<br>two</p></blockquote>"),
        ("big\n-# small", "<p>big<br><small>small</small></p>"),
        ("![a](https://example.com/a.png)", "<p>![a](https://example.com/a.png)</p>"),
        ("<script>1</script> <:frog:123>", "<p>&lt;script&gt;1&lt;/script&gt; :frog:</p>"),
    ],
)
def test_the_book_reads_markdown_as_discord_does(typed, html):
    assert rendered(typed).replace("\n", "") == html


def test_a_long_block_of_code_is_closed_on_each_page():
    first, second = pages("```\n" + "row\n" * 600 + "```")
    assert (first.count("```"), second.count("```"), (first + second).count("row")) == (2, 2, 600)
