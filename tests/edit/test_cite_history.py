import pytest

from icm.api import Workspace

START = "# Shop\n\n- Always sign a release.\n"
RULE = "- Never retry a declined payment.\n"
MENDED = {"pay.py": "retries = 0\n"}
REPORT = (
    "alpha bravo charlie delta echo foxtrot golf hotel india juliet kilo lima mike november "
    "oscar papa quebec romeo sierra tango uniform victor"
)


@pytest.fixture
def shop(repo):
    repo.commit({"AGENTS.md": START, "pay.py": "retries = 3\n"}, "Fix everything (#1)")
    return repo


def cited(repo):
    return [(old.line, old.incident) for old in Workspace(repo.root).cite_from_history().cited]


@pytest.mark.parametrize(
    ("message", "ref"),
    [
        ("fix(pay): give up at once (#12)\n\nCloses #7", "#7"),
        ("PAY-3 Corrige a cobrança em dobro", "PAY-3"),
        ("pay: stop retrying (#12)", "#12"),
        ("Give up at once\n\nFixes #9", "#9"),
    ],
)
def test_a_rule_that_a_fix_wrote_cites_it_even_after_a_move(shop, message, ref):
    shop.commit({**MENDED, "AGENTS.md": START + RULE}, message)
    shop.commit({"AGENTS.md": START, "pay/AGENTS.md": RULE}, "Tidy the rules (#30)")
    assert cited(shop) == [(1, ref)]
    assert shop.read("pay/AGENTS.md") == f"{RULE[:-1]} (incident: {ref})\n"
    assert (shop.read("AGENTS.md"), cited(shop)) == (START, [])


@pytest.mark.parametrize(
    ("message", "files"),
    [
        ("feat: retry less (#12)\n\nFixes #7", MENDED),
        ("Add a limit\n\nFixes #7", MENDED),
        ("Fix the rules (#12)", {"docs/pay.md": "Do not retry.\n"}),
        ("Fix checkout (#12)", {**MENDED, "a.py": "a", "b.py": "b"}),
        ("fix: address review feedback (#12)", MENDED),
        ("Update things (#12)", MENDED),
        ("Fix it (#12)", {**MENDED, "CLAUDE.md": "".join(f"- Never use {n}.\n" for n in range(9))}),
    ],
)
def test_features_documentation_and_bulk_are_never_cited(shop, message, files):
    shop.commit({**files, "AGENTS.md": START + RULE}, message)
    assert (cited(shop), shop.git("status", "--short")) == ([], "")


@pytest.mark.parametrize(("title", "expected"), [("Charge once", [(4, "#5")]), ("feat: pay", [])])
def test_a_merge_gives_the_number_unless_it_is_a_features(shop, title, expected):
    shop.git("switch", "-qc", "side")
    shop.commit({**MENDED, "AGENTS.md": START + RULE}, "Fix the double charge")
    shop.git("switch", "-q", "main")
    shop.git("merge", "--no-ff", "side", "-m", f"Merge pull request #5 from a/side\n\n{title}")
    assert cited(shop) == expected


def test_a_fix_that_only_rewords_or_is_later_reversed_is_not_the_reason(shop):
    shop.commit({**MENDED, "AGENTS.md": START + RULE}, "Fix the double charge (#2)")
    changed = START.replace("a release", "each new release") + RULE.replace("Never", "Always")
    shop.commit({"AGENTS.md": START + RULE.replace("Never", "Always")}, "Retry again (#3)")
    shop.commit({"pay.py": "signed = True\n", "AGENTS.md": changed}, "Fix signing (#4)")
    assert cited(shop) == []


def test_a_rule_slipped_into_an_unrelated_fix_is_left_with_a_note(shop):
    own = "- Always put `alpha` before `bravo` and `charlie`.\n"
    commit = shop.commit({"pay.py": REPORT, "AGENTS.md": START + RULE + own}, "Fix the report")
    done = shop.icm("cite", "--from-history")
    assert done.stdout == f"AGENTS.md:5  {commit[:10]}  Fix the report\n"
    assert f"AGENTS.md:4 came with {commit[:10]}, but seems unrelated" in done.stderr
    assert "Cited 1 rule from the history. Left uncited: " in done.stderr
