import re

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from icm.api import Workspace
from icm.errors import IcmError
from tests.support.repos import Repo

SETTINGS = "[budgets]\nroot = 400\nlayer = 900\nskill = 900\n"
FILES = {
    "icm.toml": SETTINGS,
    "docs/guide.md": "# Guide\n\n## Setup\n",
    "billing/invoice.py": "",
    "billing/tax.py": "",
    **{f"web/page{n}.js": "" for n in range(6)},
}


def prose(subject, sentences=20):
    return " ".join(f"The {subject} has part number {n} inside it." for n in range(sentences))


def moves(repo):
    return Workspace(repo.root).suggest().suggestions


def apply_all(repo):
    return Workspace(repo.root).apply_suggestions(["moves"])


def rules(repo):
    entries = Workspace(repo.root).rules()
    return sorted((re.sub(r"\]\(\S+\)", "]", r.text), r.incidents) for r in entries)


def findings(repo):
    return sorted(found.rule for found in Workspace(repo.root).lint().findings)


def test_a_section_goes_to_a_page_and_its_links_follow(repo):
    release = (
        f"{prose('release', 40)}\n\n### Tags\n\n"
        "See the [guide](docs/guide.md#setup), the [style](#style), the [tags](#tags), "
        "![a picture](./web/), the [tracker](../../issues) and the [site](https://example.com/a).\n"
    )
    layer = f"# Shop\n\n## Style\n\nIt is like the [tags](#tags).\n\n## Release\n\n{release}"
    repo.commit({**FILES, "AGENTS.md": layer, "docs/other.md": "[Tags](../AGENTS.md#tags)\n"})
    (move,) = moves(repo)
    assert (move.section, move.place, move.to) == ("Release", "page", ".agents/topics/release.md")
    assert repo.git("status", "--short") == ""

    applied = Workspace(repo.root).apply_suggestions([move.id])
    assert repo.read("AGENTS.md") == (
        "# Shop\n\n## Style\n\nIt is like the [tags](.agents/topics/release.md#tags).\n\n"
        "## Release\n\nThe details are in [`release.md`](.agents/topics/release.md) (Tags).\n"
    )
    assert repo.read(move.to).endswith(
        "See the [guide](../../docs/guide.md#setup), the [style](../../AGENTS.md#style), "
        "the [tags](#tags), ![a picture](../../web/), the [tracker](../../../../issues) and the "
        "[site](https://example.com/a).\n"
    )
    assert repo.read("docs/other.md") == "[Tags](../.agents/topics/release.md#tags)\n"
    assert "+++ b/.agents/topics/release.md" in applied.diff
    (layer,) = applied.layers
    assert abs(layer.tokens - layer.tokens_after - move.tokens) < 15
    assert findings(repo) == []


def test_a_section_on_one_module_goes_to_its_layer_with_its_citations(repo):
    rule = "- Never round in `billing/tax.py`."
    section = f"## Billing (incident: #7)\n\n{prose('invoice', 40)}\n\n{rule}\n"
    repo.commit({**FILES, "AGENTS.md": f"# Shop\n\n{section}", "CLAUDE.md": "@AGENTS.md\n"})
    before = rules(repo)
    assert [(move.place, move.to, move.rules) for move in moves(repo)] == [
        ("module", "billing/AGENTS.md", 1)
    ]
    apply_all(repo)
    assert repo.read("billing/AGENTS.md") == section
    assert repo.read("billing/CLAUDE.md") == "@AGENTS.md\n"
    assert (rules(repo), findings(repo)) == (before, [])


@pytest.mark.parametrize("has_index", [True, False])
def test_a_diary_goes_to_memory(repo, has_index):
    diary = "".join(f"- 2024-03-{day:02}: {prose('cache', 3)}\n" for day in range(1, 20))
    files = {**FILES, "AGENTS.md": f"# Shop\n\n## Recent changes\n\n{diary}"}
    if has_index:
        files["AGENTS.md"] = files["AGENTS.md"].replace("\n\n", "\n\nPast work: MEMORY.md\n\n", 1)
        files |= {"MEMORY.md": "- [Old](memory/old.md) — an old fact\n", "memory/old.md": "# Old\n"}
    repo.commit(files)
    assert [(move.place, move.to) for move in moves(repo)] == [
        ("memory", "memory/recent-changes.md")
    ]
    apply_all(repo)
    assert repo.read("memory/recent-changes.md") == f"# Recent changes\n\n{diary}"
    assert findings(repo) == []


def test_a_copy_of_another_agents_file_is_one_removal_that_imports_it(repo):
    shared = "".join(
        f"## Part {n}\n\n- Never skip step {n} of the long checkout.\n\n" for n in range(20)
    )
    own = f"## Mine\n\n{prose('terminal', 10)}\n"
    repo.commit(
        {**FILES, "AGENTS.md": f"# Shop\n\n{shared}", "CLAUDE.md": f"# Shop\n\n{shared}{own}"}
    )
    (removal,) = moves(repo)
    assert (removal.path, removal.original, removal.passages) == ("CLAUDE.md", "AGENTS.md", 20)
    apply_all(repo)
    assert repo.read("CLAUDE.md") == f"# Shop\n\n@AGENTS.md\n\n{own}"


@pytest.mark.parametrize(("note", "kinds"), [("a page", {"tour"}), ("never edit it", set())])
def test_a_tour_is_removed_only_if_it_tells_nothing(repo, note, kinds):
    tour = "".join(f"- `web/page{n}.js` - {note if n == 0 else 'a page'}\n" for n in range(6))
    repo.commit({**FILES, "AGENTS.md": f"# Shop\n\n{prose('shop', 36)}\n\n## Structure\n\n{tour}"})
    assert {move.reason for move in moves(repo) if move.id[0] == "r"} == kinds


