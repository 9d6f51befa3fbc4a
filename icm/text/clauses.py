"""The clauses of an issue or a comment, each with its stance and the heading that it is under."""

import re
from collections.abc import Iterator

from msgspec import Struct

from icm.text.language import fold
from icm.text.stance import Stance, stances
from icm.text.words import either

_HEADING = re.compile(r" {0,3}#{1,6} |\*\*[^*]+\*\*:?$|[^-*+].{0,60}:$")


class Clause(Struct):
    """Pasted text is code, a stack trace, or a form's account of the reporter's machine."""

    text: str
    stance: Stance
    is_pasted: bool = False


def read_clauses(text: str) -> Iterator[Clause]:
    """A heading such as "Out of scope" gives its stance to the clauses below it."""
    section = Stance.NAMED
    in_code = in_setup = under_label = has_content = False
    for written in text.split("\n"):
        line = " ".join(written.split())
        if line.startswith(("```", "~~~")):
            in_code = not in_code
        elif in_code or written.startswith(('  File "', "    at ", "\tat ")):
            yield Clause(line, section, is_pasted=True)
        elif not line:
            # A heading holds until the next one; a label such as `Do not touch:` for one list.
            if under_label and has_content:
                section, in_setup = Stance.NAMED, False
        else:
            has_content = not _HEADING.match(line)
            if not has_content:
                under_label = not line.startswith("#")
                in_setup = bool(re.match(rf"\W*{either('SETUP_HEADING')}\b", fold(line)))
                section = Stance.NAMED
            for piece, stance in stances(line.replace("**", "").lstrip("-*+> ")):
                is_overruled = stance.is_in_scope and section is not Stance.NAMED
                yield Clause(piece, section if is_overruled else stance, in_setup)
            if not has_content:
                section = _heading_stance(line)


def _heading_stance(line: str) -> Stance:
    if re.fullmatch(rf"\W*{either('CITING_HEADING')}\W*", fold(line)):
        return Stance.CITED
    *_, (_, stance) = stances(line.strip("#*: "))
    return Stance.NAMED if stance.is_in_scope else stance
