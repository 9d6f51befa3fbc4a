"""What the hook says at each moment, to any agent."""

import os
import time
from collections.abc import Iterator
from functools import cached_property
from unicodedata import normalize

from icm.hooks.briefing import Briefing, Remark
from icm.hooks.conversation import Conversation
from icm.hooks.event import AFTER_EDIT, BEFORE_EDIT, PROMPT, STOP, Event
from icm.hooks.store import current_briefing
from icm.hooks.wording import key_of, listed
from icm.repository.globs import is_glob
from icm.repository.root import root_of

# Claude Code puts longer output in a file, and shows the model only its start.
_MOST_CHARACTERS = 8000


def respond(event: Event) -> str:
    """The text for the agent, or "" if there is nothing to say."""
    call = _Call(event)
    # Without either, the folder may be a whole home.
    if not (call.has_git or os.path.exists(os.path.join(call.root, "icm.toml"))):
        return ""
    if event.moment == PROMPT:
        return call.on_prompt()
    if event.moment == STOP:
        return call.on_stop()
    return call.on_tool() if call.files else ""


class _Call:
    def __init__(self, event: Event) -> None:
        self.event, self.time = event, time.time()
        self.root, self.has_git = _repository_of(event)
        self.conversation = Conversation(self.root, event.conversation)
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
        if self.event.moment == BEFORE_EDIT:
            return self._refusal()
        if self.event.moment == AFTER_EDIT:
            self.conversation.mark_edited(paths)
        notes = [*self._partners(), *self._placed(paths), *self.conversation.waiting]
        return self._once(f"icm: what this repository knows about {listed(paths)}.", notes)

    def on_stop(self) -> str:
        turn = self.conversation.load_turn()
        if self.event.was_sent_back or not (self.has_git and turn):
            return ""
        from icm.hooks.stop import Work, left_undone
        from icm.repository.git import Git

        work = Work(Git(self.root), turn, self.conversation)
        faults = left_undone(work, self.briefing.rulebook) if work.old_versions else []
        return self._once(
            "icm: before you finish, mend these, or tell the user why they should stay.", faults
        )

    @cached_property
    def briefing(self) -> Briefing:
        start = self._inside(".") if self.event.loads_only_here else None
        return current_briefing(self.root, self.event.agent, start)

    def _begin_turn(self) -> None:
        if not self.has_git:
            return
        from icm.hooks.turn import Turn, Uncommitted
        from icm.repository.git import Git

        uncommitted, earlier = Uncommitted(Git(self.root)), self.conversation.load_turn()
        turn = Turn(self.root, uncommitted, self.briefing.rulebook, self.time)
        if self.event.moment == AFTER_EDIT:  # written before the hook first heard of the agent
            turn.count_from(None, [path for path, _ in self.files])
        elif earlier and earlier.head == turn.head:  # that turn may have been cut short
            turn.count_from(earlier, self.conversation.edited)
        self.conversation.save_turn(turn)

    def _refusal(self) -> str:
        rulebook = self.briefing.rulebook
        if not any(rule.governs.covers(p) for rule in rulebook.entries for p, _ in self.files):
            return ""
        from icm.hooks.edits import proposal_of

        edit = proposal_of(self.root, self.files)
        if not edit.holds_any(ban for _, ban in rulebook.bans):
            return ""
        from icm.rules.delta import TextDelta
        from icm.rules.judge import forbidden_text, judge

        added = forbidden_text(judge(rulebook, TextDelta(edit.old, edit.new)))
        if not added:
            return ""
        from icm.hooks.refusal import refusal

        if turn := self.conversation.load_turn():
            rulebook = rulebook.since(turn.rulebook)
        return refusal(self.root, self.briefing, rulebook, edit, added)

    def _partners(self) -> Iterator[Remark]:
        """What `judge` would ask for if these files were edited, or had been written anew."""
        rulebook, unread = self.briefing.rulebook, dict.fromkeys(path for path, _ in self.files)
        keys = (key_of(r) for r, coupling in rulebook.couplings if coupling.when.among(unread))
        if all(self.conversation.has_heard(self.event.listener + key) for key in keys):
            return
        from icm.rules.delta import TextDelta
        from icm.rules.judge import judge, missing_partners

        written = dict.fromkeys(path for path, edit in self.files if edit.content is not None)
        for delta in TextDelta(unread, unread, self._exists), TextDelta({}, written, self._exists):
            for gap in missing_partners(judge(rulebook, delta)):
                cause = f"A change to {listed(gap.touched)}"
                if gap.coupling.added:
                    cause = f"A new file in {listed(gap.coupling.when)}"
                need = f"{cause} needs a change to {listed(gap.missing)} too."
                yield Remark(key_of(gap.rule), f"{need} Rule: {self.briefing.quote(gap.rule)}")

    def _placed(self, paths: list[str]) -> list[Remark]:
        return [remark for places, remark in self.briefing.placed if places.among(paths)]

    def _exists(self, member: str) -> bool:
        return is_glob(member) or os.path.lexists(os.path.join(self.root, member))

    def _once(self, opening: str, remarks: list[Remark]) -> str:
        """The remarks that this listener has not heard. What does not fit comes up again later."""
        new: dict[str, str] = {}
        room, left_out = _MOST_CHARACTERS, set()
        for key, text in remarks:
            if key in new or self.conversation.has_heard(self.event.listener + key):
                continue
            if len(text) < room:
                new[key] = text
                room -= len(text) + 3
            else:
                left_out.add(key)
        if not self.event.can_be_told:
            self.conversation.keep_for_later(list(map(Remark._make, new.items())))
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


def _repository_of(event: Event) -> tuple[str, bool]:
    """The agent's own root, unless its file is in a work tree inside that one, or around it."""
    own, has_git = root_of(event.folder)
    if event.files:
        root, is_in_git = root_of(os.path.join(event.folder, os.path.dirname(event.files[0].path)))
        is_inside = root.startswith(own + os.sep) and os.path.exists(os.path.join(root, ".git"))
        if is_in_git and (is_inside or own.startswith(root + os.sep)):
            return root, True
    return own, has_git
