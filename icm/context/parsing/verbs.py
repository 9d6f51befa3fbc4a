"""The verbs that instructions start with, without accents."""

from functools import cache

from icm.text.words import word_set


@cache
def english_verbs() -> frozenset[str]:
    return word_set("VERBS", "en") | word_set("VERBS_ALSO_NOUNS")


@cache
def portuguese_verbs() -> frozenset[str]:
    """Infinitives and imperatives: "usar" and "use" both command."""
    infinitives = word_set("INFINITIVES")
    return word_set("VERBS", "pt") | infinitives | set(map(_imperative, infinitives))


def _imperative(infinitive: str) -> str:
    stem, ending = infinitive[:-2], infinitive[-2:]
    if ending != "ar":
        return f"{stem}a"
    if stem.endswith("c") and stem not in ("forc", "comec"):
        return f"{stem[:-1]}que"
    return f"{stem}ue" if stem.endswith("g") else f"{stem}e"
