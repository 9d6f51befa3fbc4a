"""A scripted loopback model for the real Claude Code, Codex, Gemini CLI and Copilot CLI.

    with Model("claude") as model:
        model.play(Write("src/a.py", "x = 1\\n"), Shell("make"), "Done.")
        model.run(repo.root, "Fix the bug.")
    assert "Never retry" in model.heard()

Each request of the conversation gets the next step; after the last, the model says "Done.".
Code under test that starts the program by its name needs `model.env`.
"""

import json
import os
import shlex
import shutil
import socket
import subprocess
import sys
import tempfile
import threading
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import pytest

from tests.support.repos import SCRIPTS
from tests.support.stand_in import Reply, StandIn, route

AGENTS = ("claude", "codex", "gemini")
PROGRAMS = Path(os.environ.get("TEST_NODE_MODULES", "absent")).absolute() / ".bin"
_GEMINI_SETTINGS = {
    "general": {"enableAutoUpdate": False, "enableAutoUpdateNotification": False},
    "privacy": {"usageStatisticsEnabled": False},
    "telemetry": {"enabled": False},
    # A moved address would otherwise be taken for a gateway, with a sign-in of its own.
    "security": {"auth": {"selectedType": "gemini-api-key"}},
}
_CODEX_SETTINGS = """
model_provider = "loopback"
check_for_update_on_startup = false
[analytics]
enabled = false
[model_providers.loopback]
name = "loopback"
base_url = "{url}/v1"
env_key = "OPENAI_API_KEY"
request_max_retries = 0
stream_max_retries = 0
"""
_HEADLESS = {
    "claude": "--permission-mode acceptEdits --allowedTools Bash -p",
    "codex": "exec --sandbox danger-full-access --dangerously-bypass-hook-trust",
    "gemini": "--model gemini-2.5-flash --approval-mode yolo -p",
    "copilot": "--allow-all-tools --allow-all-paths -p",
}
_RESUMING = {
    "claude": "--continue " + _HEADLESS["claude"],
    "codex": _HEADLESS["codex"] + " resume --last",
    "gemini": "--resume latest " + _HEADLESS["gemini"],
    "copilot": "--continue " + _HEADLESS["copilot"],
}


@dataclass
class Call:
    """A tool call in one program's own terms. Text in place of a table is Codex's patch."""

    name: str
    arguments: dict | str


@dataclass
class Read:
    path: str

    def call(self, agent, root):
        if agent == "codex":
            return Shell(f"cat {self.path}").call(agent, root)
        if agent == "copilot":
            return Call("view", {"path": str(root / self.path)})
        name = "Read" if agent == "claude" else "read_file"
        return Call(name, {"file_path": str(root / self.path)})


@dataclass
class Write:
    path: str
    content: str

    def call(self, agent, root):
        if agent == "codex":
            return _patch(f"*** Add File: {self.path}\n{_marked('+', self.content)}")
        if agent == "copilot":
            return Call("create", {"path": str(root / self.path), "file_text": self.content})
        name = "Write" if agent == "claude" else "write_file"
        return Call(name, {"file_path": str(root / self.path), "content": self.content})


@dataclass
class Edit:
    """Replaces whole lines. Claude Code edits only a file that it has read."""

    path: str
    old: str
    new: str

    def call(self, agent, root):
        if agent == "codex":
            hunk = _marked("-", self.old) + _marked("+", self.new)
            return _patch(f"*** Update File: {self.path}\n@@\n{hunk}")
        if agent == "copilot":
            texts = {"old_str": self.old, "new_str": self.new}
            return Call("edit", {"path": str(root / self.path), **texts})
        change = {"file_path": str(root / self.path), "old_string": self.old}
        change["new_string"] = self.new
        if agent == "claude":
            return Call("Edit", change)
        return Call("replace", {**change, "instruction": "Make this change."})


@dataclass
class Shell:
    command: str

    def call(self, agent, root):
        if agent == "codex":
            return Call("exec_command", {"cmd": self.command, "login": False})
        if agent == "copilot":
            return Call("bash", {"command": self.command, "description": "Run it."})
        name = "Bash" if agent == "claude" else "run_shell_command"
        return Call(name, {"command": self.command})


