"""Headings that announce rules."""

import re

from icm.text.language import fold
from icm.text.words import pattern


def names_rules(heading: str, *, strictly: bool = False) -> bool:
    """A README speaks to everyone, so `strictly` takes only a heading about nothing else."""
    folded = fold(heading).replace("’", "'")
    if strictly:
        words = re.findall(r"[a-z]+", re.split(r"\(|<!--", folded)[0])
        return pattern("ONLY_RULES_HEADING").fullmatch(" ".join(words)) is not None
    if not pattern("RULES_HEADING").search(folded):
        return False
    return not pattern("RULES_AS_SUBJECT").search(folded)
