"""Rules that name no action."""

import re
from collections.abc import Iterator

from icm.context.model import Context, ContextFile
from icm.lint.check import check
from icm.lint.finding import Finding
from icm.lint.passages import about_tokens
from icm.lint.reuse import per_file
from icm.text.language import fold

_MOST_WORDS = 12
_MOST_CHARACTERS = 160

_PLATITUDE = re.compile(
    r"\bbe (?:\w+ )?(?:careful|cautious|mindful)\b|\b(?:take care|pay attention|use caution)\b"
    r"|\bwith (?:care|caution)\b|\b(?:best|good) practices\b|\bcommon sense\b"
    r"|\b(?:good|best) judge?ment\b|\b(?:properly|appropriately|gracefully|wisely)\W*$"
    r"|\b(?:proper|appropriate|good|robust) (?:error handling|logging|naming|testing|validation)"
    r"|\b(?:clean|good|readable|maintainable|high[- ]quality|efficient),? (?:and \w+ |\w+ )?code\b"
    r"|^keep (?:it|things|(?:the )?code) (?:simple|clean|tidy|readable|maintainable)\b"
    r"|\b(?:meaningful|descriptive|good) (?:\w+ ){0,3}names\W*$"
    r"|(?:^|\b(?:tenha|tome|muito|com) )(?:cuidado|atencao|cautela)\b(?!\W*:)|\bpreste atencao\b"
    r"|\b(?:boas|melhores) praticas\b|\bbom senso\b|\bcodigo (?:limpo|legivel|de qualidade)\b"
    r"|\b(?:adequadamente|corretamente|de forma (?:adequada|correta))\W*$"
    r"|\bnomes (?:significativos|descritivos|claros)\W*$"
)
# Code, a link, a number, a reason or a second clause gives the agent something to act on.
_SPECIFIC = re.compile(
    r"[`\[(;\d]|\w[_/.]\w|\w\w\w[.!] \w| [-–—]+ "
    r"|(?<!careful )(?<!cautious )\bwith (?!care|caution)"
    r"|\b(?:because|since|so that|not to|instead|rather than|never|by|using|via"
    r"|porque|pois|senao|para nao|em vez|nunca|usando)\b"
)
_LABEL = re.compile(r"^[^:]{1,30}:\W*")


@check("vague-rule", "hint")
def vague_rule(context: Context) -> list[Finding]:
    """A rule that an agent cannot act on, such as "be careful with reports".

    The agent already means to be careful and to write clean code. Say which file, command or
    value is involved and what breaks, or delete the line.
    """
    return per_file(context, context.of_kind("layer"), _in_file)


def _in_file(file: ContextFile) -> Iterator[Finding]:
    for found in file.rules:
        if len(found.text) <= _MOST_CHARACTERS and _is_vague(found.text):
            yield Finding(
                path=file.path,
                message="this rule does not say what to do differently",
                help="name the file, command or value and what breaks, "
                f"or delete it to save {about_tokens(file, [found])}",
                subject=found.text,
            ).on(found)


def _is_vague(text: str) -> bool:
    folded = fold(text).replace("*", "")
    advice = _LABEL.sub("", folded)
    return (
        len(advice.split()) <= _MOST_WORDS
        and _PLATITUDE.search(advice) is not None
        and _SPECIFIC.search(folded) is None
        and ":" not in advice
    )
