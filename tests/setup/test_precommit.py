import pytest
import yaml
from pre_commit.clientlib import load_config

from icm.edit.draft import Draft
from icm.errors import IcmError
from icm.setup.install import Source
from icm.setup.precommit import add_hook

SOURCE = Source("https://example.com/icm.git", "c" * 40)
ENTRY = {"repo": SOURCE.repository, "rev": SOURCE.commit, "hooks": [{"id": "icm-changes"}]}
META = "- repo: meta  # why\n  hooks:\n  -   id: 'identity'\n      files: |\n        ^a\n"


@pytest.mark.parametrize(
    "before",
    [
        "",
        "# nothing yet\n",
        "fail_fast: true",
        f"# top\nrepos:\n{META}",
        f"---\nrepos:\n  # first\n{META}\n# about ci\nci:\n  skip: [x]\n",
        "\ufeffrepos:\r\n    -   repo: meta\r\n        hooks: [{id: identity}]",
        "repos: [{repo: meta, hooks: [{id: identity}]}]  # why\n",
        "repos: []  # why\n",
        "repos:  # why\nfail_fast: true\n",
        "base: &b\n  fail_fast: true\n<<: *b\nrepos:\n  - repo: local\n    hooks: []\n",
        "repos: [\n  {repo: meta, hooks: [{id: identity}]},\n]\n",
    ],
)
def test_the_hook_is_merged_once_and_nothing_is_lost(before, tmp_path):
    draft = Draft(before.encode())
    assert [add_hook(draft, SOURCE, ""), add_hook(draft, SOURCE, "")] == [True, False]
    (tmp_path / "config.yaml").write_bytes(draft.content)
    assert load_config(tmp_path / "config.yaml")

    old, new = yaml.safe_load(before) or {}, yaml.safe_load(draft.content)
    new["repos"].remove(ENTRY)
    assert new == {**old, "repos": old.get("repos") or []}
    characters = iter(draft.content.decode())
    assert all(character in characters for character in before.replace(" []", ""))


@pytest.mark.parametrize(
    "before",
    [
        "repos: [",
        "<<: {repos: [{repo: meta, hooks: []}]}",
        "- a\n",
        "repos: 3\n",
        "repos:\n- hooks: x\n",
    ],
)
def test_a_broken_configuration_is_named(before):
    with pytest.raises(IcmError, match="pre-commit-config"):
        add_hook(Draft(before.encode()), SOURCE, "")
