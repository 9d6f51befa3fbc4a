"""The real server, driven as an editor drives it."""

import asyncio
import json
import os

import pytest
import pytest_asyncio
import pytest_lsp
from lsprotocol import types
from pygls.workspace import TextDocument

from tests.support.repos import SCRIPTS

pytestmark = pytest.mark.asyncio

LAYER = """\
## Rules

- Never round in `pay/total.py`. (incident: #7) <!-- icm: forbid `round(` -->
- Always sign a tag. (incident: #8)

Ação 🎉 em `jobs/etl.py`, [guia](docs/guide.md).
"""
FILES = {
    "AGENTS.md": LAYER,
    "pay/total.py": "old = round(1)\n",
    "jobs/etl.py": "def load():\n    return 'rows'\n",
    "jobs/other.py": "",
    "docs/guide.md": "# Guide\n",
}


class Editor:
    def __init__(self, client, repo):
        self.client, self.repo, self.version = client, repo, 0

    def named(self, path):
        return types.TextDocumentIdentifier((self.repo.root / path).as_uri())

    async def diagnostics(self, path, act):
        uri = self.named(path).uri
        self.client.diagnostics.pop(uri, None)
        act(uri)
        async with asyncio.timeout(60):
            while uri not in self.client.diagnostics:
                await asyncio.sleep(0.01)
        return list(self.client.diagnostics[uri])

    async def open(self, path):
        def act(uri):
            item = types.TextDocumentItem(uri, "markdown", 0, self.repo.read(path))
            self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))

        return await self.diagnostics(path, act)

    async def type(self, path, text):
        def act(uri):
            self.version += 1
            document = types.VersionedTextDocumentIdentifier(self.version, uri)
            change = types.TextDocumentContentChangeWholeDocument(text)
            params = types.DidChangeTextDocumentParams(document, [change])
            self.client.text_document_did_change(params)

        return await self.diagnostics(path, act)

    async def notice_the_disk(self, path):
        def act(uri):
            event = types.FileEvent(uri, types.FileChangeType.Changed)
            params = types.DidChangeWatchedFilesParams([event])
            self.client.workspace_did_change_watched_files(params)

        return await self.diagnostics(path, act)

    async def fixes(self, path, diagnostic):
        context = types.CodeActionContext([diagnostic])
        params = types.CodeActionParams(self.named(path), diagnostic.range, context)
        return await self.client.text_document_code_action_async(params)

    async def hover(self, path, line, character=0):
        params = types.HoverParams(self.named(path), types.Position(line, character))
        answer = await self.client.text_document_hover_async(params)
        return answer and answer.contents.value

    async def definition(self, path, line, character):
        params = types.DefinitionParams(self.named(path), types.Position(line, character))
        answer = await self.client.text_document_definition_async(params)
        return answer and answer.uri


@pytest_asyncio.fixture
async def editor(repo):
    repo.commit(FILES)
    command = [str(SCRIPTS / "icm"), "lsp", "--stdio"]
    client = await pytest_lsp.ClientServerConfig(command, server_env=dict(os.environ)).start()
    client.feature(types.CLIENT_REGISTER_CAPABILITY)(lambda params: None)
    watching = types.DidChangeWatchedFilesClientCapabilities(dynamic_registration=True)
    able = types.ClientCapabilities(
        types.WorkspaceClientCapabilities(did_change_watched_files=watching)
    )
    await client.initialize_session(types.InitializeParams(able, root_uri=repo.root.as_uri()))
    yield Editor(client, repo)
    await client.shutdown_session()
    await client.stop()


def covered(text, span):
    """As an editor that counts UTF-16 units reads it."""
    units = text.splitlines()[span.start.line].encode("utf-16-le")
    return units[2 * span.start.character : 2 * span.end.character].decode("utf-16-le")


def applied(text, action):
    [[edit]] = action.edit.changes.values()
    document = TextDocument("file:///a", text)
    document.apply_change(types.TextDocumentContentChangePartial(edit.range, edit.new_text))
    return document.source


@pytest.mark.parametrize("end", ["\n", "\r\n"])
async def test_open_edit_fix_rename_and_close(editor, end):
    assert await editor.open("AGENTS.md") == []

    clean = LAYER.replace("\n", end)
    typed = clean.replace("etl.py", "ETL.py")
    [found] = await editor.type("AGENTS.md", typed)
    assert (found.code, covered(typed, found.range)) == ("dead-path", "jobs/ETL.py")
    [action] = await editor.fixes("AGENTS.md", found)
    assert applied(typed, action) == clean
    assert await editor.type("AGENTS.md", clean) == []
    assert editor.repo.git("status", "--porcelain") == ""

    editor.repo.move("jobs/etl.py", "jobs/load.py")
    [found] = await editor.notice_the_disk("AGENTS.md")
    [action] = await editor.fixes("AGENTS.md", found)
    assert applied(clean, action) == clean.replace("etl.py", "load.py")

    closing = types.DidCloseTextDocumentParams(editor.named("AGENTS.md"))
    left = editor.diagnostics("AGENTS.md", lambda _: editor.client.text_document_did_close(closing))
    assert await left == []


