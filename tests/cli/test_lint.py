"""The installed `icm lint` and `icm explain`: arguments, streams and exit statuses."""

import pytest

from icm.lint.registry import all_checks
from tests.support.lint import places, report, run

DEAD = "See [this](gone.md).\n"
LEVELS = {
    "error": "dead-path dead-link dead-anchor dead-import dead-command truncated broken-incident "
    "secret hidden-text unreadable bad-directive",
    "warning": "stale-symbol stale-version over-budget missing-incident memory-orphan memory-entry "
    "forbidden-change "
    "coupled-change not-loaded unmatched-scope bad-frontmatter import-cycle stage-contract",
    "hint": "drifted-copy duplicate-rule "
    "derivable vague-rule history-in-context unused-ignore "
    "doubtful-reference",
}


@pytest.mark.parametrize(
    ("text", "plain", "strict"),
    [(DEAD, 1, 1), ("- Never log a card.\n", 0, 1), ("- Be careful with reports. (#1)\n", 0, 0)],
    ids=list(LEVELS),
)
def test_what_fails(repo, text, plain, strict):
    repo.write({"AGENTS.md": text})
    assert (run(repo).status, run(repo, "--strict").status) == (plain, strict)


def test_a_repository_without_context_is_fine(repo):
    assert report(repo) == {"findings": [], "files": []}
    assert run(repo).status == 0


def test_paths_narrow_the_report_from_any_folder(repo):
    repo.write(dict.fromkeys(["AGENTS.md", "api/AGENTS.md", "api-docs/AGENTS.md"], DEAD))
    assert places(repo, cwd="api") == places(repo)
    for cwd, path in [(".", "api"), ("api", "."), ("api-docs", "../api/AGENTS.md")]:
        assert places(repo, path, cwd=cwd) == ["dead-link api/AGENTS.md:1"]
    assert places(repo, str(repo.root / "AGENTS.md")) == ["dead-link AGENTS.md:1"]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["lint", "nowhere.md"], "nowhere.md does not exist"),
        (["lint", ".."], "outside the repository"),
        (["lint", "--staged", "--base", "main"], "not allowed"),
        (["lint", "--format", "xml"], "sarif"),
        (["explain", "dead-pth"], "did you mean `dead-path`"),
    ],
)
def test_a_mistake_is_one_message(repo, arguments, words):
    done = repo.icm(*arguments)
    assert (done.returncode, done.stdout, done.stderr.count("error:")) == (2, "", 1)
    assert words in done.stderr


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_the_locale_changes_nothing(repo, encoding):
    repo.commit({"área/AGENTS.md": "A ação — 🎉 — fica em [relatório](relatório.md).\n"})
    legacy = {
        "LC_ALL": "C",
        "PYTHONUTF8": "0",
        "PYTHONCOERCECLOCALE": "0",
        "PYTHONIOENCODING": encoding,
    }
    done = repo.icm("lint", "área", env=legacy)
    assert (done.returncode, done.stdout, done.stderr) == run(repo, "área", "--no-cache")
    assert "`relatório.md` does not exist" in done.stdout


def test_explain_lists_every_rule_with_its_level(repo):
    listed = {tuple(line.split()[:2]) for line in repo.icm("explain").stdout.splitlines()}
    assert listed == {(name, level) for level, names in LEVELS.items() for name in names.split()}


def test_explain_gives_the_why_and_the_remedy(repo):
    shown = repo.icm("explain", "missing-incident").stdout
    assert shown.startswith("missing-incident (warning)\n")
    assert "(incident: #123)" in shown
    assert [check.name for check in all_checks() if "\n\n" not in check.documentation] == []
