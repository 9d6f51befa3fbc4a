import pytest

from icm.lint.incidents.origin import find_origins
from icm.repository.open import work_tree
from icm.text.refs import issue_in

RULE = "Never retry a declined payment, because the bank counts each attempt against us."
OTHER = "- Always sign a release.\n"


def origin_of(root, path, text=RULE):
    return find_origins(work_tree(root), [(path, text)]).get((path, text))


def test_a_rule_is_followed_through_a_rewrap_a_move_a_rename_and_a_rewording(repo):
    repo.commit({"CLAUDE.md": OTHER}, "Start (#1)")
    born = repo.commit({"CLAUDE.md": f"{OTHER}- {RULE}\n"}, "Stop retries (#2)")
    wrapped = "* **" + RULE.replace(", ", "**,\r\n  ")
    repo.commit({"CLAUDE.md": f"{OTHER}{wrapped}\n"}, "Rewrap (#3)")
    repo.commit({"CLAUDE.md": OTHER, "pagamento é/CLAUDE.md": wrapped}, "Move (#4)")
    repo.move("pagamento é/CLAUDE.md", "pay/AGENTS.md").commit(message="Rename (#5)")
    reworded = RULE.replace("because", "since")
    repo.commit({"pay/AGENTS.md": f"1. {reworded}\n"}, "Reword (#6)")
    for _ in ("traced", "cached"):
        origin = origin_of(repo.root, "pay/AGENTS.md", reworded)
        assert (origin.commit, origin.path, origin.likely_incident) == (born, "CLAUDE.md", "#2")


def test_a_variation_on_a_rule_that_stays_has_its_own_origin(repo):
    variation = RULE.replace("payment", "refund")
    repo.commit({"AGENTS.md": f"- {RULE}\n"}, "Payments (#1)")
    repo.commit({"AGENTS.md": f"- {RULE}\n- {variation}\n"}, "Refunds (#2)")
    assert origin_of(repo.root, "AGENTS.md", variation).issue == "#2"


def test_rules_written_in_bulk_have_no_likely_incident(repo):
    others = "".join(f"- Never touch table {n}.\n" for n in range(20))
    repo.commit({"AGENTS.md": f"{others}- {RULE}\n"}, "Add agent rules (#1)")
    origin = origin_of(repo.root, "AGENTS.md")
    assert (origin.issue, origin.likely_incident) == ("#1", "")


def test_the_edge_of_a_shallow_clone_is_no_origin_until_it_is_deepened(repo, tmp_path):
    repo.commit({"AGENTS.md": f"- {RULE}\n"}, "Stop retries (#1)")
    repo.commit({"a.py": ""}, "Unrelated (#2)")
    clone = tmp_path / "clone"
    repo.git("clone", "-q", "--depth=1", repo.root.as_uri(), str(clone))
    assert origin_of(clone, "AGENTS.md") is None
    repo.git("-C", str(clone), "fetch", "-q", "--unshallow")
    assert origin_of(clone, "AGENTS.md").issue == "#1"


@pytest.mark.parametrize(
    ("message", "ref"),
    [
        ("Fix totals (#12)\n\nCloses #7", "#7"),
        ("FRETE-88: corrige o prazo (#12)", "FRETE-88"),
        ("Corrige o prazo\n\nIncidente: INC-3", "INC-3"),
        ("Fixes https://example.com/o/r/issues/5.", "https://example.com/o/r/issues/5"),
        ("Sync with owner/repo#9", "owner/repo#9"),
        ("Fix UTF-8 and SHA-256 handling", ""),
        ("Note CVE-2024-1234 and the colour #123abc", ""),
        ("Tidy\n\nUnlike #12, this keeps the cache.", ""),
    ],
)
def test_the_issue_of_a_commit(message, ref):
    assert issue_in(message) == ref
