import pytest
from hypothesis import given
from hypothesis import strategies as st

from icm.trackers.markers import Command, Marker, cited_command, marker_of, parse_command


@pytest.mark.parametrize(
    ("body", "command", "text"),
    [
        ("@shift:cmd:resolve", Command.RESOLVE, ""),
        ("  @shift:cmd:resolve\r\n", Command.RESOLVE, ""),
        ("@shift:cmd:resolve please", Command.RESOLVE, "please"),
        ("@shift:cmd:improve-context: only the API", Command.IMPROVE_CONTEXT, "only the API"),
        ("@shift:cmd:improve-context\n\nuse Redis", Command.IMPROVE_CONTEXT, "use Redis"),
        ("@shift:cmd:resolved", None, ""),
        ("@Shift:cmd:resolve", None, ""),
    ],
)
def test_commands(body, command, text):
    invocation = parse_command(body)
    assert (invocation.command, invocation.text) == (command, text)


@pytest.mark.parametrize("frame", ["try {}", "> {}", "`{}`", "```\n{}\n```"])
def test_a_cited_command_is_none(frame):
    assert parse_command(frame.format(Command.RESOLVE)) is None


@given(st.text())
def test_resolve_is_exact_only_when_nothing_follows(tail):
    invocation = parse_command(Command.RESOLVE + tail)
    assert (invocation.command is Command.RESOLVE and not invocation.text) == (not tail.strip())


@pytest.mark.parametrize("marker", Marker)
def test_a_marker_counts_only_on_the_first_line(marker):
    assert marker_of(f"{marker.line}\r\ntext") is marker
    assert marker_of(f"> {marker.line}\ntext") is marker_of(f"text\n{marker.line}") is None


@pytest.mark.parametrize("frame", ["`{}`", " `` {} ``\r\n", "```\n{}\n```", "```text\r\n{}\r\n```"])
def test_a_command_alone_in_backticks_is_seen_as_cited(frame):
    assert cited_command(frame.format(Command.CANCEL)) == Command.CANCEL
    assert not cited_command(f"Write {frame.format(Command.CANCEL)} to stop.")
