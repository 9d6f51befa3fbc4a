"""Comments that say nothing about the work."""

import re


def is_small_talk(text: str) -> bool:
    return bool(re.fullmatch(r"(?i)\W*(?:\+1|any update|me too|thanks|lgtm|)\W*", text))
