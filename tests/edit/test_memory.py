import re
from concurrent.futures import ThreadPoolExecutor

import pytest
import yaml


def add(repo, title, hook="when it matters", body="The cause.\n"):
    return repo.icm("memory", "add", "--hook", hook, "--", title, stdin=body)


def test_a_fact_joins_the_existing_index_in_its_style(repo):
    before = repo.load("legado").read("memoria/MEMORY.md")
    hook = "o worker mata o job aos 60 s e a fila o repete, gerando o mesmo arquivo três vezes"
    done = add(repo, "Exportação repetida", hook, "No card #360.\n")
    assert done.stdout == "memoria/exportacao-repetida.md\n"
    assert repo.read(done.stdout.strip()) == "# Exportação repetida\n\nNo card #360.\n"
    assert repo.read("memoria/MEMORY.md").removeprefix(before) == (
        "- [Exportação repetida](exportacao-repetida.md) — o worker mata o job aos 60 s e a fila o "
        "repete,\n  gerando o mesmo arquivo três vezes\n"
    )
    assert repo.json("lint")["findings"] == []


@pytest.mark.parametrize(
    "title",
    [
        "../../etc/ação",
        "a] (b) [c",
        "[x](y.md)",
        "MEMORY",
        "con",
        "日本語",
        "a\\",
        "<!-- `",
        "x" * 400,
    ],
)
def test_any_title_is_safe(repo, title):
    path = add(repo, title).stdout.strip()
    assert re.fullmatch(r"memor(y|ia)/(?!memory\.|con\.)[a-z0-9-]{1,64}\.md", path)
    assert repo.json("lint")["findings"] == []
    [fact] = repo.json("memory", "search", "cause")["facts"]
    assert (fact["path"], fact["hook"]) == (path, "when it matters")


def test_adds_at_the_same_time_lose_nothing(repo):
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda n: add(repo, "Outage", body=f"Cause {n}.\n"), range(6)))
    facts = repo.json("memory", "search", "outage")["facts"]
    assert sorted(repo.read(fact["path"])[-3] for fact in facts) == list("012345")
    assert repo.read("memory/MEMORY.md").count("- [Outage]") == 6


def test_the_same_fact_twice_is_one(repo):
    assert add(repo, "Outage").stdout == add(repo, "Outage").stdout
    assert repo.read("memory/MEMORY.md").count("Outage") == 1


def test_a_credential_is_refused_unechoed(repo):
    token = "ghp_" + "aB3dE6" * 6
    done = add(repo, "Outage", body=f"The token was {token}.")
    assert (done.returncode, repo.git("status", "--porcelain")) == (2, "")
    assert token not in done.stderr


def test_a_full_index_keeps_the_fact_and_says_so(repo):
    repo.write({"memory/MEMORY.md": "".join(f"Note {n}.\n" for n in range(200))})
    done = add(repo, "Outage")
    assert "stops reading" in done.stderr
    assert repo.read("memory/outage.md").endswith("The cause.\n")


def test_nothing_is_written_through_a_link_that_leaves_the_repository(repo, tmp_path):
    (tmp_path / "elsewhere").mkdir()
    (repo.root / "memory").symlink_to(tmp_path / "elsewhere")
    assert add(repo, "Outage").returncode == 2
    assert list((tmp_path / "elsewhere").iterdir()) == []


@pytest.mark.parametrize(
    ("words", "first"),
    [
        ("RELATORIOS", "prazo-divergente"),
        ("boletos do banco", "boleto-em-dobro"),
        ("phpunit", "banco-local-apagado"),
        ("#355", "boleto-em-dobro"),
    ],
)
def test_search_ignores_accents_case_and_endings(repo, words, first):
    assert repo.load("legado").icm("memory", "search", words).stdout.startswith(f"memoria/{first}")


def test_a_search_that_finds_nothing_says_so(repo):
    done = repo.load("legado").icm("memory", "search", "kubernetes")
    assert (done.stdout, done.stderr) == ("", "No fact has these words (3 searched).\n")


def test_an_index_that_cannot_be_read_is_not_added_to(repo):
    repo.commit({"memory/MEMORY.md": "- [Ação](a.md) — x\n".encode("cp1252")})
    done = add(repo, "Outage")
    assert (done.returncode, repo.git("status", "--porcelain")) == (2, "")
    assert "not UTF-8" in done.stderr


def test_search_shows_a_title_as_it_was_typed(repo):
    repo.icm("memory", "add", "Queue [v2]", "--hook", "ask @ops", stdin="It stalls.")
    [fact] = repo.json("memory", "search", "queue")["facts"]
    assert (fact["title"], fact["hook"]) == ("Queue [v2]", "ask @ops")


