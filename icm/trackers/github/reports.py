"""What the bot's reports on a pull request show: the agent's own words, and what failed."""

import re

from icm.trackers.human import plain_text

# The phrases `report-unfinished` and `report-failing`, in each language.
_UNFINISHED = re.compile(r"^\*\*(?:Not done|Não está pronto): .*\n*", re.MULTILINE)
_FAILING = re.compile(
    r"^\*\*(?:What fails|O que falha)\*\*\n\n"
    r"(?P<failures>(?>(?:- .*\n)+)\n(?>(?:```text\n(?s:.*?)\n```\n\n)*))",
    re.MULTILINE,
)


def agents_words(report: str) -> str:
    """The quoted lines. Outside a program's output, the bot quotes nobody but the agent."""
    lines = without_failure(report).split("\n")
    return plain_text("\n".join(line[2:] for line in lines if line.startswith(">")))


def failure_in(report: str) -> str:
    """The checks that the report says fail, with their output."""
    section = _FAILING.search(_normalised(report))
    return plain_text(section["failures"]).strip() if section else ""


def is_unfinished(report: str) -> bool:
    return bool(_UNFINISHED.search(report))


def without_failure(report: str) -> str:
    return _FAILING.sub("", _UNFINISHED.sub("", _normalised(report)))


def _normalised(report: str) -> str:
    """GitHub saves a description with CRLF once someone has edited it in a browser."""
    return report.replace("\r\n", "\n")
