"""The end of a rule that is meant to last until a day, or until an issue is closed."""

import re
from datetime import date

from icm.text.refs import classify_ref

UNTIL_FORMS = "give a day such as 2026-03-01, an issue number, a tracker key or an issue's URL"


def read_until(written: str) -> str:
    """A day as `2026-03-01`, or an issue as a citation writes it. Raises ValueError otherwise."""
    if day := _day(written):
        return day.isoformat()
    if classify_ref(written) not in ("issue", "key", "url") or "`" in written or "-->" in written:
        raise ValueError(f"`{written}` is neither a day nor an issue")
    return f"#{written}" if written.isdigit() else written


def is_issue(until: str) -> bool:
    return bool(until) and _day(until) is None


def is_past(until: str) -> bool:
    """Whether a rule's last day is over."""
    return (_day(until) or date.max) < date.today()


def _day(written: str) -> date | None:
    parts = re.fullmatch(r"(\d{4})-(\d\d?)-(\d\d?)", written)
    try:
        return date(*map(int, parts.groups())) if parts else None
    except ValueError:
        return None
