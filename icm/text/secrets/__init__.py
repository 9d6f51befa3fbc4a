"""Credentials in text: where they stand and what kind they are, never what they say.

Every pattern starts at a fixed word and has bounded repeats, so the time is linear in the text.
"""

from itertools import chain

from icm.text.secrets.carried import carried_secrets
from icm.text.secrets.named import named_secrets
from icm.text.secrets.values import Secret
from icm.text.secrets.vendors import vendor_tokens

__all__ = ["Secret", "find_secrets", "mask_secrets"]


def find_secrets(text: str) -> list[Secret]:
    """The almost certain credentials in a text, in order. Placeholders are silent."""
    return _joined([secret for secret in _candidates(text) if secret.is_certain])


def mask_secrets(text: str) -> str:
    """Replace each credential with its kind. Masking costs little, so likely ones go too."""
    pieces, position = [], 0
    for secret in _joined(_candidates(text)):
        pieces += [text[position : secret.start], f"[masked {secret.kind}]"]
        position = secret.end
    return "".join(pieces) + text[position:]


def _candidates(text: str) -> list[Secret]:
    # `İ` is the one letter whose lower case is longer, and offsets must hold in both.
    lowered = text.replace("İ", "I").lower()
    finders = (vendor_tokens, carried_secrets, named_secrets)
    return list(chain.from_iterable(finder(text, lowered) for finder in finders))


def _joined(candidates: list[Secret]) -> list[Secret]:
    """Merge overlapping secrets. The earliest gives the merged one its kind."""
    secrets: list[Secret] = []
    for secret in sorted(candidates, key=lambda secret: secret.start):
        if secrets and secret.start < secrets[-1].end:
            first = secrets.pop()
            secret = Secret(first.start, max(first.end, secret.end), first.kind, first.is_certain)
        secrets.append(secret)
    return secrets
