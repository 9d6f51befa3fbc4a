"""The protocol's side: documents, diagnostics, quick fixes, hovers and definitions."""

import asyncio
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from icm import __version__
from icm.crash import record_crash
from icm.edit.draft import Draft
from icm.errors import IcmError
from icm.lint.finding import Finding
from icm.lint.render.plain import printable, with_help
from icm.lsp.lookup import hover_text, referenced_file
from icm.lsp.project import Project
from icm.lsp.text import Text
from icm.repository.open import find_root

# Long enough for the keystrokes that queued up during one run to be read before the next.
_AFTER_A_KEY_SECONDS = 0.005
_AFTER_A_DISK_CHANGE_SECONDS = 0.2
_AFTER_TYPING_SECONDS = 2
_SEVERITIES = {
    "error": types.DiagnosticSeverity.Error,
    "warning": types.DiagnosticSeverity.Warning,
    "hint": types.DiagnosticSeverity.Hint,
}


class Server(LanguageServer):
    """Serves every repository in which the editor has a file open."""

    def __init__(self) -> None:
        super().__init__(
            "icm", __version__, text_document_sync_kind=types.TextDocumentSyncKind.Full
        )
        self.documents: dict[str, tuple[Project, str]] = {}
        """Each open document's project and path, by URI."""
        self.has_shut_down = False
        self._timers: dict[bool, asyncio.TimerHandle] = {}
        self._last_failure = ""

    def open(self, uri: str) -> None:
        location = to_fs_path(uri)
        folder = os.path.dirname(location or "")
        if not location or not os.path.isdir(folder):
            return
        root, git = find_root(folder)
        opened = self.workspace.root_path and os.path.realpath(self.workspace.root_path)
        if not (git or Path(root, "icm.toml").exists() or root == opened):
            return  # a stray file: listing all that lies around it could take minutes
        known = (project for project, _ in self.documents.values() if project.root == root)
        project = next(known, None) or Project(root)
        self.documents[uri] = project, project.workspace.path(location)

    def check_soon(self, seconds: float, *, from_disk: bool = False) -> None:
        if timer := self._timers.get(from_disk):
            timer.cancel()
        loop = asyncio.get_running_loop()
        self._timers[from_disk] = loop.call_later(seconds, self._check, from_disk)

    @contextmanager
    def surviving(self) -> Iterator[None]:
        """Show a broken setting or a fault of icm's once, and not at each keystroke."""
        try:
            yield
        except Exception as error:
            if repr(error) != self._last_failure:
                self._last_failure = repr(error)
                said = str(error) if isinstance(error, IcmError) else record_crash(error)
                said = said.replace("\n  help:", ";")
                kind = types.MessageType.Error
                self.window_show_message(types.ShowMessageParams(kind, printable(f"icm: {said}")))

    def text(self, project: Project, path: str) -> Text:
        return Text(project.text(path) or "", self.workspace.position_codec)

    def uri(self, project: Project, path: str) -> str:
        """A file's URI, as the editor spells it if the file is open."""
        opened = (uri for uri, place in self.documents.items() if place == (project, path))
        return next(opened, None) or Path(project.root, path).as_uri()

    def location(self, project: Project, path: str, line: int) -> types.Location:
        start = types.Position(line - 1, 0)
        return types.Location(self.uri(project, path), types.Range(start, start))

    def diagnostic(self, project: Project, text: Text, finding: Finding) -> types.Diagnostic:
        related = [
            types.DiagnosticRelatedInformation(
                self.location(project, other.path, other.line), printable(other.message)
            )
            for other in finding.related
        ]
        return types.Diagnostic(
            text.span(finding.line, finding.column, finding.end_line, finding.end_column),
            with_help(finding),
            severity=_SEVERITIES[finding.severity],
            code=finding.rule,
            source="icm",
            related_information=related or None,
        )

    def publish(self, uri: str, found: list[types.Diagnostic], version: int | None = None) -> None:
        self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, found, version))

    def _check(self, from_disk: bool) -> None:
        if from_disk:
            for project in {project for project, _ in self.documents.values()}:
                with self.surviving():
                    project.refresh()
        for uri, (project, path) in self.documents.items():
            found = []
            with self.surviving():
                if findings := project.findings(path):
                    text = self.text(project, path)
                    found = [self.diagnostic(project, text, finding) for finding in findings]
            self.publish(uri, found, self.workspace.get_text_document(uri).version)


server = Server()


@server.feature(types.INITIALIZED)
def watch_the_disk(ls: Server, _: types.InitializedParams) -> None:
    able = ls.client_capabilities.workspace
    if (
        able
        and able.did_change_watched_files
        and able.did_change_watched_files.dynamic_registration
    ):
        options = types.DidChangeWatchedFilesRegistrationOptions([types.FileSystemWatcher("**/*")])
        watch = types.Registration("icm", types.WORKSPACE_DID_CHANGE_WATCHED_FILES, options)
        ls.client_register_capability(types.RegistrationParams([watch]))


