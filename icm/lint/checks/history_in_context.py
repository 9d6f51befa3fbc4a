"""Diary entries in a layer."""

import re
from bisect import bisect_right
from collections.abc import Iterator

from icm.context.document import Block
from icm.context.model import Context, ContextFile
from icm.lint.check import check
from icm.lint.finding import Finding
from icm.lint.passages import about_tokens, sections, written_for_agents
from icm.lint.reuse import per_file
from icm.text.language import fold

_MONTH = r"(?:jan|fe[bv]|mar|a[pb]r|ma[yi]|jun|jul|aug|ago|se[pt]|o[cu]t|nov|de[cz])[a-z]{0,6}"
_DATE = (
    r"(?:20\d\d-[01]\d(?:-[0-3]\d)?|[0-3]?\d/[0-3]?\d/20\d\d"
    rf"|(?:[0-3]?\d (?:de )?)?{_MONTH}\.? (?:[0-3]?\d, |de )?20\d\d)\b"
)
_DATED = re.compile(rf"\W{{0,6}}(?:(?:on|in|em|update|session|sessao)\W{{1,3}})?{_DATE}")
_RECENTLY = re.compile(
    r"\W{0,6}(?:yesterday|last (?:week|month|sprint)"
    r"|ontem|n[ao] (?:semana|sprint|mes) passad[ao])\b"
)
_DIARY_HEADING = re.compile(
    r"\W{0,6}(?:change ?log|(?:version |change |revision |project )?history"
    r"|(?:recent|latest) (?:\w+ )?(?:changes|updates|work|fixes|improvements|solutions)"
    r"|recently (?:completed|fixed|added)|completed (?:work|tasks)|(?:session|work|progress) log"
    r"|historico(?: de (?:mudancas|alteracoes|versoes|correcoes|sessoes)(?: \w+)?)?|diario"
    r"|(?:mudancas|alteracoes|atualizacoes|correcoes) recentes|ultimas (?:mudancas|alteracoes))"
    r"\W*(?:\(.*)?$"
)
_DATED_HEADING = re.compile(
    rf"{_DATED.pattern}|.*\b(?:session|sessao|fix(?:e[sd])?|completed|correc\w+)\b.*{_DATE}"
)
_STORY = re.compile(
    r"\b(?:we (?:\w+ed|had|found|broke|lost)|(?:was|were) (?:fixed|reverted|rolled back)"
    r"|(?:tiv|fiz)emos|corrigimos|descobrimos|revertemos|migramos|foi (?:corrigid|revertid)[oa])\b"
)
_LESSON = re.compile(
    r"\b(?:never|always|must|should|do not|don't|use|nunca|sempre|deve\w*|evite)\b"
)
_LONGEST_OPENING = 600


@check("history-in-context", "hint")
def history_in_context(context: Context) -> list[Finding]:
    """Dated notes or a change log in a layer.

    A layer is read on every task, and what happened last March matters only when its subject
    comes back. Move each story to a fact with `icm memory add`, and keep its lesson as a rule.
    """
    return per_file(context, written_for_agents(context), _in_file)


def _in_file(file: ContextFile) -> Iterator[Finding]:
    for heading, told in histories(file):
        yield Finding(
            path=file.path,
            line=told[0].line,
            column=told[0].column,
            message="this records what happened, and is loaded whatever the task",
            help=f"move it to memory (`icm memory add`) to save {about_tokens(file, told)}",
            identity=f"{file.path} {heading}",
        )


def histories(file: ContextFile) -> Iterator[tuple[str, list[Block]]]:
    """Sections that are a diary as a whole, then the dated entries of the others."""
    blocks = file.document.blocks
    starts = [block.line for block in blocks]
    rule_lines = {found.line for found in file.rules}
    in_diaries: set[int] = set()
    for heading in file.document.headings:
        title = fold(heading.text[:200])
        if heading.line not in in_diaries and (
            _DIARY_HEADING.match(title) or _DATED_HEADING.match(title)
        ):
            inside = blocks[
                bisect_right(starts, heading.line) : bisect_right(starts, heading.end_line)
            ]
            entries = [block for block in inside if block.kind in ("item", "table", "heading")]
            # A "Changelog" section may instead hold the rules for writing one.
            if entries and sum(block.line in rule_lines for block in inside) * 4 <= len(inside):
                in_diaries.update(block.line for block in inside)
                yield title, inside
    for title, section in sections(file):
        if told := [
            block for block in section if block.line not in in_diaries and _is_dated(block)
        ]:
            yield title, told


def _is_dated(block: Block) -> bool:
    if block.kind not in ("item", "paragraph") or len(block.text) < 30:
        return False
    text = fold(block.text[:_LONGEST_OPENING])
    is_story = "20" in text and re.search(_DATE, text) and _STORY.search(text)
    return bool(is_story or _DATED.match(text) or _RECENTLY.match(text)) and not _LESSON.search(
        text
    )
