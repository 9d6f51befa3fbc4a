"""Credentials in context."""

from collections.abc import Iterator

from icm.cache import digest
from icm.context.discovery import exclusion
from icm.context.document import Document
from icm.context.model import Context, ContextFile
from icm.lint.caching.reuse import per_file
from icm.lint.check import check
from icm.lint.finding import Finding
from icm.lint.passages import read_as_context
from icm.lint.positions import positions

# Beside those that hold hooks, the files in which agents are given keys and servers.
_SETTINGS = (
    ".claude/settings.local.json",
    ".codex/config.toml",
    ".cursor/mcp.json",
    ".kiro/settings/mcp.json",
    ".mcp.json",
    ".roo/mcp.json",
    ".ruler/mcp.json",
    ".ruler/ruler.toml",
    ".rulesync/mcp.json",
    ".vscode/mcp.json",
    "opencode.json",
    "opencode.jsonc",
)


@check("secret", "error", confidential=True)
def secret(context: Context) -> Iterator[Finding]:
    """A context file, or an agent's settings file that git does not ignore, holds a credential.

    Context goes to a model's provider on every task. Revoke the credential, then name the variable
    that holds it. icm never prints the value.
    """
    yield from per_file(context, read_as_context(context), _in_file)
    snapshot = context.snapshot
    hook_settings = filter(None, (profile.hook_settings for profile in context.profiles.values()))
    present = {snapshot.resolve(path) for path in (*hook_settings, *_SETTINGS)}
    for path in sorted(filter(None, present)):
        if path not in context.files and not exclusion(context.settings)(path):
            yield from _in_file(ContextFile(path, "hooks", Document(snapshot.text(path))))


def _in_file(file: ContextFile) -> Iterator[Finding]:
    from icm.text.secrets import find_secrets

    text = file.document.text
    found = list(find_secrets(text))
    for item, (line, column) in zip(found, positions(file.document, found), strict=True):
        if file.holds(line):
            yield Finding(
                path=file.path,
                line=line,
                column=column,
                message=f"this looks like a credential ({item.kind})",
                help="revoke it, and name an environment variable instead",
                identity=digest(text[item.start : item.end]),
            )