@server.feature(types.SHUTDOWN)
def shut_down(ls: Server, _: None) -> None:
    ls.has_shut_down = True


@server.feature(types.TEXT_DOCUMENT_DID_OPEN)
def opened(ls: Server, params: types.DidOpenTextDocumentParams) -> None:
    with ls.surviving():
        ls.open(params.text_document.uri)
    _take_text(ls, params.text_document.uri)


@server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
def changed(ls: Server, params: types.DidChangeTextDocumentParams) -> None:
    _take_text(ls, params.text_document.uri)


def _take_text(ls: Server, uri: str) -> None:
    if uri in ls.documents:
        project, path = ls.documents[uri]
        with ls.surviving():
            project.set_text(path, ls.workspace.get_text_document(uri).source)
        ls.check_soon(_AFTER_A_KEY_SECONDS)
        # Some editors offer to watch the disk, and then report only their own writes.
        ls.check_soon(_AFTER_TYPING_SECONDS, from_disk=True)


@server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
def closed(ls: Server, params: types.DidCloseTextDocumentParams) -> None:
    if place := ls.documents.pop(params.text_document.uri, None):
        if place not in ls.documents.values():  # it may be open through a symlink too
            with ls.surviving():
                place[0].set_text(place[1], None)
        ls.publish(params.text_document.uri, [])
        ls.check_soon(_AFTER_A_KEY_SECONDS)


@server.feature(types.TEXT_DOCUMENT_DID_SAVE)
def saved(ls: Server, _: types.DidSaveTextDocumentParams) -> None:
    ls.check_soon(_AFTER_A_KEY_SECONDS, from_disk=True)


@server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)
def disk_changed(ls: Server, _: types.DidChangeWatchedFilesParams) -> None:
    ls.check_soon(_AFTER_A_DISK_CHANGE_SECONDS, from_disk=True)


@server.feature(
    types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions([types.CodeActionKind.QuickFix])
)
def quick_fixes(ls: Server, params: types.CodeActionParams) -> list[types.CodeAction]:
    actions: list[types.CodeAction] = []
    is_wanted = types.CodeActionKind.QuickFix in (params.context.only or ["quickfix"])
    if is_wanted and params.text_document.uri in ls.documents:
        project, path = ls.documents[params.text_document.uri]
        first, last = params.range.start.line + 1, params.range.end.line + 1
        with ls.surviving():
            for finding in project.findings(path):
                if finding.line <= last and first <= finding.end_line:
                    actions += _fix(ls, project, finding)
    return actions


def _fix(ls: Server, project: Project, finding: Finding) -> Iterator[types.CodeAction]:
    if not (fix := finding.fix):
        return
    old, uri = project.text(fix.path), ls.uri(project, fix.path)
    draft = Draft((old or "").encode())
    if not draft.apply(fix):
        return
    edits = [ls.text(project, fix.path).edit_to(draft.content.decode())]
    change = types.WorkspaceEdit(changes={uri: edits})
    if old is None:
        filled = types.TextDocumentEdit(types.OptionalVersionedTextDocumentIdentifier(uri), edits)
        change = types.WorkspaceEdit(document_changes=[types.CreateFile(uri), filled])
    is_in_place = fix.path == finding.path and fix.line and "\n" not in fix.new
    yield types.CodeAction(
        printable(f"Write {fix.new}" if is_in_place else f"Mend this in {fix.path}"),
        kind=types.CodeActionKind.QuickFix,
        diagnostics=[ls.diagnostic(project, ls.text(project, finding.path), finding)],
        is_preferred=True,
        edit=change,
    )


@server.feature(types.TEXT_DOCUMENT_HOVER)
def hover(ls: Server, params: types.HoverParams) -> types.Hover | None:
    if params.text_document.uri in ls.documents:
        project, path = ls.documents[params.text_document.uri]
        with ls.surviving():
            if said := hover_text(project, path, *ls.text(project, path).place(params.position)):
                # Plain, so that no rule's text becomes a link or an image.
                return types.Hover(types.MarkupContent(types.MarkupKind.PlainText, said))
    return None


@server.feature(types.TEXT_DOCUMENT_DEFINITION)
def definition(ls: Server, params: types.DefinitionParams) -> types.Location | None:
    if params.text_document.uri in ls.documents:
        project, path = ls.documents[params.text_document.uri]
        with ls.surviving():
            place = ls.text(project, path).place(params.position)
            if target := referenced_file(project.workspace.context(), path, *place):
                return ls.location(project, target, 1)
    return None
