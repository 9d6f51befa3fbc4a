"""A thread from a file: what `gh issue view --json` prints, or Markdown."""

import re
import sys
from pathlib import Path

import msgspec

from icm.errors import IcmError
from icm.trackers.accounts import is_github_automation, is_maintainer, is_outsider
from icm.trackers.thread import MAX_CHARACTERS, Comment, Thread, thread_too_large, within_limits

_GH_COMMAND = "gh issue view N --json number,title,body,author,comments"
_MAX_BYTES = 4 * MAX_CHARACTERS


class _Account(msgspec.Struct):
    login: str = ""
    is_bot: bool = False
    type: str = ""


class _Label(msgspec.Struct):
    name: str


class _Post(msgspec.Struct, rename="camel", kw_only=True):
    body: str | None = None
    author: _Account | str | None = None
    user: _Account | None = None  # the REST API's name for the author
    author_association: str | None = None
    url: str | None = None

    @property
    def account(self) -> _Account:
        author = self.author or self.user or ""
        return _Account(author) if isinstance(author, str) else author


class _Comment(_Post):
    id: str | int = ""
    created_at: str | None = None
    is_minimized: bool = False


class _Issue(_Post):
    title: str
    number: int | str | None = None
    state: str = "open"
    labels: list[_Label | str] | None = None
    comments: list[_Comment] | None = None


def read_thread(path: str | Path) -> Thread:
    """The thread in a JSON or Markdown file. The path `-` is standard input."""
    name = "standard input" if str(path) == "-" else str(path)
    text = read_text(path).strip()
    if not text:
        raise IcmError(f"{name} is empty", f"give it Markdown, or the output of `{_GH_COMMAND}`")
    is_json = name.lower().endswith(".json") or re.match(r'(?:\[\s*)?\{\s*["}]', text)
    thread = _from_json(name, text) if is_json else _from_markdown(text)
    within_limits(thread.comments, thread.title + thread.body)
    return thread


def read_text(path: str | Path) -> str:
    """The text of an issue or a plan, from a file or, for `-`, standard input."""
    try:
        if str(path) == "-":
            data = sys.stdin.buffer.read(_MAX_BYTES + 1)
        else:
            with open(path, "rb") as file:
                data = file.read(_MAX_BYTES + 1)
        if len(data) > _MAX_BYTES:
            raise thread_too_large()
        return data.decode("utf-8-sig").replace("\r\n", "\n").replace("\r", "\n")
    except OSError as error:
        raise IcmError(f"cannot read {path}: {error.strerror}", "check the path") from None
    except UnicodeDecodeError:
        name = "standard input" if str(path) == "-" else path
        raise IcmError(f"{name} is not UTF-8", "save it as UTF-8") from None


def _from_json(name: str, text: str) -> Thread:
    try:
        issue = msgspec.json.decode(text, type=_Issue)
    except (msgspec.DecodeError, RecursionError) as error:
        raise IcmError(
            f"{name} is not an issue in JSON: {error}", f"write it with `{_GH_COMMAND}`"
        ) from None
    number, posts = str(issue.number or ""), (issue, *(issue.comments or ()))
    return Thread(
        title=issue.title,
        body=issue.body or "",
        author=issue.account.login,
        comments=tuple(map(_comment, issue.comments or ())),
        maintainers=frozenset(
            p.account.login for p in posts if is_maintainer(p.author_association)
        ),
        key=f"#{number}" if number.isdigit() else number,
        url=issue.url or "",
        labels=tuple(x if isinstance(x, str) else x.name for x in issue.labels or ()),
        is_open=issue.state.lower() == "open",
    )


def _comment(comment: _Comment) -> Comment:
    account = comment.account
    return Comment(
        body=comment.body or "",
        author=account.login,
        is_bot=account.is_bot or is_github_automation(account.login, account.type),
        is_outsider=is_outsider(comment.author_association),
        is_minimized=comment.is_minimized,
        id=str(comment.id),
        url=comment.url or "",
        created_at=comment.created_at or "",
    )


def _from_markdown(text: str) -> Thread:
    """The title is the front matter's `title`, or else the first line."""
    from icm.trackers.visible import visible_text

    front = re.match(r"---\n((?:[\w-]+:.*\n|[ \t-] .*\n)+)---\n", text + "\n")
    if front and (title := re.search(r"(?m)^title:(.+)", front[1])):
        return Thread(title=title[1].strip(" \"'"), body=text[front.end() :].strip("\n"))
    text = visible_text(text[front.end() :] if front else text).strip()
    first_line, _, body = text.partition("\n")
    if first_line.startswith(("```", "~~~")):
        return Thread(title="", body=text)
    body = re.sub(r"\A(?:=+|-+)[ \t]*(?:\n|\Z)", "", body)
    return Thread(title=re.sub(r"^#+\s", "", first_line).strip(), body=body.strip("\n"))
