"""Words in commit titles and beside tracker keys."""

from icm.text.words import Words

# Tracker keys

# GitHub closes an issue on these words, whatever the language of the text.
CLOSING = Words(en="close[sd]? | fix(?:e[sd])? | resolve[sd]?", pt="corrige | fecha")
INCIDENT = Words(en="incident", pt="incidente")
NO_REF = Words(en="todo tbd fixme n/a", pt="n/d")

# Commit titles

OMISSION = Words(
    en=r"forg[eo]t\w* | miss(?:ed|ing) | left out | omitted | (?:re-?)?sync\w* | mismatch\w*",
    pt=r"esquec\w+ | falt\w+ | (?:des)?sincroniz\w+",
)