async def test_hover_and_definition_in_a_context_file(editor):
    await editor.open("AGENTS.md")
    said = await editor.hover("AGENTS.md", 2, 4)
    assert "incident #7" in said and "pay/total.py" in said and "tokens" in said
    assert await editor.definition("AGENTS.md", 5, 12) == editor.named("jobs/etl.py").uri
    assert await editor.definition("AGENTS.md", 5, 28) == editor.named("docs/guide.md").uri
    assert await editor.definition("AGENTS.md", 5, 2) is None
    assert await editor.definition("AGENTS.md", 500, 500) is None


async def test_a_source_file_shows_its_rules_and_new_forbidden_text(editor):
    assert await editor.open("pay/total.py") == []
    typed = FILES["pay/total.py"] + "preço = '🎉', round(2)\n"
    [found] = await editor.type("pay/total.py", typed)
    assert (found.code, covered(typed, found.range)) == ("forbidden-change", "round(")
    assert "Always sign a tag" in await editor.hover("pay/total.py", 0)
    below = await editor.hover("pay/total.py", 1)
    assert "incident #7" in below and "Always sign" not in below


async def test_a_forbidden_path_shows_once_it_is_edited_and_its_rule_says_what_it_forbids(editor):
    rule = "- Keep it. (#7) <!-- icm: forbid-path pay --> <!-- icm: forbid-command `make pay` -->\n"
    editor.repo.commit({"AGENTS.md": rule})
    assert await editor.open("pay/total.py") == await editor.open("AGENTS.md") == []
    [found] = await editor.type("pay/total.py", "x = 1\n")
    assert found.code == "forbidden-change" and "may not be added or edited" in found.message
    assert "forbids the command `make pay`" in await editor.hover("AGENTS.md", 0)


async def test_a_fix_may_be_for_another_file(editor):
    editor.repo.commit({"memory/MEMORY.md": "# Memory", "memory/a.md": "# Outage\n\nA retry.\n"})
    [found] = await editor.open("memory/a.md")
    [action] = await editor.fixes("memory/a.md", found)
    assert list(action.edit.changes) == [editor.named("memory/MEMORY.md").uri]
    assert applied("# Memory", action) == "# Memory\n- [Outage](a.md) — A retry.\n"


async def test_bad_input_is_said_once_and_kills_nothing(editor, tmp_path):
    (tmp_path / "stray.md").write_text("x")
    for uri in ((tmp_path / "stray.md").as_uri(), "untitled:1", "file:///no/such/folder/a.md"):
        item = types.TextDocumentItem(uri, "markdown", 0, "[a](b.md)")
        editor.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
    editor.repo.write({"icm.toml": "rules = ["})
    assert await editor.open("AGENTS.md") == []
    assert await editor.hover("AGENTS.md", 2) is None
    [message] = editor.client.messages
    assert "icm.toml is not valid TOML" in message.message

    editor.repo.write({"icm.toml": ""})
    await editor.notice_the_disk("AGENTS.md")
    typed = LAYER.replace("forbid `round(`", "forbid-pattern `round(`")
    assert [found.range.start.line for found in await editor.type("AGENTS.md", typed)] == [2]


async def test_an_orderly_end_is_no_failure(repo):
    messages = [
        '"id": 1, "method": "initialize", "params": {"capabilities": {}}',
        '"id": 2, "method": "shutdown"',
        '"method": "exit"',
    ]
    bodies = [f'{{"jsonrpc": "2.0", {message}}}' for message in messages]
    done = repo.icm("lsp", stdin="".join(f"Content-Length: {len(b)}\r\n\r\n{b}" for b in bodies))
    assert (done.returncode, done.stderr) == (0, "")


async def test_typing_shows_a_change_on_disk_that_the_editor_did_not_report(editor):
    await editor.open("AGENTS.md")
    editor.repo.move("jobs/etl.py", "jobs/load.py")
    found = await editor.type("AGENTS.md", f"{LAYER}\n")
    found = found or await editor.diagnostics("AGENTS.md", lambda uri: None)
    assert [each.code for each in found] == ["dead-path"]
    for only, count in ((["source.organizeImports"], 0), (["quickfix"], 1)):
        context = types.CodeActionContext(found, only=only)
        params = types.CodeActionParams(editor.named("AGENTS.md"), found[0].range, context)
        assert len(await editor.client.text_document_code_action_async(params)) == count


@pytest.mark.parametrize(("shuts_down", "status"), [(True, 0), (False, 1)])
async def test_the_exit_status_says_whether_it_was_shut_down(repo, shuts_down, status):
    messages = [
        {"id": 1, "method": "initialize", "params": {"capabilities": {}}},
        *[{"id": 2, "method": "shutdown"}] * shuts_down,
        {"method": "exit"},
    ]
    bodies = (json.dumps({"jsonrpc": "2.0", **message}) for message in messages)
    sent = "".join(f"Content-Length: {len(body)}\r\n\r\n{body}" for body in bodies)
    assert repo.icm("lsp", stdin=sent).returncode == status
