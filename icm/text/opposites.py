"""Whether two wordings of one instruction ask for opposite things."""

import re

from icm.text.language import Language, detect_language, fold
from icm.text.sentences import split_sentences
from icm.text.stance import denials
from icm.text.words.sentences import STOP_WORDS
from icm.text.words.stance import (
    CONDITION_WORDS,
    DENIAL,
    EMPHASIS_WORDS,
    OPPOSITES,
    PROHIBITING_LABEL,
)

_Sides = tuple[set[str], list[set[str]]]
"""The words of all that a sentence asks for, and of each thing that it denies."""

_LEAST_SHARED_WORDS = 0.5
_NEARLY_ALL_WORDS = 0.8
_MOST_SENTENCES = 20
_CROSSES = ("❌", "🚫", "⛔")
_NEVER: dict[Language, str] = {"en": "Never", "pt": "Nunca"}


def are_opposite(old: str, new: str) -> bool:
    """Whether an edit left a sentence much as it was, and turned it round."""
    if detect_language(old) != detect_language(new) and _shared(old, new) < _NEARLY_ALL_WORDS:
        return False  # a translation
    language = "pt" if "pt" in map(_language, (old, new)) else detect_language(f"{old} {new}")
    before, after = (split_sentences(re.sub(r"\*\*|__", "", text)) for text in (old, new))
    removed = [sentence for sentence in before if sentence not in after][:_MOST_SENTENCES]
    added = [sentence for sentence in after if sentence not in before][:_MOST_SENTENCES]
    for sentence in removed:
        closest = max(added, key=lambda other: _shared(sentence, other), default="")
        if _shared(sentence, closest) >= _LEAST_SHARED_WORDS:
            if _is_turned(sentence, closest, language):
                return True
    return False


def _language(text: str) -> Language:
    """A short rule may have no Portuguese word that tells, but for its denial."""
    return "pt" if DENIAL.only("pt").pattern.match(fold(text)) else detect_language(text)


def _shared(one: str, other: str) -> float:
    words, others = _words(one), _words(other)
    return 2 * len(words & others) / max(len(words) + len(others), 1)


def _is_turned(old: str, new: str, language: Language) -> bool:
    """Only what is plain: the same thing denied and then asked for, or opposite words swapped.

    "Never push without a review" and "Push only after a review" say the same, so a sentence that
    gains or loses a word such as "without" or "only" was recast, and is not judged.
    """
    if _conditions(old) != _conditions(new):
        return False
    before, after = _sides(old, language), _sides(new, language)
    old_words, new_words = _sequence(old, language), _sequence(new, language)
    is_flipped = (
        _is_lifted(before, after)
        or _is_lifted(after, before)
        or _trade_places(old_words, new_words, before, after)
    )
    # "Never do it before" and "Always do it after" agree.
    return is_flipped != _swaps_opposites(old_words, new_words)


def under_label(label: str, item: str) -> str:
    """A list item as a whole instruction: under "Never do these:" or after a cross, it forbids."""
    if item.startswith(_CROSSES) or is_prohibiting(label):
        if not any(is_denied for _, is_denied in denials(item)):
            return f"{_NEVER[_language(f'{label} {item}'.strip())]} {item}"
    return item


def is_prohibiting(label: str) -> bool:
    """Whether a heading or lead-in announces things not to do."""
    words = re.findall(r"[a-z']+", fold(re.split(r"\(|<!--", label[:200])[0]).replace("’", "'"))
    return PROHIBITING_LABEL.pattern.fullmatch(" ".join(words)) is not None


def _conditions(text: str) -> set[str]:
    # "Prefer A over B" ranks where "Do A first" only orders, so "over" recasts too.
    return set(re.findall(r"\w+", fold(text))) & {*CONDITION_WORDS.set, "over"}


def _sides(text: str, language: Language) -> _Sides:
    asked, denied = set[str](), []
    text = text.replace(" over ", " instead of ")  # in both sentences, or in neither
    for piece, is_denied in denials(text, language):
        if is_denied:
            # The reason that follows a prohibition is no part of it.
            denied.append(_words(re.split(r"[:,] | \(", piece)[0]))
        else:
            asked |= _words(piece)
    return asked, denied


def _is_lifted(one: _Sides, other: _Sides) -> bool:
    """Whether the other sentence asks for all of something that this one only denies."""
    (asked, denied), (other_asked, other_denied) = one, other
    lifted = [words for words in denied if words - asked and words <= other_asked]
    return any(
        not any(kept and (kept <= words or words <= kept) for kept in other_denied)
        for words in lifted
    )


def _trade_places(
    old_words: list[str], new_words: list[str], before: _Sides, after: _Sides
) -> bool:
    """Whether, in the same words, what was denied is now asked for, and the other way round."""
    return sorted(old_words) == sorted(new_words) and all(
        any((words - asked) & other_asked for words in denied)
        for (asked, denied), (other_asked, _) in ((before, after), (after, before))
    )


def _swaps_opposites(old_words: list[str], new_words: list[str]) -> bool:
    """Whether one word gave way to its opposite in the same place."""
    if len(old_words) != len(new_words):
        return False
    changed = [{a, b} for a, b in zip(old_words, new_words, strict=True) if a != b]
    pairs = [set(pair.split("/")) for pair in OPPOSITES.set]
    return len(changed) == 1 and changed[0] in pairs


def _sequence(text: str, language: Language) -> list[str]:
    words = re.findall(r"\w+", " ".join(fold(piece) for piece, _ in denials(text, language)))
    return [word for word in words if word not in EMPHASIS_WORDS.set]


def _words(text: str) -> set[str]:
    """Without endings, so that "avoid mocking" meets "always mock"."""
    skipped = STOP_WORDS.set | EMPHASIS_WORDS.set
    # Two opposites count as one word here; `_swaps_opposites` tells them apart.
    same = dict(pair.split("/") for pair in OPPOSITES.set)
    words = {same.get(word, word) for word in re.findall(r"\w+", fold(text))} - skipped
    return {re.sub(r"(?<=\w\w)(?:ing|[aei]r|e?s|[ae])$", "", word) for word in words}
