"""The memory index: one line for each fact, and each line worth reading."""

import re
from collections.abc import Iterator
from urllib.parse import quote

from icm.context.document import Document
from icm.context.memory import entry_path
from icm.context.model import Context
from icm.lint.finding import Edit, Finding, rule
from icm.lint.references.dead import dead_references
from icm.repository import paths
from icm.text.secrets import mask_secrets

_MOST_HOOK_CHARACTERS = 250
_HOOK_CHARACTERS = 150


@rule("memory-orphan", "warning")
def memory_orphan(context: Context) -> Iterator[Finding]:
    """A fact file has no line in its MEMORY.md, so no agent will ever open it.

    `--fix` adds the line, from the fact's frontmatter, or its title and first sentence.
    """
    orphans = [fact for fact in context.facts if fact.entry is None]
    repairs = (f.fix for f in dead_references(context).findings) if orphans else ()
    relinked = {(fix.path, paths.name(fix.new)) for fix in repairs if fix}
    for fact in orphans:
        target = paths.relative(fact.path, paths.parent(fact.index))
        line = _index_line(context.files[fact.path].document, target)
        is_fixable = line and (fact.index, paths.name(fact.path)) not in relinked
        yield Finding(
            path=fact.path,
            message=f"this fact is not in `{fact.index}`",
            help=f"add `{line or f'- [Title]({target}) — hook'}`",
            fix=Edit(fact.index, 0, 0, "", line) if is_fixable else None,
        )


@rule("memory-entry", "warning")
def memory_entry(context: Context) -> Iterator[Finding]:
    """An index entry repeats another, has no hook, or has grown past one line's worth.

    The hook is what lets an agent skip the fact unread. Keep it under 250 characters, and put the
    rest in the fact's file.
    """
    for index in context.indexes:
        seen: dict[tuple[str, str], int] = {}
        for entry in index.document.entries:
            if "://" in entry.target or entry.target.startswith("#"):
                continue
            fact = entry_path(context.snapshot, index.path, entry) or entry.target
            first = seen.setdefault((fact, entry.target.partition("#")[2]), entry.line)
            if first != entry.line:
                kind, fault, advice = "repeat", f"repeats the one on line {first}", "keep one"
            elif not entry.hook:
                kind, fault, advice = "bare", "has no hook", "add ` — ` and when the fact matters"
            elif len(entry.hook) > _MOST_HOOK_CHARACTERS:
                kind, fault = "long", f"has a hook of {len(entry.hook):,} characters"
                advice = f"move the detail into `{entry.target}`"
            else:
                continue
            yield Finding(
                path=index.path,
                line=entry.line,
                column=entry.column,
                width=len(entry.title) + 2,
                message=f"the entry for `{entry.target}` {fault}",
                help=advice,
                identity=f"{kind} {paths.name(entry.target)}",
            )


def _index_line(fact: Document, target: str) -> str:
    """Empty if the fact gives nothing to make a hook from."""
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
