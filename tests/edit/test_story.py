"""From an incident to a rule, and from that rule to the next card's plan."""

import re

from tests.support.github import GitHubStandIn

VIEW = "database/sql/vw_relatorio_entregas.sql"
REPORT = [
    VIEW,
    "dw/procedures/sp_carga_entregas.sql",
    "dw/procedures/sp_carga_entregas_parceiros.sql",
    "rotinas/fechamento_noturno.sql",
]
RULE = "Ao mudar um campo do relatório de entregas, altere os quatro arquivos."
FACT = "No card #400, a view descontava o pedágio do valor do frete e a carga do DW não.\n"


def commit(repo, message):
    """Through the hooks. git shows their output on stderr."""
    return repo.stage().run("git", "commit", "-m", message)


def change(repo, paths, old, new):
    repo.write({path: repo.read(path).replace(old, new) for path in paths})


def plan(paths):
    return "## Arquivos afetados\n\n" + "".join(f"- `{path}`: soma o seguro\n" for path in paths)


def test_an_incident_becomes_context_for_the_next_card(repo, tmp_path, monkeypatch):
    monkeypatch.setenv("PRE_COMMIT_HOME", str(tmp_path / "pre-commit"))
    # The team has not learned yet that the report lives in four files.
    rules = repo.load("legado").read("AGENTS.md")
    repo.commit({"AGENTS.md": re.sub(r"(?s)- Ao mudar.*?together -->\n", "", rules)})
    assert "pre-commit install" in repo.icm("init").stderr
    assert commit(repo, "Adota o icm").returncode == 0

    # The incident: only the view changes, and nothing objects.
    change(repo, [VIEW], "+ pedagio", "- pedagio")
    done = commit(repo, "Desconta o pedágio")
    assert done.returncode == 0
    assert "coupled-change" not in done.stderr

    # The fix carries its rule and its history.
    repo.git("switch", "-c", "conserto")
    change(repo, REPORT, "valor_base + ", "valor_base - ")
    repo.icm("rule", "add", RULE, "--incident", "400", "--together", "--path", *REPORT)
    hook = "o valor do frete muda no relatório de entregas após a carga"
    repo.icm("memory", "add", "Valor do frete divergente", "--hook", hook, stdin=FACT)
    assert commit(repo, "Corrige o valor do frete (#401)").returncode == 0
    repo.git("switch", "main")
    repo.git("merge", "conserto")
    assert repo.json("lint")["findings"] == []
    line = repo.read("AGENTS.md").partition(RULE)[0].count("\n") + 1
    reason = repo.json("why", f"AGENTS.md:{line}")
    assert (reason["incidents"], reason["origin"]["issue"]) == (["#400"], "#401")

    # The same slip is now pointed out, and a rename that forgets the rule is stopped.
    change(repo, [VIEW], "- pedagio", "+ pedagio")
    assert "coupled-change" in commit(repo, "Volta o pedágio").stderr
    done = commit(repo.move(REPORT[3], "rotinas/fechamento.sql"), "Renomeia a rotina")
    assert done.returncode == 1
    assert "dead-path" in done.stderr
    repo.git("reset", "--hard")

    with GitHubStandIn() as hub:
        body = "O valor do frete no relatório de entregas deixa o seguro de fora."
        hub.add_issue("Somar o seguro ao valor do frete no relatório", body=body, number=42)
        person = hub.env("person-token")
        bundle = repo.json("bundle", "42", env=person)
        assert set(REPORT) <= set(bundle["scope"])
        assert FACT in bundle["text"]
        assert "nosso número" not in bundle["text"]

        post = ("plan", "post", "42", "--file", "-")
        assert repo.icm(*post, stdin=plan([VIEW]), env=person).returncode == 1
        assert repo.icm(*post, stdin=plan(REPORT), env=person).returncode == 0
        assert plan(REPORT).strip() in repo.json("bundle", "42", env=person)["text"]
    assert repo.git("status", "--porcelain") == ""
