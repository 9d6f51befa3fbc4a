"""Pages that a layer points to, which no agent loads by itself."""

import pytest

from icm.api import Workspace

RULES = "# Release\n\nSee [the script](../../tools/gone.md).\n\n- Never tag on a Friday.\n"


@pytest.mark.parametrize("folder", [".agents/topics", ".icm/topics"])
def test_a_topic_page_is_linted_and_keeps_its_scope(repo, folder):
    page = f'---\npaths: ["web/**"]\n---\n\n{RULES}'
    repo.commit({"AGENTS.md": "# Shop\n", "web/a.js": "", f"{folder}/release.md": page})
    workspace = Workspace(repo.root)
    assert [rule.governs for rule in workspace.rules()] == [("web/**",)]
    assert "dead-link" in [finding.rule for finding in workspace.lint().findings]
