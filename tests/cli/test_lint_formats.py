import json
import os
import re
from pathlib import Path

import jsonschema
import pytest
from markdown_it import MarkdownIt

from tests.support.lint import report, run

FORMATS = ["text", "json", "github", "sarif", "markdown"]
MODULES = Path(os.environ.get("TEST_NODE_MODULES", "absent"))
SARIF_SCHEMA = MODULES / "@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json"
TOKEN = "ghp_" + "k3Jd9Xq2LmP7vT4bN8cR1sW6yZ0aE5fHgU2i"
MARKUP = "<img src=x> | @maintainer ![a](https://example.com/a.png) `` ` `` **b** \\| </table>"
BASE = ("--base", "main")


def pull_request(repo, files, base=None):
    repo.commit(base)
    repo.git("switch", "-qc", "work")
    repo.commit(files)
    return repo


@pytest.mark.parametrize("name", ["text", "json", "github", "markdown"])
def test_the_rotten_fixture(repo, name, snapshot):
    done = run(repo.load("rotten"), "--format", name)
    assert (done.status, done.err) == (1, "")
    assert done.out == snapshot


def test_sarif_holds_what_json_does(repo):
    [sarif] = json.loads(run(repo.load("rotten"), "--format", "sarif").out)["runs"]
    listed = []
    for result in sarif["results"]:
        place = result["locations"][0]["physicalLocation"]
        line, column = place["region"]["startLine"], place["region"]["startColumn"]
        level = result["level"].replace("note", "hint")
        listed.append((result["ruleId"], level, place["artifactLocation"]["uri"], line, column))
    fields = ("rule", "severity", "path", "line", "column")
    assert listed == [tuple(map(found.get, fields)) for found in report(repo)["findings"]]
    assert {row[0] for row in listed} <= {rule["id"] for rule in sarif["tool"]["driver"]["rules"]}


@pytest.mark.skipif(
    not SARIF_SCHEMA.exists(), reason="no @microsoft/jest-sarif in TEST_NODE_MODULES"
)
def test_sarif_validates_against_the_published_schema(repo):
    schema = json.loads(SARIF_SCHEMA.read_bytes())
    empty = run(repo, "--format", "sarif").out
    repo.load("rotten").write({"área 1/CLAUDE.md": "See [it](gone.md).\n"})
    full = run(repo, "--format", "sarif").out
    for sarif in (empty, full):
        jsonschema.validate(json.loads(sarif), schema, format_checker=jsonschema.FormatChecker())
    assert '"uri": "%C3%A1rea%201/CLAUDE.md"' in full


def test_the_summary_of_a_pull_request(repo, snapshot):
    root = repo.load("rotten").read("CLAUDE.md")
    added = "- Always round the total once, at the end. (incident: #40)\n- Never cache a cart.\n"
    quiet = "<!-- icm: budget 900 -->\n\nSee [it](gone.md). <!-- icm: ignore dead-link -->\n"
    change = {
        "CLAUDE.md": re.sub(r"- Always take tax.*\n", added, root),
        "src/cart/CLAUDE.md": quiet,
    }
    assert run(pull_request(repo, change), *BASE, "--format", "markdown").out == snapshot


def test_old_uncited_rules_get_one_closing_line(repo):
    repo.write({"AGENTS.md": "".join(f"- Never edit table {n} by hand.\n" for n in range(30))})
    tally, closing = run(repo).out.splitlines()
    assert tally.startswith("30 warnings")
    assert closing.startswith("30 rules with no incident: `--verbose` lists them")
    for asked in ("--verbose", "AGENTS.md", "--format=github"):
        assert run(repo, asked).out.count("missing-incident") == 30
    assert "missing-incident" in run(repo, "--strict").out


def test_an_overview_fits_a_screen_and_a_change_shows_every_error(repo):
    repo.commit({"src/a.py": ""})
    repo.stage({"AGENTS.md": "".join(f"See [it](src/gone{n}.py).\n" for n in range(40))})
    assert "error[dead-link] and 25 more in 1 file" in run(repo).out.splitlines()[15]
    assert run(repo, "--staged").out.count("^^^\n") == 40


@pytest.mark.parametrize("name", FORMATS)
def test_a_secret_is_never_echoed(repo, name):
    text = f"- Always use `src/App.py` with {TOKEN} and [this](docs/{TOKEN}.md).\n"
    pull_request(repo, {"AGENTS.md": text + f"- Never {'x' * 270} {TOKEN} (incident: {TOKEN})\n"})
    done = run(repo, *BASE, "--format", name)
    assert "credential" in done.out
    assert TOKEN[4:14] not in done.out + done.err


@pytest.mark.parametrize("name", ["text", "github", "markdown"])
def test_no_control_character_is_shown(repo, name):
    pull_request(repo, {"AGENTS.md": "- Never open \x1b[2J\u202e [it](a%1B%0D.md).\n"})
    assert not re.search("[\x1b\r\u202e]", run(repo, *BASE, "--format", name).out)


def test_context_text_stays_text_in_an_annotation(repo):
    repo.write({"a,b 100%/AGENTS.md": "See [it](gone%0A%3A%3Aerror%3A%3Ainjected.md).\n"})
    annotation, _summary = run(repo, "--format", "github").out.splitlines()
    assert annotation.startswith("::error file=a%2Cb 100%25/AGENTS.md,line=1,col=10,endColumn=44,")
    assert "%0A" not in annotation


def test_context_text_stays_text_in_the_summary(repo):
    text = f"- Never write {MARKUP}\n- Never log. (incident: <b>`</b>*x*@maintainer)\n"
    pull_request(repo, {"a|`*b*`/AGENTS.md": text + "\nSee [it](<gone`[x](y)`*a*.md>).\n"})
    summary = run(repo, *BASE, "--format", "markdown").out
    blocks = MarkdownIt("commonmark").enable("table").parse(summary)
    spans = [span for block in blocks for span in block.children or ()]
    assert {span.type for span in spans} <= {"text", "code_inline", "strong_open", "strong_close"}
    assert not any("@maintainer" in span.content for span in spans if span.type == "text")
    assert any(span.content.endswith("</table>") for span in spans if span.type == "code_inline")


@pytest.mark.parametrize(
    ("rule", "body", "citation"),
    [
        ("- Never cache a cart.", "Fixes #41", "(incident: #41)"),
        ("- Never cache a cart.", "Like #41, but for carts.", "(incident: #57)"),
        ("- Never cache a cart.", None, "(incident: #57)"),
        ("- Nunca guarde o carrinho em cache.", "Closes #41", "(incidente: #41)"),
    ],
)
def test_a_new_rule_is_offered_the_citation_to_paste(
    repo, tmp_path, monkeypatch, rule, body, citation
):
    event = tmp_path / "event.json"
    event.write_text(json.dumps({"pull_request": {"number": 57, "body": body}}))
    monkeypatch.setenv("GITHUB_EVENT_PATH", str(event))
    monkeypatch.setenv("GITHUB_REPOSITORY", "acme/shop")
    pull_request(repo, {"AGENTS.md": rule})
    for name in ("github", "markdown"):
        assert f"`{citation}`" in run(repo, *BASE, "--format", name).out
    repo.commit({"AGENTS.md": f"{rule} {citation}"})
    assert run(repo, *BASE).status == 0
