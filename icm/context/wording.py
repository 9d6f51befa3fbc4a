"""Headings that announce rules."""

import re

from icm.text.language import fold
from icm.text.words.context_files import ONLY_RULES_HEADING, RULES_AS_SUBJECT, RULES_HEADING


def names_rules(heading: str, *, strictly: bool = False) -> bool:
    """Whether a heading announces rules; `strictly`, as for a README, nothing but rules."""
    folded = fold(heading).replace("’", "'")
    if strictly:
        words = re.findall(r"[a-z]+", re.split(r"\(|<!--", folded)[0])
        return ONLY_RULES_HEADING.pattern.fullmatch(" ".join(words)) is not None
    if not RULES_HEADING.pattern.search(folded):
        return False
    return not RULES_AS_SUBJECT.pattern.search(folded)
