import pytest

from tests.support.repos import PROJECT

ISSUE = PROJECT / "fixtures" / "issues" / "legado-relatorio.json"


def test_the_text_and_its_explanation(repo, snapshot):
    repo.load("legado")
    assert repo.icm("bundle", "--issue-file", ISSUE).stdout == snapshot
    assert repo.icm("bundle", "--issue-file", ISSUE, "--explain").stdout == snapshot


def test_the_same_bytes_whatever_the_hash_seed_locale_or_cache(repo):
    repo.load("legado")
    issue = "# Relatório de entregas com prazo errado\n\nO boleto também atrasa."
    runs = [
        repo.json("bundle", "--issue-file", "-", *flags, stdin=issue, env=env)
        for flags, env in [
            ((), {"PYTHONHASHSEED": "1"}),
            ((), {"PYTHONHASHSEED": "2", "LC_ALL": "C", "PYTHONUTF8": "0"}),
            (("--no-cache",), {"PYTHONHASHSEED": "3"}),
        ]
    ]
    assert runs[0] == runs[1] == runs[2]
    assert "memoria/prazo-divergente.md" in [item["path"] for item in runs[0]["items"]]


def test_json_holds_the_text_and_each_step_s_budget(shop):
    result = shop.json("bundle", "--path", "web")
    assert result["text"] == shop.icm("bundle", "--path", "web").stdout
    assert (
        set(result["items"][0]) == set(result["omitted"][0]) == {"kind", "path", "tokens", "reason"}
    )
    assert result["budget"] == 16_000
    assert shop.json("bundle", "--path", "web", "--for", "triage")["budget"] == 12_000


def test_paths_are_taken_as_people_type_them(shop):
    both = ["api/invoices.py", "web"]
    assert shop.json("bundle", "--path", "api/invoices.py", "web/")["scope"] == both
    assert shop.json("bundle", "--path", "invoices.py", "--path", "web", cwd="api")["scope"] == both
    assert shop.json("bundle", "--path", "**/*.tsx")["scope"] == ["web/sidebar.tsx"]


@pytest.mark.parametrize(
    "words", [["the sidebar freezes"], ["the", "sidebar", "freezes"], ["sidebar"]]
)
def test_a_task_may_be_plain_words(shop, words):
    result = shop.json("bundle", *words)
    assert result["scope"] == ["web/sidebar.tsx"]
    assert " ".join(words) in result["text"]


def test_plain_words_go_with_paths(shop):
    result = shop.json("bundle", "--path", "api", "web", "the chat freezes")
    assert result["scope"] == ["api", "web"]
    assert "the chat freezes" in result["text"]


def test_a_path_that_is_not_there_warns(shop):
    done = shop.icm("bundle", "--path", "web/new.tsx")
    assert "colour tokens" in done.stdout
    assert "web/new.tsx is not in the repository" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((), "no task was given"),
        (("1", "2"), "several issues"),
        (("issue.md",), "pass it with --issue-file"),
        (("the chat freezes", "--issue-file", "-"), "give one of them"),
        (("--path", "../elsewhere"), "outside the repository"),
        (("--path", "web", "--budget", "5"), "over the budget of 5"),
        (("--path", "web", "--agent", "nobody"), "unknown agent"),
        (("--issue-file", "missing.json"), "missing.json"),
    ],
)
def test_bad_input_is_one_message(shop, arguments, cause):
    done = shop.icm("bundle", *arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr
    assert "Traceback" not in done.stderr
