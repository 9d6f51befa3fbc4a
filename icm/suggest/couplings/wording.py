"""A coupling as a rule's sentence, and as the command that adds it."""

import shlex
from typing import Literal

from icm.text.backticks import code_span
from icm.text.language import Language
from icm.text.listing import in_words

Form = Literal["set", "glob", "copies", "edit", "added", "listed"]

_SENTENCES: dict[Language, dict[Form, str]] = {
    "en": {
        "set": "Change {also} together.",
        "glob": "When you change one file of {also}, change them all.",
        "copies": "Keep {also} identical.",
        "edit": "When you change {when}, also update {also}.",
        "added": "When you add a file that matches {when}, also update {also}.",
        "listed": "When you add a file that matches {when}, list it in {also}.",
    },
    "pt": {
        "set": "Altere {also} juntos.",
        "glob": "Ao alterar um arquivo de {also}, altere todos.",
        "copies": "Mantenha {also} idênticos.",
        "edit": "Ao alterar {when}, atualize também {also}.",
        "added": "Ao criar um arquivo como {when}, atualize também {also}.",
        "listed": "Ao criar um arquivo como {when}, registre-o em {also}.",
    },
}
_AND_OR: dict[Language, tuple[str, str]] = {"en": ("and", "or"), "pt": ("e", "ou")}


def draft_rule(form: Form, when: list[str], also: list[str], language: Language) -> str:
    both, either = _AND_OR[language]
    return _SENTENCES[language][form].format(
        when=_paths_in_words(when, either), also=_paths_in_words(also, both)
    )


def rule_command(rule: str, when: list[str], also: list[str], added: bool, incident: str) -> str:
    if when == also:
        flags = [*_each("--path", when), "--together"]
    else:
        flags = [*_each("--when", when), *_each("--also", also)]
    if added:
        flags.append("--added")
    return shlex.join(["icm", "rule", "add", rule, "--incident", incident, *flags])


def _paths_in_words(paths: list[str], conjunction: str) -> str:
    return in_words(map(code_span, paths), conjunction=conjunction)


def _each(flag: str, paths: list[str]) -> list[str]:
    return [word for path in paths for word in (flag, f"./{path}" if path[0] == "-" else path)]
