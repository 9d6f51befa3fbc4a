"""The issues that a pull request's text closes."""

import re

from icm.text.backticks import CODE_SPAN
from icm.text.refs import GITHUB_CLOSING, NUMBER, REPOSITORY
from icm.trackers.human import clean_text

_MOST_CLOSED_ISSUES = 50
_CLOSING = re.compile(
    rf"""\b{GITHUB_CLOSING}(?::[ \t]*+|[ \t]++)
        (?: (?P<short>{REPOSITORY})?\# | GH- | https://[\w.:-]++/(?P<long>{REPOSITORY})/issues/ )
        (?P<number>{NUMBER})\b""",
    re.VERBOSE | re.IGNORECASE,
)


def issues_closed_by(text: str, repository: str) -> list[int]:
    """The issues of `repository` that follow a closing keyword, outside code and HTML comments."""
    prose = re.sub(CODE_SPAN, "…", "\n".join(clean_text(text).split("```")[::2]))
    numbers = (
        int(reference["number"])
        for reference in _CLOSING.finditer(prose)
        if (reference["short"] or reference["long"] or repository).lower() == repository.lower()
    )
    return list(dict.fromkeys(numbers))[:_MOST_CLOSED_ISSUES]