@pytest.mark.parametrize(
    "section",
    [
        "## Payments\n\n- Never retry a charge. {} (incident: #3)\n",
        "## Rules\n\n{}\n\n- Never retry a charge.\n",
        "## Tools\n\n<!-- BEGIN GENERATED -->\n{}\n<!-- END GENERATED -->\n",
        "## More\n\n{} @docs/guide.md\n",
        "## Links\n\n{} [one][guide]\n\n## End\n\n[guide]: docs/guide.md\n",
    ],
)
def test_what_must_stay_loaded_or_in_place_is_not_offered(repo, section):
    repo.commit({**FILES, "AGENTS.md": "# Shop\n\n" + section.format(prose("thing", 45))})
    found = Workspace(repo.root).suggest()
    assert found.suggestions == []
    assert [layer.path for layer in found.layers] == ["AGENTS.md"]


def test_a_private_file_is_never_moved_into_a_shared_one(repo):
    repo.commit({**FILES, "CLAUDE.local.md": f"# Me\n\n## Notes\n\n{prose('note', 50)}\n"})
    assert moves(repo) == []


def test_pages_go_where_git_will_track_them_and_scoped_rules_stay_scoped(repo):
    sections = "".join(
        f"## Part {n}\n\n{prose(n, 50)}\n\n- Never use `var` in part {n}.\n\n" for n in range(2)
    )
    scoped = f'---\npaths: ["web/**"]\n---\n\n# Web\n\n{sections}'
    repo.commit({**FILES, ".gitignore": ".agents/\n", ".claude/rules/web.md": scoped})
    apply_all(repo)
    assert {(rule.path.split("/")[0], rule.governs) for rule in Workspace(repo.root).rules()} == {
        (".claude", ("web/**",)),
        (".icm", ("web/**",)),
    }


def test_an_id_never_passes_to_another_suggestion(repo):
    sections = "".join(f"## Part {n}\n\n{prose(n, 30)}\n\n" for n in range(4))
    repo.commit({**FILES, "AGENTS.md": f"# Loja\n\n{sections}"})
    first, *others = moves(repo)
    Workspace(repo.root).apply_suggestions([first.id])
    assert {move.id for move in moves(repo)} == {move.id for move in others}
    with pytest.raises(IcmError, match=f"no suggestion `{first.id}`"):
        Workspace(repo.root).apply_suggestions([others[0].id, first.id])
    assert len(moves(repo)) == len(others)


def test_the_warning_names_the_sections_and_the_command_shows_the_diff(repo):
    text = " ".join(f"O prazo da entrega número {n} não é para a loja." for n in range(40))
    repo.commit({**FILES, "AGENTS.md": f"# Loja\n\n## Entregas à noite\n\n{text}\n"})
    (finding,) = Workspace(repo.root).lint().findings
    assert finding.help.startswith('move out "Entregas à noite" (about ')
    done = repo.icm("suggest", "--apply", "moves")
    assert "+Os detalhes estão em [`entregas-a-noite.md`]" in done.stdout
    assert "against a budget of 400." in done.stdout


BLOCKS = (
    "{prose}",
    "- Never call part {n} twice.\n- Always close part {n}.",
    "Steps for part {n}:\n\n1. First {prose}\n2. Then part {n} ends.",
    "```sh\n# not a heading {n}\n\necho {n}\n```",
    "| Part | Size |\n|---|---|\n| {n} | {prose} |",
    "> Quoted {prose}",
    "Part {n} is in the [guide](docs/guide.md#setup) and at the [top](#shop).",
    "<details>\n<summary>Part {n}</summary>\n\n{prose}\n\n</details>",
    "- Never drop part {n} of `billing/tax.py`. (incident: #{n}1)",
    "---",
)
HEADINGS = (
    "## Part {n}",
    "### Part {n}",
    "## Billing",
    "## Gotchas",
    "Part {n}\n-----",
    "# Part {n}",
)
LAYERS = st.lists(
    st.tuples(st.sampled_from(HEADINGS), st.lists(st.sampled_from(BLOCKS), max_size=5)),
    min_size=3,
    max_size=8,
)


@settings(max_examples=30, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(layer=LAYERS, newline=st.sampled_from(["\n", "\r\n"]), mark=st.sampled_from(["", "\ufeff"]))
def test_no_move_loses_a_sentence_and_a_second_run_changes_nothing(
    tmp_path_factory, layer, newline, mark
):
    parts = ["# Shop", *(part for heading, blocks in layer for part in (heading, *blocks))]
    text = "\n\n".join(p.format(n=n, prose=prose(f"thing {n}", 12)) for n, p in enumerate(parts))
    repo = Repo(tmp_path_factory.mktemp("moves"))
    repo.write({**FILES, "AGENTS.md": mark + text.replace("\n", newline)})

    def lines():
        written = "\n".join(path.read_text("utf-8-sig") for path in repo.root.rglob("*.md"))
        return set(re.sub(r"\]\(\S+?\)", "]", written).split("\n"))

    before = lines(), rules(repo), set(findings(repo))
    apply_all(repo)
    assert before[0] <= lines()
    assert before[1] == rules(repo)
    assert before[2] >= set(findings(repo))
    after = repo.read("AGENTS.md")
    assert after.startswith(mark) and after.count("\n") == after.count(newline)
    assert apply_all(repo).files == []
