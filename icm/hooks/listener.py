"""Telling one agent or subagent what it has not heard."""

from collections.abc import Collection, Iterable
from functools import cached_property

from icm.hooks.briefing import Remark
from icm.hooks.conversation import Conversation
from icm.hooks.event import Event

# Claude Code puts longer output in a file, and shows the model only its start.
_MOST_CHARACTERS = 8000
# After either of these, a rule lies too far back in the conversation to be counted on.
_LONG_SECONDS, _MANY_CALLS = 30 * 60, 40


class Listener:
    """The agent at one event. A remark is heard for one work tree, and until a compaction."""

    def __init__(self, event: Event, conversation: Conversation) -> None:
        self._event, self._conversation, self._name = event, conversation, event.listener
        self._room = _MOST_CHARACTERS

    def has_heard(self, root: str, key: str) -> bool:
        return self._conversation.heard_at(self._name, self._scoped(root, key)) is not None

    def heard_long_ago(self, root: str, key: str) -> bool:
        """A rule that the hook has never said was heard when the agent loaded its layers."""
        now = self._conversation.now
        then = self._conversation.heard_at(self._name, self._scoped(root, key))
        then = then or self._conversation.loaded_at(self._name)
        return now.time - then.time >= _LONG_SECONDS or now.calls - then.calls >= _MANY_CALLS

    def tell(
        self, root: str, opening: str, remarks: Iterable[Remark], again: Collection[str] = ()
    ) -> str:
        """The remarks that are new, or due `again`. What does not fit comes up again later."""
        new: dict[str, str] = {}
        for remark in remarks:
            if remark.key in again or not self.has_heard(root, remark.key):
                new.setdefault(remark.key, remark.text)
        message, told = self.message(opening, new)
        if not self._event.can_be_told:
            self._conversation.keep_for_later(Remark(key, new[key]) for key in told)
            return ""
        self._conversation.mark_heard(self._name, (self._scoped(root, key) for key in told))
        return message

    def message(self, opening: str, texts: dict[str, str]) -> tuple[str, list[str]]:
        """A message with the texts that still fit in this event's reply, and their keys."""
        fitting = {}
        for key, text in texts.items():
            if len(text) < self._room:
                fitting[key] = text
                self._room -= len(text) + 3
        left_out = len(texts) - len(fitting)
        closing = [f"{left_out:,} more did not fit."] if left_out else []
        lines = [opening, *fitting.values(), *closing] if fitting else []
        return "\n- ".join(lines), list(fitting)

    def _scoped(self, root: str, key: str) -> str:
        return f"{root} {self._last_compaction} {key}"

    @cached_property
    def _last_compaction(self) -> int:
        return self._event.last_compaction()
