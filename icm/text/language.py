"""English and Portuguese: telling them apart, and comparing words without accents or case."""

import re
import unicodedata

from icm.text.backticks import CODE_SPAN
from icm.text.words import Language as Language
from icm.text.words.sentences import COMMON_WORDS

_PORTUGUESE_LETTER = "[ãõçáíóúâêô]"  # without `é`, which English borrows


def fold(text: str) -> str:
    """Lower case without accents: `Relatório` gives `relatorio`, composed or not."""
    if text.isascii():
        return text.lower()
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.casefold()))


def fold_aligned(text: str) -> str:
    """Like `fold`, with straight apostrophes, and each character at its offset in `text`."""
    if text.isascii():
        return text.lower()
    return "".join(fold(character)[:1] or character for character in text).replace("’", "'")


def folded_words(text: str) -> list[str]:
    """The words alone, so that texts compare without their punctuation and wrapping."""
    return re.findall(r"\w+", fold(text))


def detect_language(text: str) -> Language:
    """The language of the prose. Code, paths and addresses do not vote; accents break a tie."""
    prose = " ".join(re.sub(CODE_SPAN, " ", part) for part in text.split("```")[::2])
    words = [word.strip('.,;:!?()*_"') for word in fold(prose).split()]
    english, portuguese = COMMON_WORDS.only("en").set, COMMON_WORDS.only("pt").set
    lead = sum(
        (word in portuguese or word.endswith(("cao", "coes"))) - (word in english) for word in words
    )
    if lead == 0 and re.search(_PORTUGUESE_LETTER, unicodedata.normalize("NFC", prose).lower()):
        return "pt"
    return "pt" if lead > 0 else "en"
