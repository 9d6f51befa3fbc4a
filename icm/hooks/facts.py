"""The facts whose subject comes up in a prompt, judged as `icm bundle` judges them."""

from icm.bundle.search.query import Query
from icm.bundle.subjects import Note, fitting_notes
from icm.hooks.briefing import Briefing, Remark

# Stricter than a bundle, since most prompts are short: one everyday word in common is not enough.
_FIT = 1.5
_MOST_FACTS = 3
_MOST_TITLE_CHARACTERS = 300


def facts_for(briefing: Briefing, prompt: str) -> list[Remark]:
    """The facts that fit the prompt, best first."""
    title, _, rest = prompt.strip().partition("\n")
    if len(title) > _MOST_TITLE_CHARACTERS:
        title, rest = "", prompt
    notes = [Note(fact.summary, fact.body) for fact in briefing.facts]
    fits = fitting_notes(Query(title, rest), notes, _FIT)
    best = sorted(fits, key=lambda at: -fits[at].score)[:_MOST_FACTS]
    return [briefing.facts[at].remark for at in best]
