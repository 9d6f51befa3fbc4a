import re

import pytest

from icm.cli.app import COMMANDS


@pytest.mark.parametrize("command", ["", "lint", "hook", *COMMANDS, "rule add", "memory search"])
def test_every_help_has_one_style(repo, command):
    done = repo.icm(*command.split(), "--help")
    assert f"Usage: icm {command}" in done.stdout
    assert "\nOptions:\n" in done.stdout
    assert not re.search(r"<(bool|str|int|list\[str\])>", done.stdout)


def test_the_help_groups_the_commands_with_the_everyday_ones_first(repo):
    shown = repo.icm("--help").stdout
    assert re.findall(r"(?m)^(\w.*):$", shown)[:2] == ["Options", "Every day"]
    listed = re.findall(r"(?m)^  ([a-z]+)  +\w.*[^.]\.$", shown)
    assert listed[0] == "lint" and sorted(listed) == sorted(["lint", "hook", *COMMANDS])


def test_a_usage_error_is_plain_text_on_stderr(repo):
    done = repo.icm("rule", "add", "Never retry.")
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.endswith("Missing option '--incident'.\n")