class Model(StandIn):
    """Use as a context manager. Skips the test if the program is not installed.

    The program gets a home of its own and a proxy that refuses everything. On Linux it also runs
    in a network namespace, where this server is all that it can reach.
    """

    def __init__(self, agent, root=None):
        """`root` is where the steps' paths start; `run` sets it too."""
        if not (PROGRAMS / agent).exists():
            pytest.skip(f"TEST_NODE_MODULES has no {agent}")
        super().__init__()
        self.agent, self.root = agent, root
        self.turns = []
        """The body of each request of the conversation."""
        self.flags = []
        """Further options for the program."""
        self._steps = []
        self._tokens = []
        self._inner_ports = []
        self.home = Path(tempfile.mkdtemp(prefix="model-")).resolve()
        self._write(".gemini/settings.json", json.dumps(_GEMINI_SETTINGS))
        self._write(".codex/config.toml", _CODEX_SETTINGS.format(url=self.url))
        command = shlex.join([*self._cut_off_network(), str(PROGRAMS / agent)])
        self._write(f"bin/{agent}", f'#!/bin/sh\nexec {command} "$@"\n').chmod(0o755)
        proxies = ("HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY")
        self.env = {
            "PATH": os.pathsep.join([str(self.home / "bin"), str(SCRIPTS), os.environ["PATH"]]),
            "HOME": str(self.home),
            **{name: self.url for proxy in proxies for name in (proxy, proxy.lower())},
            **dict.fromkeys(("NO_PROXY", "no_proxy"), "127.0.0.1"),
            "ANTHROPIC_API_KEY": "test-key",
            "ANTHROPIC_BASE_URL": self.url,
            "CLAUDE_CONFIG_DIR": str(self.home / ".claude"),
            "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
            "CODEX_HOME": str(self.home / ".codex"),
            "OPENAI_API_KEY": "test-key",
            "COPILOT_AUTO_UPDATE": "false",
            "COPILOT_MODEL": "claude-sonnet-4",
            "COPILOT_OFFLINE": "true",
            "COPILOT_PROVIDER_API_KEY": "test-key",
            "COPILOT_PROVIDER_BASE_URL": self.url,
            "COPILOT_PROVIDER_TYPE": "anthropic",
            "GEMINI_API_KEY": "test-key",
            "GEMINI_CLI_HOME": str(self.home),
            "GEMINI_CLI_NO_RELAUNCH": "true",
            "GOOGLE_GEMINI_BASE_URL": self.url,
        }

    def __exit__(self, *error):
        for port in self._inner_ports:
            port.shutdown(socket.SHUT_RDWR)
            port.close()
        super().__exit__(*error)
        shutil.rmtree(self.home, ignore_errors=True)

    def play(self, *steps):
        """Queue steps: text to say, or a Read, Write, Edit, Shell or Call."""
        self._steps += steps

    def run(self, root, prompt="Hello.", *, cwd=".", trusted=True, resume=False):
        """Run the program headless until it stops, with none of this process's credentials."""
        self.root = root
        env = {name: value for name, value in os.environ.items() if name[:4] in ("GIT_", "ICM_")}
        if trusted:
            env["GEMINI_CLI_TRUST_WORKSPACE"] = env["COPILOT_ALLOW_ALL"] = "true"
            trust = f'[projects.{json.dumps(str(root))}]\ntrust_level = "trusted"\n'
            self._write(".codex/config.toml", _CODEX_SETTINGS.format(url=self.url) + trust)
        flags = (_RESUMING if resume else _HEADLESS)[self.agent].split()
        done = subprocess.run(
            [self.home / "bin" / self.agent, *self.flags, *flags, prompt],
            cwd=root / cwd,
            env=env | self.env,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            timeout=300,
        )
        assert done.returncode == 0 and self.turns, done.stdout + done.stderr
        return done

    def compact(self, root):
        """Have the program compact its last conversation."""
        if self.agent in ("claude", "copilot"):
            self.run(root, "/compact", resume=True)
        else:  # these take no such command headless, and compact when the window is full
            self._tokens = [900_000]
            self.play(Shell("seq 2000"))
            self.run(root, "Count.", resume=True)

    def heard(self, turn=-1):
        """All the text of one request. The last holds the whole conversation."""
        return "\n".join(_strings(self.turns[turn]))

    @route("POST", r"/v1/messages")
    def messages(self, request):
        step = self._next(request) if request.body.get("tools") else "Done."
        if isinstance(step, Call):
            block = {"type": "tool_use", "id": f"toolu_{len(self.turns)}", "name": step.name}
            delta = {"type": "input_json_delta", "partial_json": json.dumps(step.arguments)}
            block, reason = {**block, "input": {}}, "tool_use"
        else:
            block, delta = {"type": "text", "text": ""}, {"type": "text_delta", "text": step}
            reason = "end_turn"
        usage = {"input_tokens": 1, "output_tokens": 1}
        message = {"id": f"msg_{len(self.requests)}", "role": "assistant", "content": []}
        message |= {"type": "message", "model": request.body["model"], "usage": usage}
        return _events(
            {"type": "message_start", "message": message},
            {"type": "content_block_start", "index": 0, "content_block": block},
            {"type": "content_block_delta", "index": 0, "delta": delta},
            {"type": "content_block_stop", "index": 0},
            {"type": "message_delta", "delta": {"stop_reason": reason}, "usage": usage},
            {"type": "message_stop"},
        )

    @route("POST", r"/v1/responses")
    def responses(self, request):
        step, name = self._next(request), f"turn_{len(self.turns)}"
        if isinstance(step, str):
            content = [{"type": "output_text", "text": step}]
            item = {"type": "message", "role": "assistant", "content": content}
        elif isinstance(step.arguments, str):
            item = {"type": "custom_tool_call", "call_id": name, "name": step.name}
            item["input"] = step.arguments
        else:
            item = {"type": "function_call", "call_id": name, "name": step.name}
            item["arguments"] = json.dumps(step.arguments)
        tokens = self._tokens.pop() if self._tokens else 1
        usage = {"input_tokens": tokens, "output_tokens": 0, "total_tokens": tokens}
        return _events(
            {"type": "response.created", "response": {"id": name}},
            {"type": "response.output_item.done", "item": item},
            {"type": "response.completed", "response": {"id": name, "usage": usage}},
        )

    @route("POST", r"/v1\w*/models/[^:]+:streamGenerateContent")
    def stream(self, request):
        step = self._next(request)
        if isinstance(step, Call):
            call = _candidate({"functionCall": {"name": step.name, "args": step.arguments}})
            usage = {"promptTokenCount": self._tokens.pop() if self._tokens else 1}
            return _events(call | {"usageMetadata": usage})
        return _events(_candidate({"text": step}))

    @route("POST", r"/v1\w*/models/[^:]+:generateContent")
    def side_question(self, request):
        """Gemini CLI asks which model to use, and who speaks next."""
        answer = {"complexity_reasoning": "Small.", "complexity_score": 1}
        answer |= {"reasoning": "Done.", "next_speaker": "user"}
        return Reply(200, _candidate({"text": json.dumps(answer)}))

    def _next(self, request):
        self.turns.append(request.body)
        step = self._steps.pop(0) if self._steps else "Done."
        return step if isinstance(step, str | Call) else step.call(self.agent, self.root)

    def _write(self, name, text):
        path = self.home / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(text)
        return path

    def _cut_off_network(self):
        """The words that go before the program's name."""
        if not _has_namespaces():
            return []
        address = str(self.home / "ports")
        handover = socket.create_server(address, family=socket.AF_UNIX)
        self._serve(handover, self._adopt_port)
        script = str(Path(__file__).with_name("offline.py"))
        port = str(self._server.server_port)
        return ["unshare", "-rn", sys.executable, "-IS", script, address, port]

    def _adopt_port(self, connection, _):
        with connection:
            [descriptor] = socket.recv_fds(connection, 1, 1)[1]
        self._serve(socket.socket(fileno=descriptor), self._server.process_request)

    def _serve(self, listener, handle):
        def accept():
            with suppress(OSError):  # the listener was closed
                while True:
                    handle(*listener.accept())

        self._inner_ports.append(listener)
        threading.Thread(target=accept, daemon=True).start()


@cache
def _has_namespaces():
    probe = ["unshare", "-rn", "true"]
    return (
        bool(shutil.which("unshare")) and not subprocess.run(probe, capture_output=True).returncode
    )


def _patch(body):
    return Call("apply_patch", f"*** Begin Patch\n{body}*** End Patch\n")


def _marked(mark, text):
    return "".join(f"{mark}{line}\n" for line in text.splitlines())


def _candidate(part):
    return {"candidates": [{"content": {"role": "model", "parts": [part]}, "finishReason": "STOP"}]}


def _events(*events):
    stream = ""
    for event in events:
        if "type" in event:
            stream += f"event: {event['type']}\n"
        stream += f"data: {json.dumps(event)}\n\n"
    return Reply(200, stream.encode(), {"Content-Type": "text/event-stream"})


def _strings(value):
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _strings(item)
