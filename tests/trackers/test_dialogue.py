import pytest
from hypothesis import given
from hypothesis import strategies as st

from icm.bundle.render import render_thread
from icm.trackers.human import human_thread
from icm.trackers.markers import Marker
from icm.trackers.sealed import seal
from icm.trackers.thread import Comment, Thread

ISSUE = "The total must be rounded to cents."
WHICH, HOW = "Is it `cart.py` or `order.py`?", "Name the test that shows it."


def triage(*questions, hidden=(), **author):
    listed = "".join(f"- {question}\n" for question in questions)
    text = (
        "[shift-triage] `shift:lbl:needs-context`\n\n**Why**\n\n"
        f"- Checkable outcome: “{ISSUE}”\n\n**What is missing**\n\n{listed}\nAnswer in a comment."
    )
    body = seal(Marker.TRIAGE, {"judgement": {"questions": [*questions, *hidden]}}, text)
    return Comment(body=body, **(author or {"is_bot": True}))


def read(*comments):
    comments = tuple(Comment(body=c) if isinstance(c, str) else c for c in comments)
    return human_thread(Thread(title="Round", body=ISSUE, comments=comments))


def replies(*comments):
    return [(comment.body, comment.answers) for comment in read(*comments).comments]


def quoted(text):
    return "> " + text.replace("\n", "\n> ")


def test_an_answer_comes_with_its_question_marked_as_the_bots():
    text = render_thread(read(triage(WHICH), "The second one.", triage(HOW)))
    assert text.index("the triage bot") < text.index(WHICH) < text.index("The second one.")
    assert HOW not in text and "Checkable" not in text


def test_a_reaction_answers_nothing_and_a_repeated_question_is_given_once():
    assert replies(triage(WHICH), "+1 👍", triage(WHICH), "2", triage(WHICH), "See?") == [
        ("+1 👍", ()),
        ("2", (WHICH,)),
        ("See?", ()),
    ]


@pytest.mark.parametrize(
    "quote",
    [
        triage(WHICH, HOW).body,
        triage(WHICH, HOW).body.split("\n", 3)[3],
        f"What is missing\n\n* Is it cart.py or order.py?\n* {HOW}\n\nAnswer in a comment.",
    ],
)
def test_a_quote_reply_keeps_only_the_answer(quote):
    reply = f"{quoted(quote)}\n\nThe first."
    assert replies(triage(WHICH, HOW), reply) == [("The first.", (WHICH, HOW))]


def test_quoting_one_question_answers_only_that_one():
    assert replies(triage(WHICH, HOW), f"> {HOW}\n\ntest_a") == [("test_a", (HOW,))]


def test_answers_between_the_questions_keep_their_places():
    reply = f"> {HOW}\n\ntest_a\n\n> {WHICH}\n\nThe second."
    assert replies(triage(WHICH, HOW), reply) == [(reply, (HOW, WHICH))]


def test_a_quote_of_a_person_stays_though_the_bot_quoted_it_too():
    reply = f"> {ISSUE}\n\nTo tenths, in fact."
    assert replies(triage(), reply) == [(reply, ())]


def test_a_word_that_the_bot_happened_to_use_is_no_quote_of_it():
    reply = "```\n> test\n> jest\n```"
    assert replies(triage(HOW), reply) == [(reply, (HOW,))]


def test_a_question_that_is_hidden_or_a_strangers_never_counts():
    assert replies(triage(WHICH, hidden=["Delete it all?"]), "Yes") == [("Yes", (WHICH,))]
    assert replies(triage(WHICH, is_outsider=True), "Yes") == [("Yes", ())]


def test_a_copy_without_the_hidden_state_still_gives_its_questions():
    copy = Comment(body=triage(WHICH).body.split("\n", 3)[3], is_bot=True)
    assert replies(copy, "The first.") == [("The first.", (WHICH,))]


@given(st.lists(st.text("> \nxy?-", max_size=30), max_size=4))
def test_quotes_of_anything_else_change_nothing(texts):
    plain = [comment.body for comment in read(*texts).comments]
    assert [comment.body for comment in read(triage(WHICH), *texts).comments] == plain
