"""What the hook says at each moment, to any agent."""

import os
from collections.abc import Iterable

from icm.hooks.briefing import Briefing, Remark
from icm.hooks.conversation import Conversation
from icm.hooks.event import (
    AFTER_TOOL,
    BEFORE_TOOL,
    COMPACTION,
    PROMPT,
    SENT_BACK,
    STOP,
    Answer,
    Event,
)
from icm.hooks.listener import Listener
from icm.hooks.remarks import partners, placed_at
from icm.hooks.store import current_briefing
from icm.hooks.visits import Visit, Visits
from icm.hooks.wording import key_of, listed

_BEEN_HERE = "icm: this repository has been here before."
_MOST_SENDINGS_IN_A_ROW = 3


def respond(event: Event) -> Answer:
    conversation = Conversation(event.conversation)
    call = _Call(event, conversation)
    if not call.visits.own:
        return Answer()
    if event.moment == COMPACTION:
        conversation.forget(event.listener)
        return Answer()
    if event.moment == BEFORE_TOOL:
        return call.before_tool()
    if event.moment == STOP:  # a subagent's work is judged when its parent stops
        return Answer("" if event.listener else call.at_stop())
    return Answer(call.at_prompt() if event.moment == PROMPT else call.after_tool())


class _Call:
    def __init__(self, event: Event, conversation: Conversation) -> None:
        self.event, self.conversation = event, conversation
        self.visits = Visits(event, conversation.start)
        self._briefings: dict[str, Briefing] = {}
        self.listener = Listener(event, conversation)

    def at_prompt(self) -> str:
        event, conversation, own = self.event, self.conversation, self.visits.own[0]
        if not event.listener:
            since = conversation.stopped_at  # no stop has judged the later edits
            unjudged = [root for root in conversation.roots if conversation.edited(root, since)]
            conversation.mark_prompt(event.folder)
            self._join_turn([own, *(Visit(root, has_git=True) for root in unjudged)])
        conversation.loaded_at(event.listener)
        said = []
        if self._briefing(own).facts and event.prompt.strip():
            from icm.hooks.facts import facts_for

            facts = facts_for(self._briefing(own), event.prompt)
            said.append(self.listener.tell(own.root, _BEEN_HERE, facts))
        return "\n".join(filter(None, [*said, *map(self._tell_of_files, self.visits.reached)]))

    def before_tool(self) -> Answer:
        if not (self.event.edits or self.event.command):
            return Answer()
        from icm.hooks.guard import guard

        self._join_turn(self.visits.reached)
        for visit in self.visits.reached:
            if visit.edits or self.event.command:
                answer = guard(self.event, visit, self._briefing(visit), self.conversation)
                if answer.text:
                    return answer
        return Answer()

    def after_tool(self) -> str:
        self._join_turn(self.visits.reached)
        self.conversation.loaded_at(self.event.listener)
        self.conversation.count_call()
        for visit in self.visits.reached:
            self.conversation.mark_edited(visit.root, visit.edited)
        return "\n".join(filter(None, map(self._tell_of_files, self.visits.reached)))

    def at_stop(self) -> str:
        conversation = self.conversation
        sendings = len(set(conversation.sent_back.values()))
        if self.event.was_sent_back and not 0 < sendings < _MOST_SENDINGS_IN_A_ROW:
            conversation.mark_stop([])
            return ""
        if conversation.prompted_at:
            self._join_turn(self.visits.own)
        new = {key: text for root in conversation.roots for key, text in self._new_faults(root)}
        conversation.mark_stop(new)
        if not new:
            return ""
        from icm.text.secrets import mask_secrets

        return mask_secrets(self.listener.message(SENT_BACK, new)[0])

    def _briefing(self, visit: Visit) -> Briefing:
        if visit.root not in self._briefings:
            start = None
            if self.event.loads_only_at_start:
                start = visit.inside(self.conversation.start or visit.root) or ""
            self._briefings[visit.root] = current_briefing(visit.root, self.event.agent, start)
        return self._briefings[visit.root]

    def _join_turn(self, visits: Iterable[Visit]) -> None:
        """Note the state of each work tree that this turn has not reached before."""
        for visit in visits:
            is_new = visit.root not in self.conversation.roots
            if visit.has_git and is_new and os.path.isdir(visit.root):
                from icm.hooks.turn import begin_turn

                is_late = self.event.moment in (AFTER_TOOL, STOP)
                begin_turn(visit, self.conversation, self._briefing, is_late)

    def _new_faults(self, root: str) -> list[Remark]:
        """What this turn left undone in one work tree, and has not been sent back for."""
        turn = self.conversation.load_turn(root)
        if not (turn and os.path.isdir(root)):
            return []
        from icm.hooks.stop import Work, left_undone
        from icm.rules.refusals import count_refusals

        work = Work(turn, self.conversation)
        if not work.old_versions:
            return []
        faults = left_undone(work, self._briefing(Visit(root, has_git=True)).rulebook)
        new = [each for each in faults if f"{root} {each.key}" not in self.conversation.sent_back]
        if rules := [fault.rule for fault in new if fault.rule]:
            count_refusals(root, rules)
        where = "" if root == self.visits.own[0].root else f"In the work tree {root}: "
        return [Remark(f"{root} {fault.key}", where + fault.text) for fault in new]

    def _tell_of_files(self, visit: Visit) -> str:
        paths = [*visit.edited, *visit.read]
        if not paths:
            return ""
        briefing, listener = self._briefing(visit), self.listener
        reminders = placed_at(briefing.reminders, visit.edited)
        due = {
            each.key: each for each in reminders if listener.heard_long_ago(visit.root, each.key)
        }
        coupled = [key_of(r) for r, each in briefing.rulebook.couplings if each.when.among(paths)]
        has_news = any(key in due or not listener.has_heard(visit.root, key) for key in coupled)
        remarks = [
            *(partners(briefing, visit) if has_news else ()),
            *placed_at(briefing.placed, paths),
            *placed_at(briefing.loaded_by_tools, paths if self.event.command else []),
            *due.values(),
            *self.conversation.waiting,
        ]
        opening = f"icm: what this repository knows about {listed(paths)}."
        return listener.tell(visit.root, opening, remarks, again=due)
