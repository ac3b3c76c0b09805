import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.demo.markup import rendered

NAMES = {1: "<Ann>", 2: "school"}
SPOILER = '<span class="spoiler" role="button" tabindex="0"><span>'


@pytest.mark.parametrize(
    ("typed", "html"),
    [
        ("**a** *b* __c__ ~~d~~", "<div><strong>a</strong> <em>b</em> <u>c</u> <s>d</s></div>"),
        ("a\n\nb", "<div>a<br><br>b</div>"),
        ("> said\nreply", "<blockquote><div>said</div></blockquote><div>reply</div>"),
        (
            "> ### Round 2\n> a\n> -# b\n⏳",
            "<blockquote><h4>Round 2</h4><div>a</div><small>b</small></blockquote><div>⏳</div>",
        ),
        (">>> a\nb", "<blockquote><div>a<br>b</div></blockquote>"),
        ("- a\n3. b\nc", '<ul><li>a</li></ul><ol><li value="3">b</li></ol><div>c</div>'),
        ("#a\n-3\n---", "<div>#a<br>-3<br>---</div>"),
        (r"\# \*a\* \<@1> \|\|b\|\|", "<div># *a* &lt;@1&gt; ||b||</div>"),
        ("||a\n# b||", f"<div>{SPOILER}a<br># b</span></span></div>"),
        ("`||<@1>||`", "<div><code>||&lt;@1&gt;||</code></div>"),
        ("```py\n# <a>\n```", "<div><pre># &lt;a&gt;</pre></div>"),
        ("<@1>", '<div><span class="mention">@&lt;Ann&gt;</span></div>'),
        ("<t:60:R>", '<div><time data-at="60" data-style="R"></time></div>'),
        (
            "[there](https://discord.com/channels/9/2/5)",
            '<div><button class="mention" data-channel="2" data-message="5">there</button></div>',
        ),
        ("[a](javascript:alert(1))", "<div>[a](javascript:alert(1))</div>"),
        ("<img src=x> &amp;", "<div>&lt;img src=x&gt; &amp;amp;</div>"),
    ],
)
def test_markdown_is_read_as_discord_reads_it(typed, html):
    assert rendered(typed, NAMES) == html


PIECES = ["<x>", '"x="', "||", "`", "```", "*", "\n", "> ", "- ", "[", "](", ")", "\\", "https://a"]


@given(st.lists(st.sampled_from(PIECES), max_size=20).map("".join))
def test_no_tag_or_attribute_of_a_users_gets_through(typed):
    assert not re.search(r'<x|"x=', rendered(typed, NAMES))
