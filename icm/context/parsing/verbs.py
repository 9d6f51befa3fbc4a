"""The verbs that instructions start with, without accents."""

from functools import cache

from icm.text.words.instructions import INFINITIVES, VERBS, VERBS_ALSO_NOUNS


@cache
def english_verbs() -> frozenset[str]:
    return VERBS.only("en").set | VERBS_ALSO_NOUNS.set


@cache
def portuguese_verbs() -> frozenset[str]:
    """Infinitives and imperatives: "usar" and "use" both command."""
    infinitives = INFINITIVES.set
    return VERBS.only("pt").set | infinitives | set(map(_imperative, infinitives))


def _imperative(infinitive: str) -> str:
    stem, ending = infinitive[:-2], infinitive[-2:]
    if ending != "ar":
        return f"{stem}a"
    if stem.endswith("c") and stem not in ("forc", "comec"):
        return f"{stem[:-1]}que"
    return f"{stem}ue" if stem.endswith("g") else f"{stem}e"
