"""What the hook says at each moment, to any agent."""

from __future__ import annotations

import os
import time
from collections.abc import Iterator
from functools import cached_property
from unicodedata import normalize

from icm.hooks.briefing import Briefing
from icm.hooks.conversation import Conversation
from icm.hooks.event import AFTER_EDIT, BEFORE_EDIT, PROMPT, STOP, Event, FileEdit
from icm.hooks.store import BriefingStore
from icm.hooks.turn import Turn, Uncommitted
from icm.hooks.wording import listed
from icm.repository.git import Git
from icm.repository.globs import covers
from icm.repository.open import find_root, work_tree
from icm.repository.snapshot import MOST_FILE_BYTES, Snapshot

# Claude Code puts longer output in a file, and shows the model only its start.
_MOST_CHARACTERS = 8000


def respond(event: Event) -> str:
    """The text for the agent, or "" if there is nothing to say."""
    call = _Call(event)
    # Without either, the folder may be a whole home.
    if not (call.git or os.path.exists(os.path.join(call.root, "icm.toml"))):
        return ""
    if event.moment == PROMPT:
        return call.on_prompt()
    if event.moment == STOP:
        return call.on_stop()
    return call.on_tool() if call.files else ""


class _Call:
    def __init__(self, event: Event) -> None:
        self.event, self.time = event, time.time()
        self.root, self.git = _repository_of(event)
        self.conversation = Conversation(self.root, event.conversation)
        start = self._inside(".") if event.loads_only_here else None
        self.store = BriefingStore(self.root, event.agent, start)
        located = ((self._inside(file.path), file) for file in event.files)
        self.files = [(path, file) for path, file in located if path]

    def on_prompt(self) -> str:
        self._begin_turn()
        if not (self.briefing.facts and self.event.prompt.strip()):
            return ""
        from icm.hooks.facts import facts_for

        found = facts_for(self.briefing, self.event.prompt)
        return self._once("icm: this repository has been here before.", found)

    def on_tool(self) -> str:
        paths = [path for path, _ in self.files]
        if not self.conversation.has_turn:
            self._begin_turn()
        elif kept := self.store.if_untouched(paths):
            self.briefing = kept
        if self.event.moment == BEFORE_EDIT:
            return self._refusal()
        if self.event.moment == AFTER_EDIT:
            self.conversation.mark_edited(paths)
        notes = [*self._notes(paths), *self.conversation.waiting]
        return self._once(f"icm: what this repository knows about {listed(paths)}.", notes)

    def on_stop(self) -> str:
        stored = self.conversation.load_turn()
        if self.event.was_sent_back or not (self.git and stored):
            return ""
        from icm.hooks.stop import Work, left_undone

        work = Work(self.git, Turn.of(stored), self.conversation)
        faults = left_undone(work, self.snapshot, self.briefing) if work.old_versions else []
        return self._once(
            "icm: before you finish, mend these, or tell the user why they should stay.", faults
        )

    @cached_property
    def snapshot(self) -> Snapshot:
        return work_tree(self.root)

    @cached_property
    def briefing(self) -> Briefing:
        return self.store.current(self.snapshot, self.time)

    def _begin_turn(self) -> None:
        if not self.git:
            return
        uncommitted, stored = Uncommitted(self.git), self.conversation.load_turn()
        turn = Turn(self.root, uncommitted.head, uncommitted.old_blobs(), self.time)
        if kept := self.store.if_untouched([], turn):
            self.briefing = kept
        turn.rulebooks = self.briefing.rulebooks
        if self.event.moment == AFTER_EDIT:  # written before the hook first heard of the agent
            turn.count_from(None, [path for path, _ in self.files])
        elif stored and stored["head"] == turn.head:  # that turn may have been cut short
            turn.count_from(Turn.of(stored), self.conversation.edited)
        self.conversation.save_turn(vars(turn))

    def _refusal(self) -> str:
        suspects = []
        for path, file in self.files:
            if banned := [text for where, text in self.briefing.bans if covers(where, path)]:
                old, new = _old_and_new(os.path.join(self.root, path), file)
                if any(text in new for text in banned):
                    suspects.append((path, old, new))
        if not suspects:
            return ""
        from icm.hooks.refusal import refusal

        return refusal(self.briefing.rulebooks[1], self.root, suspects)

    def _notes(self, paths: list[str]) -> Iterator[tuple[str, str]]:
        for key, when, excepted, also, only_added, rule in self.briefing.couplings:
            touched = [path for path in paths if covers(when, path) and not covers(excepted, path)]
            others = [member for member in also if not any(covers([member], p) for p in touched)]
            if touched and others and (self.event.moment == AFTER_EDIT or not only_added):
                if only_added:
                    cause = f"A new file in {listed(when)}"
                else:
                    cause = f"A change to {listed(touched)}"
                yield key, f"{cause} needs a change to {listed(others)} too. Rule: {rule}"
        for key, members, text in self.briefing.notes:
            if any(covers(members, path) for path in paths):
                yield key, text

    def _once(self, opening: str, lines: list[tuple[str, str]]) -> str:
        """Those lines that this listener has not heard. What does not fit comes up again later."""
        new: dict[str, str] = {}
        room, left_out = _MOST_CHARACTERS, set()
        for key, text in lines:
            if key in new or self.conversation.has_heard(self.event.listener + key):
                continue
            if len(text) < room:
                new[key] = text
                room -= len(text) + 3
            else:
                left_out.add(key)
        if not self.event.can_be_told:
            self.conversation.keep_for_later(list(new.items()))
            return ""
        self.conversation.mark_heard([self.event.listener + key for key in new])
        closing = [f"{len(left_out):,} more did not fit."] if left_out else []
        return "\n- ".join([opening, *new.values(), *closing]) if new else ""

    def _inside(self, given: str) -> str | None:
        """A path from the root, with symlinks followed; None if it lies outside."""
        location = os.path.realpath(os.path.join(self.event.folder, given))
        if not os.path.normcase(location + os.sep).startswith(os.path.normcase(self.root + os.sep)):
            return None
        return normalize("NFC", location[len(self.root) + 1 :].replace(os.sep, "/"))


def _repository_of(event: Event) -> tuple[str, Git | None]:
    """The agent's own, unless its file is in a work tree inside that one, or around it."""
    own, git = find_root(event.folder)
    if event.files:
        root, its_git = find_root(os.path.join(event.folder, os.path.dirname(event.files[0].path)))
        is_inside = root.startswith(own + os.sep) and os.path.exists(os.path.join(root, ".git"))
        if its_git and (is_inside or own.startswith(root + os.sep)):
            return root, its_git
    return own, git


def _old_and_new(location: str, edit: FileEdit) -> tuple[str, str]:
    """The file before and after, so that text which two edits put together is seen."""
    old = ""
    if os.path.isfile(location):
        with open(location, encoding="utf-8-sig", errors="replace") as file:
            old = file.read(MOST_FILE_BYTES)
    if edit.content is not None:
        return old, edit.content[: len(old) if len(old) == MOST_FILE_BYTES else None]
    new = old
    for removed, added, everywhere in edit.replacements:
        if removed and removed in new:
            new = new.replace(removed, added, -1 if everywhere else 1)
        else:  # the tool may match more loosely
            old, new = f"{old}\n{removed}", f"{new}\n{added}"
    return old, new
