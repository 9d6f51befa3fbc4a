"""The thread that a model may read: only what people wrote and can see."""

import unicodedata

from msgspec.structs import replace

from icm.text.invisible import strip_hidden
from icm.text.secrets import mask_secrets
from icm.trackers.dialogue import Dialogue
from icm.trackers.logs import shorten_logs
from icm.trackers.markers import (
    Command,
    Marker,
    cited_command,
    is_icm_comment,
    marker_of,
    parse_command,
)
from icm.trackers.thread import Comment, Thread
from icm.trackers.visible import visible_text


def human_thread(thread: Thread) -> Thread:
    """Drop automation, commands and superseded plans, and clean every text that is left.

    Of the bot's words there stay only the questions that someone went on to answer.
    """
    plans = [c for c in thread.comments if is_human(c) and marker_of(c.body) is Marker.PLAN]
    # Anyone can type the marker, so an outsider's plan does not replace a writer's.
    current = ([plan for plan in plans if not plan.is_outsider] or plans)[-1:]
    superseded = set(map(id, plans)) - set(map(id, current))
    body = clean_text(thread.body)
    dialogue = Dialogue(f"{thread.title}\n{body}")
    comments = []
    for comment in thread.comments:
        if is_icm_comment(comment.body) and not comment.is_minimized:
            dialogue.bot_said(comment, clean_text(comment.body))
        elif is_human(comment) and id(comment) not in superseded:
            cleaned = replace(comment, body=prose(comment.body), author=one_line(comment.author))
            is_guidance = comment.is_guidance or parse_command(comment.body) is not None
            comments.append(dialogue.reply(replace(cleaned, is_guidance=is_guidance)))
    return replace(
        thread,
        title=one_line(thread.title),
        author=one_line(thread.author),
        body=body,
        comments=tuple(comment for comment in comments if comment.body),
    )


def is_human(comment: Comment) -> bool:
    """Whether a person wrote this comment and it is still on show."""
    return not (comment.is_bot or comment.is_minimized or is_icm_comment(comment.body))


def clean_text(markdown: str) -> str:
    """What a reader sees of one text, with secrets masked and long logs shortened."""
    text = markdown.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    # Markup goes first: without its invisible characters a line can become a fence, and so
    # shelter a comment that the tracker does not show.
    return shorten_logs(plain_text(visible_text(text))).strip("\n").rstrip()


def prose(body: str) -> str:
    """A comment's clean text, less its command."""
    invocation = parse_command(body)
    if invocation is None:
        return "" if cited_command(body) else clean_text(body)
    if invocation.command is not Command.IMPROVE_CONTEXT:
        return ""
    # Guidance is cleaned before its command is cut off: alone, it could parse differently.
    return clean_text(body).partition(invocation.word)[2].strip()


def one_line(text: str) -> str:
    return " ".join(plain_text(text).split())


def plain_text(text: str) -> str:
    """Text that is not Markdown, without invisible characters and secrets."""
    return mask_secrets(unicodedata.normalize("NFC", strip_hidden(text)))
