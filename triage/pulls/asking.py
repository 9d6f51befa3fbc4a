"""Which open feedback asks for anything, as far as its words show without a model."""

import re

from icm.text.language import fold, folded_words
from icm.trackers.review import Feedback, Review
from triage.classify import is_small_talk
from triage.words import AROUND_PRAISE, PRAISE, THE_WORK


def open_requests(review: Review) -> list[Feedback]:
    """The open feedback that holds more than thanks and praise since it was last answered."""
    return [
        feedback
        for feedback in review.requests
        if not all(asks_nothing(comment.body) for comment in review.unanswered(feedback))
    ]


def asks_nothing(text: str) -> bool:
    """Whether the text is small talk, or praise with no word that could name a change."""
    if is_small_talk(text):
        return True
    words = set(folded_words(THE_WORK.pattern.sub("", re.sub(r"@[\w-]+|:\w+:", "", fold(text)))))
    is_praise = bool(words & PRAISE.set) and words <= PRAISE.set | AROUND_PRAISE.set
    return is_praise and "?" not in text and "`" not in text
