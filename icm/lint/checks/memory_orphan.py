"""Facts that the index does not list."""

import re
from collections.abc import Iterator
from urllib.parse import quote

from icm.context.document import Document
from icm.context.model import Context
from icm.lint.check import check
from icm.lint.finding import Edit, Finding
from icm.lint.references.dead import dead_references
from icm.repository import paths
from icm.text.secrets import mask_secrets

_HOOK_CHARACTERS = 150


@check("memory-orphan", "warning", reads_history=True)
def memory_orphan(context: Context) -> Iterator[Finding]:
    """A fact file has no line in its MEMORY.md, so no agent will ever open it.

    `--fix` adds the line, from the fact's frontmatter, or its title and first sentence.
    """
    orphans = [fact for fact in context.facts if fact.entry is None]
    repairs = (f.fix for f in dead_references(context)) if orphans else ()
    relinked = {(fix.path, paths.name(fix.new.rpartition("](")[2])) for fix in repairs if fix}
    for fact in orphans:
        target = paths.relative(fact.path, paths.parent(fact.index))
        line = _index_line(context.files[fact.path].document, target)
        is_fixable = line and (fact.index, paths.name(fact.path)) not in relinked
        yield Finding(
            path=fact.path,
            message=f"this fact is not in `{fact.index}`",
            help=f"add `{line or f'- [Title]({target}) — summary line'}`",
            fix=Edit(fact.index, 0, 0, "", line) if is_fixable else None,
        )


def _index_line(fact: Document, target: str) -> str:
    """The summary line for a fact, or "" if the fact gives nothing to make one from."""
    heading = fact.headings[0].text if fact.headings else ""
    title = fact.field("name") or heading or paths.name(target).removesuffix(".md")
    prose = next((block.text for block in fact.blocks if block.kind in ("paragraph", "item")), "")
    hook = fact.field("description") or re.split(r"(?<=[.!?])\s", prose)[0] or heading
    hook = re.sub(r"\]\([^()]*\)|[\[\]]|<!--|-->", "", " ".join(mask_secrets(hook[:2000]).split()))
    if len(hook) > _HOOK_CHARACTERS:
        hook = hook[:_HOOK_CHARACTERS].rpartition(" ")[0] + "…"
    title = " ".join(mask_secrets(title[:200]).split()).translate(str.maketrans("[]", "()", "`<\\"))
    address = re.sub(r"[ ()<>#?%`]", lambda found: quote(found[0]), target)
    return f"- [{title}]({address}) — {hook}" if hook else ""
