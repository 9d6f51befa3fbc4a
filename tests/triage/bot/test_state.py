import base64
from string import Formatter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from icm.trackers.markers import Command, Marker
from icm.trackers.sealed import seal, unseal
from icm.trackers.thread import Comment
from tests.support.repos import PROJECT
from triage.catalogue import Label
from triage.commands import COMMANDS
from triage.comments import Voice, _phrases
from triage.ledger import Ledger
from triage.machine import Ending, Refusal, TaskEnded
from triage.state import CommentRecord, Judgement, Task

READY = CommentRecord(1, "opened", "triage", judgement=Judgement(Label.READY, "f00d"))
STARTED = CommentRecord(1, "resolve", "started", task=Task("t1", url="https://example.com/1"))
SEALED = seal(Marker.TRIAGE, READY, "Ready.")
VERSION_1 = (
    "<!-- icm:triage -->\n<!-- icm:state v1 eyJpc3N1ZSI6MSwiY2F1c2UiOiJvcGVuZWQiLCJzdGVwIjoidH"
    "JpYWdlIiwianVkZ2VtZW50Ijp7ImxhYmVsIjoic2hpZnQ6bGJsOnJlYWR5IiwidGhyZWFkIjoiZjAwZCJ9fQ== 1"
    "45dcb8317acc36bb5309d9fa6c90fce -->\n\nReady."
)


def ledger_of(*bodies):
    time = "2027-01-01T00:00:00Z"
    ledger = Ledger(1)
    for body in bodies:
        ledger.add(Comment(body=body, created_at=time, updated_at=time))
    return ledger


def test_version_1_stays_readable():
    assert unseal(VERSION_1, CommentRecord) == (READY, True)


@given(st.text(), st.text(), st.lists(st.text()))
def test_any_words_survive_a_round_trip_and_stay_inside_the_hidden_line(cause, text, questions):
    record = CommentRecord(1, cause, "triage", Judgement(Label.BLOCKED, "", tuple(questions)))
    body = seal(Marker.TRIAGE, record, text)
    assert unseal(body, CommentRecord) == (record, True)
    assert unseal(body.replace("\n", "\r\n").strip(), CommentRecord) == (record, True)
    assert body.split("\n")[1].count("-->") == 1


@given(st.integers(0, len(SEALED)), st.integers(0, 5), st.text(max_size=5))
def test_no_changed_comment_keeps_its_verdict(at, length, replacement):
    body = SEALED[:at] + replacement + SEALED[at + length :]
    if body.split() != SEALED.split():
        assert ledger_of(body).judgement is None


@given(st.one_of(st.binary(), st.sampled_from([b"[" * 100_000, b'{"issue":1e999}', b"\xff"])))
def test_any_payload_is_refused_without_a_crash(payload):
    line = f"<!-- icm:state v1 {base64.b64encode(payload).decode()} 00 -->"
    assert ledger_of(SEALED, f"{Marker.TRIAGE.line}\n{line}\n").judgement is None


@pytest.mark.parametrize(
    "newest",
    [
        SEALED.replace(" v1 ", " v2 "),
        SEALED.replace("\n", "\n\n", 1),
        seal(
            Marker.TRIAGE, CommentRecord(2, "opened", "triage", READY.judgement), "Another issue's."
        ),
        "[shift-triage] ready",
    ],
)
def test_older_state_never_revives(newest):
    assert ledger_of(SEALED).judgement == READY.judgement
    assert ledger_of(SEALED, newest).judgement is None


def test_another_workflows_comment_changes_nothing():
    assert ledger_of(SEALED, f"You wrote:\n{SEALED}").judgement == READY.judgement


def test_a_triage_that_raced_with_the_end_of_a_task_does_not_reopen_it():
    ended = CommentRecord(1, "publish", "ended", ended="t1")
    late = CommentRecord(1, "comment", "triage", READY.judgement, task=STARTED.task)
    bodies = [seal(Marker.TASK, STARTED, ""), seal(Marker.TASK, ended, "")]
    assert ledger_of(*bodies, seal(Marker.TRIAGE, late, "")).task is None


def test_a_late_end_of_an_old_task_leaves_the_new_one_open():
    ended = CommentRecord(1, "schedule", "ended", ended="t0")
    assert ledger_of(seal(Marker.TASK, STARTED, ""), seal(Marker.TASK, ended, "")).task.id == "t1"


def test_every_phrase_exists_in_both_languages_with_the_same_blanks():
    for key, phrase in _phrases().items():
        english, portuguese = ({f[1] for f in Formatter().parse(phrase[x])} for x in ("en", "pt"))
        assert english == portuguese, key
    voice = Voice("pt")
    assert len({voice.refusal(refusal, None, "") for refusal in Refusal}) == len(Refusal)
    assert len({voice.ending(TaskEnded(ending), "") for ending in Ending}) == len(Ending)


def test_the_manual_lists_the_catalogue():
    manual = (PROJECT / "docs/bot.md").read_text(encoding="utf-8")
    for token in (*Label, *Command):
        assert f"| `{token}` | {Voice('en').describe(token)} |" in manual
    assert set(COMMANDS) == set(Command)


def test_each_label_has_a_description_that_github_takes():
    assert all(len(Voice("en").describe(label)) <= 100 for label in Label)
