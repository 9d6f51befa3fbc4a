"""A pull request's verdict and consolidation without a model."""

from itertools import count

import pytest
from hypothesis import given
from hypothesis import strategies as st

from icm.trackers.github.job_logs import excerpt
from icm.trackers.github.reports import agents_words, failure_in, is_unfinished, without_failure
from icm.trackers.review import FailedCheck, Feedback, Review
from icm.trackers.thread import Comment, Thread
from triage.comments import Voice
from triage.markdown import fenced, quoted
from triage.protected import Protection
from triage.pulls.asking import asks_nothing
from triage.pulls.judge import Reading

HERE = ("src/cart.py", 2)
THERE = ("src/order.py", 9)
WHOLE = ("", None)


def read(*threads, checks=()):
    """Each thread is a place, then comments written `author: text`."""
    seconds = count()

    def comment(written):
        author, _, body = written.partition(": ")
        at = f"2027-01-01T00:00:{next(seconds):02}Z"
        return Comment(body=body, author=author, id=at, created_at=at)

    feedback = tuple(
        Feedback(tuple(map(comment, texts)), "1", *place, code="+    total = round(x, 1)")
        for place, *texts in threads
    )
    review = Review(conversation=Thread(title="Round"), head="", feedback=feedback, checks=checks)
    return Reading(review, Protection())


@pytest.mark.parametrize(
    "threads",
    [
        [(HERE, "ana: Use `Decimal`.", "bo: Also add a test in `test_cart.py`.")],
        [(HERE, "ana: Use `Decimal`."), (THERE, "bo: Don't use `Decimal` here.")],
        [(HERE, "ana: Use `Decimal`.", "bo: Don't use `Decimal`.", "ana: You are right.")],
        [(HERE, "ana: Use 2 places.", "bo: Use 4 places."), (WHOLE, "cy: Go with 4.")],
        [(HERE, "ana: Rename `x` to `amount`."), (HERE, "bo: Use 2 decimals.")],
        [(HERE, "ana: Is `x` ever empty?", "bo: No, the caller checks it.")],
        [(HERE, "ana: Could you add a docstring?")],
        [(HERE, "ana: This fails for an empty list.")],
        [(HERE, "ana: Why is this needed?", "bo: It is not; remove it.")],
        [(HERE, "ana: Fix the typo, and do not touch `.github/workflows/ci.yml`.")],
    ],
)
def test_feedback_that_an_agent_can_act_on_is_ready(threads):
    assert read(*threads).verdict().state == "ready"


@pytest.mark.parametrize(
    "text", ["Hmm, not sure about this.", "Why?", "This is wrong.", "Ficou meio estranho."]
)
def test_a_bare_doubt_needs_context(text):
    verdict = read((HERE, f"ana: {text}")).verdict()
    assert verdict.state == "needs-context" and "`src/cart.py:2`" in verdict.questions[0]


@pytest.mark.parametrize(
    "thread",
    [
        (HERE, "ana: Also add a job to `.github/workflows/ci.yml`."),
        ((".github/workflows/ci.yml", 1), "ana: Use a newer runner."),
    ],
)
def test_a_request_for_a_protected_change_blocks(thread):
    assert read((THERE, "bo: Add a test."), thread).verdict().state == "blocked"


def test_a_failed_check_is_ready_only_if_its_output_can_be_read():
    assert read(checks=(FailedCheck("tests", lambda: "1 failed"),)).verdict().state == "ready"
    assert read(checks=(FailedCheck("tests"),)).verdict().state == "needs-context"


def test_a_convention_is_offered_as_a_rule_that_a_shell_takes_as_text():
    reading = read((HERE, "ana: This always fails. We never use `float` for $(money)'s sake."))
    text = Voice("en").consolidation(reading.consolidation(), 7)
    assert "icm rule add 'We never use `float` for $(money)'\"'\"'s sake.' --incident 7" in text
    assert text.count("icm rule add") == 1


@given(st.text("`@<!-> \na#1[]()"))
def test_any_words_stay_text(text):
    assert fenced(excerpt(text)).count("```") == 2
    assert all(line.startswith(">") for line in quoted(text, 100).splitlines())
    assert "<!--" not in fenced(text) + quoted(text, 100) and "@a" not in quoted(text, 100)
    assert read((HERE, f"ana: {text}"), (HERE, f"bo: {text[::-1]}")).consolidation().summary


@pytest.mark.parametrize("language", ["en", "pt"])
def test_a_reports_failure_is_found_in_each_language(language):
    voice, rest = Voice(language), "> I tried.\n\n"
    failure = f"{voice.section('report-failing', ['`make`'])}\n\n{fenced('> jest')}\n\n"
    report = f"{voice.say('report-unfinished')}\n\n{rest}{failure}End.".replace("\n", "\r\n")
    assert "jest" in failure_in(report) and agents_words(report) == "I tried."
    assert is_unfinished(report) and without_failure(report) == f"{rest}End."


@pytest.mark.parametrize(
    "text", ["Better fix this.", "Great, now change it.", "Is this good?", "Not good.", "Nice `x`"]
)
def test_a_request_or_a_doubt_is_no_praise(text):
    assert not asks_nothing(text)
