"""The names that a source file defines, by the shapes of line that most languages share."""

import re
from collections.abc import Iterator

_MODIFIER = r"""(?:export|default|pub(?:\([\w\ ]+\))?|public|private|protected|internal|static|final
    |abstract|sealed|data|open|async|unsafe|override|declare|const(?=\ (?:fn|enum|unsafe)))"""
_KEYWORD = r"""(?:def|defp|defmodule|class|function\*?|func|fn|fun|struct|enum|trait|interface|type
    |module|record|object|model|macro_rules!|\#define
    |(?i:create\ (?:or\ replace\ )?(?:table|view|procedure|function)(?:\ if\ not\ exists)?))"""
_DEFINITION = re.compile(
    rf"""\n(?:
        [\ \t]*+ (?>(?:{_MODIFIER}\ )*) (?:
            {_KEYWORD} \ + (?:\([^()\n]*\)\ )? (?:self\.)? (\w+)
            # A function or method with no keyword, known by its brace.
            | (?!(?:if|for|while|switch|catch|return|else|new|match|with)\b)
              (?:[\w<>\[\],.?*&:]++\ +){{0,5}} (\w+) \([^;\n=()]*\)
              (?:[:\ ][^;=\n()]{{0,80}})? \s{{0,12}}\{{
        )
        # A member, known by its visibility.
        | [\ \t]*+ (?:public|private|protected)\ [^=(\n]{{0,100}}? \b(\w++)\ ?[(=]
        # A variable at the top level.
        | (?:export\ |pub\ )? (?:(?:const|let|var|val|static)\ )? (\w++)\ *+(?::[^=\n]+)? =(?!=)
    )""".encode(),
    re.VERBOSE,
)


def find_definitions(source: bytes) -> Iterator[tuple[int, str]]:
    """Each name, after the offset of its line."""
    for found in _DEFINITION.finditer(b"\n" + source):
        yield found.start(), found[found.lastindex or 0].decode()
