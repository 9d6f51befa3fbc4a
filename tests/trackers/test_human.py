import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from icm.trackers.human import clean_text, human_thread
from icm.trackers.markers import Marker
from icm.trackers.thread import Comment, Thread

LOG = [f"2026-03-02 10:00:00 INFO step {number}" for number in range(300)]


def bodies(*comments):
    comments = tuple(Comment(body=c) if isinstance(c, str) else c for c in comments)
    return [c.body for c in human_thread(Thread(title="Title", comments=comments)).comments]


def test_only_what_people_wrote_stays():
    assert bodies(
        Comment(body="coverage fell", is_bot=True),
        Comment(body="spam", is_minimized=True),
        f"{Marker.HELPER.line}\nposted with a person's token",
        "### [shift-triage] needs-context",
        "@shift:cmd:resolve",
        "@shift:cmd:reslove now",
        "@shift:cmd:improve-context",
        "<!-- nothing to see -->",
        "@shift:cmd:improve-context it is the nightly job <!-- hidden -->",
        "`@shift:cmd:resolve`",
        "> [shift-triage] Which job?\n\nThe nightly one.",
    ) == ["it is the nightly job", "The nightly one."]


def test_the_newest_plan_from_a_person_stays():
    old, new, automated = (f"{Marker.PLAN.line}\n\n{text}" for text in ("old", "new", "bot"))
    assert bodies(old, "why?", new, Comment(body=automated, is_bot=True)) == ["why?", new]


def test_the_title_is_one_clean_line():
    assert human_thread(Thread(title="Fix\u202e\n# this")).title == "Fix # this"


@pytest.mark.parametrize(
    ("written", "seen"),
    [
        ("a <!-- hidden\nstill --> b", "a  b"),
        ("a\r\n\r\n<!--\r\n\r\n```\r\nhidden\r\n```\r\n-->\r\n\r\nb", "a\n\nb"),
        ("a\n\n<!-- never closed\n\nhidden", "a"),
        ("a\n\n- <!-- never closed\n\nhidden", "a\n\n-"),
        ("<div title='never closed\n\nhidden", "<div>"),
        ("<div ]hidden[>a", "<div>a"),
        ("a <?hidden?> <!HIDDEN> b", "a   b"),
        ("![hidden](a.png) [b](c 'hidden')", "![](a.png) [b](c)"),
        ('[b](c(d) "hidden")', "[b](c(d))"),
        ('<img alt="hidden" src="a.png" data-x=hidden>', '<img src="a.png">'),
        (
            "[//]: # (hidden)\n\n[a][b]\n\n[b]: https://acme.io 'hidden'",
            "[a][b]\n\n[b]: https://acme.io",
        ),
        ("```py hidden\nx\n```", "```py\nx\n```"),
        ("|a|b|\n|-|-|\n|`1|<!-- hidden -->`|hidden|", "|a|b|\n|-|-|\n|`1|`|"),
        ("\u200b```\n<!-- hidden -->\n```", "```\n```"),
        (
            "### Version\n\n3.1\n\n### Logs\n\n_No response_\n\n### More\n\nyes",
            "### Version\n\n3.1\n\n### More\n\nyes",
        ),
        ("\x1b[31mred\x1b[0m", "red"),
        ("relato\u0301rio", "relatório"),
    ],
)
def test_what_a_reader_cannot_see_goes(written, seen):
    assert clean_text(written) == seen


@pytest.mark.parametrize(
    "text",
    [
        "```html\n<!-- shown -->\n\n\n<a title='shown'>\n### Logs\n\n_No response_\n```",
        "- item\n\n  ~~~\n  <!-- shown -->\n  ~~~",
        "    <!-- shown -->",
        "Write ``<!-- `shown` -->`` or \\<!-- shown -->",
        "An open <!-- is text\n\nand so is this -->",
        "Returns Vec<String> when a < b and c > d, see <https://acme.io>",
        "```python\n" + "x = 1\n" * 400 + "```",
        "\n".join(f"- Step {number} of what I tried" for number in range(300)),
        "word " * 2000 + "end",
    ],
    ids=range(9),
)
def test_code_and_prose_stay_whole(text):
    assert clean_text(text) == text


@pytest.mark.parametrize("frame", ["```\n{}\n```", "{}", "<details>\n{}\n</details>"])
def test_a_long_log_keeps_its_ends_and_its_errors(frame):
    log = "\n".join([*LOG[:150], "ERROR disk is full", *LOG[150:]])
    cleaned = clean_text(f"Before\n\n{frame.format(log)}\n\nAfter")
    assert all(part in cleaned for part in ("Before", LOG[0], "disk is full", LOG[-1], "After"))
    assert "lines of this log left out" in cleaned
    assert cleaned.count("\n") < 70
    assert clean_text(cleaned) == cleaned


def test_a_secret_is_masked_in_code_and_when_split_by_an_invisible_character():
    token = "ghp_" + "\u200b".join(["k9Qz" * 4, "Lm3XvB7tRw" * 2])
    assert re.fullmatch(r"```\n\[masked [\w ]+\]\n```", clean_text(f"```\n{token}\n```"))


PIECES = (
    "\n|\n\n|`|``|```|~~~|    |> |- |# |\\|text|<b>|<div>|[|]|(|)|<!-- HIDDEN -->|<i x='HIDDEN'>"
)


@settings(max_examples=400)
@given(st.lists(st.sampled_from(PIECES.split("|")), max_size=12).map("".join))
def test_no_text_that_a_renderer_hides_survives(text):
    page = MarkdownIt().render(text)
    shown = re.sub(r"<!--.*?-->|<[a-z]+ [^<>]*>", "", page, flags=re.DOTALL)
    assert clean_text(text).count("HIDDEN") <= shown.count("HIDDEN")