LAYOUTS = [
    "| Fact | When |\n|--|--|\n| [Refund](refund.md) | paid out twice |\n",
    "| When | Fact |\n|--|--|\n| paid out twice | [Refund](refund.md) |\n",
    "- Money: [Refund](refund.md) — paid out twice\n",
    "1. `refund.md`: paid out twice\n",
    "-\u00a0[Refund](refund.md) — paid out twice\n",
]


@pytest.mark.parametrize("index", LAYOUTS)
def test_an_index_may_have_any_layout(repo, index):
    repo.write({"memory/MEMORY.md": index, "memory/refund.md": "A retry did it.\n"})
    [fact] = repo.json("memory", "search", "retry")["facts"]
    assert fact["hook"].endswith("paid out twice")
    add(repo, "Outage", "a | b")
    [fact] = repo.json("memory", "search", "outage")["facts"]
    assert fact["title"] == "Outage"
    assert repo.read("memory/MEMORY.md").splitlines()[-1][0] == index[0].replace("1", "2")
    assert not [f for f in repo.json("lint")["findings"] if f["rule"].startswith("memory")]


def test_a_fact_may_be_the_index_of_others(repo):
    repo.write(
        {
            "memory/MEMORY.md": "- [Money](money.md) — all on payments\n",
            "memory/money.md": "- [Refund](refund.md) — paid out twice\n",
            "memory/refund.md": "A retry did it.\n",
            "memory/lost.md": "Nothing lists this.\n",
        }
    )
    orphans = [f["path"] for f in repo.json("lint")["findings"] if f["rule"] == "memory-orphan"]
    assert orphans == ["memory/lost.md"]


def test_a_page_that_the_index_only_mentions_is_no_fact(repo):
    index = "Conventions are in [the guide](../docs/guide.md).\n"
    repo.write({"memory/MEMORY.md": index, "docs/guide.md": "A retry.\n"})
    assert repo.json("memory", "search", "retry")["facts"] == []


@pytest.mark.parametrize("body", ["Cause.\n", "---\ntype: project\n---\n\nCause.\n"])
def test_a_fact_is_tied_to_its_incident_and_files(repo, body):
    repo.write({"pay/a.py": "", "pay/b.py": ""})
    ties = ("--incident", "7", "--path", "a.py", "b.py")
    repo.icm("memory", "add", "Outage", "--hook", "when", *ties, stdin=body, cwd="pay")
    _, fields, rest = repo.read("memory/outage.md").split("---\n")
    assert yaml.safe_load(fields).items() >= {"incident": "#7"}.items()
    assert yaml.safe_load(fields)["paths"] == ["pay/a.py", "pay/b.py"]
    assert rest.endswith("Cause.\n")


@pytest.mark.parametrize(
    "index",
    [
        "| Fact | When |\n|--|--|\n| [Twice](INC-42.md) | a retry |\n",
        "- [x] [Twice](INC-42.md) a retry\n",
        "- [[INC-42|Twice]] — a retry\n",
        "## [Twice](INC-42.md): a retry\n",
    ],
)
def test_a_fact_named_after_its_ticket_is_found_in_any_layout(repo, index):
    repo.write({"memory/MEMORY.md": index, "memory/INC-42.md": "Charged again.\n"})
    [fact] = repo.json("memory", "search", "charged")["facts"]
    assert (fact["title"], fact["hook"]) == ("Twice", "a retry")


OLD, NEW = "- [Old](old.md) — once\n", "- [Outage](outage.md) — when it matters\n"


@pytest.mark.parametrize(
    ("index", "added"),
    [
        (f"- [Live](live.md) — now\n{{}}\n## Archive\n\n{OLD}", NEW),
        (f"# Memory\n\n{{}}## Archive\n\n{OLD}", f"{NEW}\n"),
        (f"<!-- BEGIN:facts -->\n{OLD}<!-- END:facts -->\n{{}}", f"\n{NEW}"),
    ],
)
def test_a_fact_is_not_listed_in_an_archive_or_a_generated_block(repo, index, added):
    repo.write({"memory/MEMORY.md": index.format(""), "memory/old.md": "", "memory/live.md": ""})
    add(repo, "Outage")
    assert repo.read("memory/MEMORY.md") == index.format(added)


def test_a_generated_index_takes_no_fact(repo):
    repo.commit({"memory/MEMORY.md": "<!-- This file is generated. Do not edit. -->\n# Memory\n"})
    assert "generated file" in add(repo, "Outage").stderr
    assert repo.git("status", "--porcelain") == ""
