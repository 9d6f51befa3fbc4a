"""An agent's side of `icm hook`: its payloads, sent in this process, and what it is told."""

import json

from icm.cli.hook import answer

VIEW = "db/view.sql"
PARTNERS = ["etl/load.sql", "etl/load_partners.sql", "jobs/nightly.sql"]
RULES = f"""\
# Shop

## Rules

- A report field lives in four places: `{VIEW}`, `{PARTNERS[0]}`, `{PARTNERS[1]}` and
  `{PARTNERS[2]}`. (incident: #212) <!-- icm: together -->
- Never call the graph directly in a handler. (incident: #971)
  <!-- icm: forbid `graph.invoke(` in `api` -->
"""
SHOP = {
    "AGENTS.md": RULES,
    **dict.fromkeys([VIEW, *PARTNERS], "select 1;\n"),
    "api/chat.py": "def chat():\n    pass\n",
    "tools/run.py": "pass\n",
}

_EVENTS = {
    **dict.fromkeys(
        ("claude", "codex", "copilot"),
        ("UserPromptSubmit", "PreToolUse", "PostToolUse", "Stop", "PreCompact"),
    ),
    "gemini": ("BeforeAgent", "BeforeTool", "AfterTool", "AfterAgent", "PreCompress"),
    "cursor": ("beforeSubmitPrompt", "preToolUse", "postToolUse", "stop", "preCompact"),
}
ALL = list(_EVENTS)


class Agent:
    """Each method returns the text that the hook gave, or "" for silence."""

    def __init__(self, repo, name="claude", conversation="one", *, hook=None):
        self.repo, self.name, self.conversation = repo, name, conversation
        self.hook = hook or name
        self.reply = None
        self.extra = {}

    def prompt(self, text="Go on."):
        return self._send(0, prompt=text)

    def read(self, path):
        if self.name == "codex":
            return self._send(2, tool_name="Bash", tool_input={"command": f"sed -n 1,9p {path}"})
        return self._send(2, tool_name="Read", tool_input={"file_path": self._whole(path)})

    def write(self, path, content):
        """The file is written unless the hook refuses."""
        given = {"file_path": self._whole(path), "content": content}
        if self.name == "codex":
            lines = "".join(f"+{line}\n" for line in content.splitlines())
            given = {"command": f"*** Begin Patch\n*** Add File: {path}\n{lines}*** End Patch\n"}
        return self._use_tool(given, {path: content})

    def edit(self, path, old, new):
        given = {"file_path": self._whole(path), "old_string": old, "new_string": new}
        if self.name == "codex":
            body = f"*** Update File: {path}\n@@\n-{old}\n+{new}\n"
            given = {"command": f"*** Begin Patch\n{body}*** End Patch\n"}
        return self._use_tool(given, {path: self.repo.read(path).replace(old, new, 1)})

    def before(self, given):
        """Ask about a tool call, and do not make it."""
        return self._send(1, tool_name="Edit", tool_input=given)

    def shell(self, command, writes=None, **given):
        """Unless the hook refuses, `writes` stands for what the command does."""
        given["command"] = command
        if refusal := self._send(1, tool_name="Bash", tool_input=given):
            return refusal
        self.repo.write(writes or {})
        return self._send(2, tool_name="Bash", tool_input=given)

    def compact(self):
        return self._send(4, trigger="manual")

    def stop(self, *, again=False):
        if self.name == "cursor":
            return self._send(3, status="completed", loop_count=int(again))
        return self._send(3, stop_hook_active=again)

    def _use_tool(self, given, files):
        if refusal := self._send(1, tool_name="Write", tool_input=given):
            return refusal
        self.repo.write(files)
        return self._send(2, tool_name="Write", tool_input=given)

    def _whole(self, path):
        return str(self.repo.root / path)

    def _send(self, moment, **fields):
        root = str(self.repo.root)
        if self.name == "cursor":
            fields |= {"conversation_id": self.conversation, "workspace_roots": [root]}
        else:
            fields |= {"session_id": self.conversation, "cwd": root}
        if self.name == "copilot":
            fields["timestamp"] = "2026-03-02T10:00:00Z"
        fields["hook_event_name"] = _EVENTS[self.name][moment]
        self.reply = answer(self.hook, json.dumps(fields | self.extra).encode())
        reply = self.reply or {}
        return max(reply.get("hookSpecificOutput", reply).values(), key=len, default="")
