"""`icm rule audit`, and the trial with which `icm rule add` ends."""

import random
from datetime import date

import pytest

from icm.api import Workspace
from icm.errors import IcmError
from icm.rules.refusals import count_refusals
from tests.support.github import GitHubStandIn
from tests.support.repos import Repo

BAN = "forbid `retry(` in `pay`"
START = {"pay/a.py": "a = 1\n", "pay/b.py": "b = 1\n", "db/view.sql": "1\n", "db/load.py": "1\n"}


def rules(*directives, incident="#212"):
    return {
        "AGENTS.md": "".join(
            f"- Never break rule {number}. (incident: {incident}) <!-- icm: {directive} -->\n"
            for number, directive in enumerate(directives, 1)
        )
    }


def trial(repo, **options):
    (found,) = Workspace(repo.root).audit_rules(**options).rules
    return found


@pytest.fixture
def shop(repo):
    repo.commit(START)
    return repo


def test_a_ban_is_tried_on_commits_before_and_after_it_was_written(shop):
    shop.commit({"pay/a.py": "retry(card)\n"}, "Retry cards")
    written = shop.commit({"pay/a.py": "charge(card)\n"} | rules(BAN), "Stop it (#212)")
    shop.commit({"db/load.py": "retry(query)\n"}, "Retry queries")
    assert trial(shop).status == "kept"
    shop.commit({"pay/b.py": "b = 1\nretry(refund)\n"}, "Retry refunds")
    found = trial(shop)
    assert (found.status, found.touched, found.written.id) == ("broken", 3, written)
    assert [(stop.title, stop.paths, stop.since_written) for stop in found.stopped] == [
        ("Retry refunds", ["pay/b.py"], True),
        ("Retry cards", ["pay/a.py"], False),
    ]
    assert [(line.path, line.line) for line in found.matches] == [("pay/b.py", 2)]
    assert found.catches_incident is True
    assert len(trial(shop, commits=2).stopped) == 1


@pytest.mark.parametrize("place", ["`src/cobrança nova`", "`src/cobrança nova/*.py`"])
def test_a_ban_is_followed_through_the_renames_of_its_folder(shop, place):
    shop.commit({"pay/a.py": "retry(card)\n", "pay/b.py": "retry(refund)\n"}, "Retry")
    shop.commit({"pay/a.py": "charge(card)\n"}, "Stop it (#212)")
    shop.move("pay", "billing").commit()
    shop.move("billing", "src/cobrança nova").commit(rules(f"forbid `retry(` in {place}"))
    found = trial(shop)
    assert [stop.title for stop in found.stopped] == ["Retry"]
    assert (found.touched, found.catches_incident) == (4, True)


def test_a_coupling_is_followed_through_a_rename(shop):
    shop.commit({"db/view.sql": "select 2\n"}, "Half")
    shop.commit({"db/load.py": "load(2)\n"}, "Load it (#212)")
    shop.commit({"db/view.sql": "select 3\n", "db/load.py": "load(3)\n"})
    shop.move("db/view.sql", "db/sales.sql").commit(rules("when `db/sales.sql` also `db/load.py`"))
    found = trial(shop)
    assert [stop.title for stop in found.stopped] == ["Half"] and found.catches_incident


def test_a_file_that_leaves_a_living_folder_is_no_rename_of_that_folder(shop):
    shop.commit({"pay/a.py": "retry(card)\n"}, "Retry")
    shop.move("pay/a.py", "cards/a.py").commit(rules("forbid `retry(` in `cards`"), "Split")
    assert [stop.title for stop in trial(shop).stopped] == ["Split"]


def test_a_former_name_that_is_in_use_again_is_not_governed(shop):
    shop.move("pay", "cards").commit(rules("forbid `retry(` in `cards`"))
    shop.commit({"pay/new.py": "retry(card)\n"}, "Another pay")
    assert "Another pay" not in [stop.title for stop in trial(shop).stopped]


def test_the_command_that_it_offers_can_be_pasted(shop):
    shop.commit({"my pay/a.py": "retry(card)\n"})
    flags = ("--incident", "1", "--path", "my pay", "--forbid", "retry(")
    assert "audit 'my pay/AGENTS.md:3'" in shop.icm("rule", "add", "Never retry.", *flags).stdout


def test_a_waiver_on_a_merged_branch_counts_and_the_rules_own_merge_breaks_nothing(shop):
    for branch, files, message in (
        ("rule", rules(BAN) | {"pay/b.py": "retry(old)\n"}, "Add the rule"),
        ("work", {"pay/a.py": "retry(card)\n"}, "Retry\n\nAllowed: pay/a.py it has a key"),
    ):
        shop.git("switch", "-qc", branch)
        shop.commit(files, message)
        shop.git("switch", "-q", "main")
        shop.git("merge", "-q", "--no-ff", "-m", f"Merge {branch}", branch)
    found = trial(shop)
    assert [(stop.since_written, stop.waived) for stop in found.stopped] == [
        (True, True),
        (False, False),
    ]
    assert found.status == "kept"


@pytest.mark.parametrize(
    ("stops", "others", "status"), [(4, 12, "noisy"), (4, 13, "kept"), (3, 0, "kept")]
)
def test_noisy_is_a_quarter_and_at_least_four(shop, stops, others, status):
    for number in range(stops + others):
        shop.commit({f"pay/{number}.py": "retry(x)\n" if number < stops else "x\n"})
    assert trial(shop.write(rules(BAN))).status == status


@pytest.mark.parametrize(
    ("path", "directive", "status"),
    [
        ("pay", "until 2020-01-01", "expired"),
        ("db", "until 2020-01-01", "expired"),
        ("pay", f"until {date.today()}", "prose"),
        ("pay", "until #9", "prose"),
        ("pay", "forbid-command `git push --force`", "hook-only"),
        ("pay", "forbid-edit `a.py`", "hook-only"),
        ("db", "until 9999-01-01", "idle"),
        ("db", "forbid `x`", "idle"),
    ],
)
def test_statuses_in_their_order(shop, path, directive, status):
    shop.commit({"pay/a.py": "a = 2\n"})
    shop.commit({f"{path}/AGENTS.md": rules(directive)["AGENTS.md"]})
    assert trial(shop).status == status


def test_a_rule_that_is_loaded_on_request_is_not_idle_while_work_goes_on(shop):
    rule = "---\ndescription: Money\n---\n\n- Never use floats.\n"
    shop.commit({"pay/a.py": "a = 2\n", ".cursor/rules/money.mdc": rule})
    assert trial(shop).status == "prose"


def test_online_a_closed_issue_ends_its_rule(shop, monkeypatch):
    shop.commit({"pay/a.py": "a = 2\n"} | rules("until #1", "until 2", "until #3"))
    with GitHubStandIn() as hub:
        for name, value in hub.env().items():
            monkeypatch.setenv(name, value)
        hub.add_issue("Mend the front end", number=1)
        hub.add_issue("Mend the back end", number=2)
        hub.issues[2]["state"] = "closed"
        audit = Workspace(shop.root).audit_rules(online=True)
    assert [rule.status for rule in audit.rules] == ["prose", "expired", "prose"]
    assert [note.partition(":")[0] for note in audit.notes] == ["#3 could not be read"]


def test_until_is_written_checked_and_leaves_the_rule_acting(shop):
    add = "rule", "add", "Never retry.", "--incident", "3", "--forbid", "retry(", "--until"
    assert shop.icm(*add, "2026-02-30").returncode == 2
    assert "has expired" in shop.icm(*add, "2020-1-2").stdout
    assert "<!-- icm: until 2020-01-02 -->" in shop.read("AGENTS.md")
    assert Workspace(shop.root).lint().findings == []
    shop.commit()
    found = Workspace(shop.stage({"pay/a.py": "retry(x)\n"}).root).lint(staged=True).findings
    assert [finding.rule for finding in found] == ["forbidden-change"]
    found = Workspace(shop.write(rules("until spring")).root).lint().findings
    assert [finding.rule for finding in found] == ["bad-directive"]


@pytest.mark.parametrize(
    ("incident", "message", "caught"),
    [
        ("#212", "Stop the double charge\n\nFixes #212", True),
        ("#21", "Stop the double charge (#212)", None),
        ("#212", "Bump a library\n\nIts notes mention #212", None),
        ("PAY-7", "PAY-7 Stop the double charge", True),
        ("https://github.com/acme/shop/issues/212", "Stop the double charge (#212)", True),
        ("HEAD", "Stop the double charge", True),
        ("#5", "Stop the double charge", False),
    ],
)
def test_the_fix_is_found_by_what_the_rule_cites(shop, incident, message, caught):
    shop.commit({"pay/a.py": "retry(card)\n"}, "Retry cards (#5)")
    fix = shop.commit({"pay/a.py": "charge(card)\n"}, message)
    shop.commit(rules(BAN, incident=incident.replace("HEAD", fix[:12])), "Add a rule for #21")
    assert trial(shop, commits=1).catches_incident is caught


@pytest.mark.parametrize(("partner", "caught"), [({}, True), ({"db/load.py": "2\n"}, False)])
def test_a_coupling_catches_a_fix_that_supplies_a_partner_which_was_left_out(shop, partner, caught):
    shop.commit({"db/view.sql": "2\n"} | partner, "Add a column")
    shop.commit({"db/load.py": "3\n"}, "Load it (#212)")
    found = trial(shop.write(rules("when `db/view.sql` also `db/load.py`")))
    assert found.catches_incident is caught
    assert [stop.missing for stop in found.stopped] == [["db/load.py"]] * caught


def test_refusals_are_counted_for_the_clone_and_follow_a_rule_that_moves(shop, tmp_path):
    shop.commit(rules(BAN))
    shop.git("worktree", "add", "-q", str(tmp_path / "other"))
    for root in (shop.root, tmp_path / "other"):
        count_refusals(str(root), ["Never break rule 1.", "Never break rule 1."])
    assert trial(shop.move("AGENTS.md", "pay/AGENTS.md")).refusals == 2


def test_adding_a_rule_says_what_is_live_noisy_and_inside_longer_names(shop):
    for number in range(4):
        shop.commit({f"pay/{number}.py": f"x = retrieval({number})\n"})
    said = shop.icm("rule", "add", "Never evaluate.", "--incident", "7", "--forbid", "eval(").stdout
    for words in ("4 lines break it", "pay/0.py:1", "4 of the 4", "noisy", "names: `retrieval(`"):
        assert words in said


def test_the_overview_fits_a_screen_and_one_rule_shows_every_stop(shop):
    shop.commit(rules(BAN, "until 2020-01-01", *(f"forbid `x{n}` in `db`" for n in range(40))))
    for number in range(3):
        shop.commit({f"pay/{number}.py": f"auto_retry({number})\n"}, f"Retry {number}")
    lines = shop.icm("rule", "audit").stdout.splitlines()
    assert len(lines) < 30 and max(map(len, lines)) <= 100
    assert lines[0] == "42 rules, tried on 5 commits: 1 broken, 1 expired, 40 idle."
    assert lines[2].startswith("broken    AGENTS.md:1") and "What to do" in lines
    assert shop.icm("rule", "audit", ".").stdout.count("\nidle ") == 40
    detail = shop.icm("rule", "audit", "../AGENTS.md:1", cwd="pay").stdout
    assert all(f"Retry {n}\n      pay/{n}.py:1  auto_retry({n})" in detail for n in range(3))
    assert "`auto_retry(` (3)" in detail and "pay/ (3)" in detail


@pytest.mark.parametrize("options", ["", "AGENTS.md:1", "--format json"])
def test_a_credential_that_a_pattern_matches_is_masked(shop, options):
    value = "Md4up7Zzq9aB3dE6"
    shop.commit({"pay/a.py": f'DB_PASS = "{value}"\n'}, f"Log in with DB_PASS={value}")
    shop.commit(rules(r"forbid-pattern `Md4\w+` in `pay`"))
    said = shop.icm("rule", "audit", *options.split()).stdout
    assert "AGENTS.md" in said and value not in said


def test_a_credential_is_masked_where_the_excerpt_cuts_it(shop):
    token = "ghp_" + "Zq9aB3dE6Md4up7Z" * 2 + "x1Y2"
    line = f'call("{token}", {"a, " * 17}retry(x), {"b, " * 18}"{token}")\n'
    shop.commit(rules(BAN) | {"pay/a.py": line})
    said = shop.icm("rule", "audit", "--format", "json").stdout
    assert "retry(x)" in said and "Zq9aB3" not in said and "x1Y2" not in said


def test_a_place_with_no_rule_is_an_error(shop):
    workspace = Workspace(shop.write(rules(BAN)).root)
    for place in ("AGENTS.md:9", "pay/a.py", "missing.md"):
        with pytest.raises(IcmError):
            workspace.audit_rules(place)


def test_a_history_that_is_cut_short_or_missing_is_said(shop, tmp_path):
    shop.commit(rules(BAN) | {"pay/a.py": "retry(x)\n"})
    shop.git("clone", "-q", "--depth=1", shop.root.as_uri(), str(tmp_path / "shallow"))
    audit = Workspace(tmp_path / "shallow").audit_rules()
    assert audit.rules[0].stopped == [] and "shallow" in audit.notes[0]
    plain = Repo(tmp_path / "plain").write(rules(BAN) | {"pay/a.py": "retry(x)\n"})
    audit = Workspace(plain.root).audit_rules()
    assert len(audit.rules[0].matches) == 1 and "no git history" in audit.notes[0]


def test_what_a_partial_clone_lacks_is_unknown(shop, tmp_path):
    shop.commit({"pay/a.py": "retry(card)\n"})
    shop.commit({"pay/a.py": "charge(card)\n"} | rules(BAN), "Stop it (#212)")
    shop.git("config", "uploadpack.allowFilter", "true")
    shop.git("clone", "-q", "--filter=blob:none", shop.root.as_uri(), str(tmp_path / "partial"))
    audit = Workspace(tmp_path / "partial").audit_rules()
    assert audit.rules[0].catches_incident is None and "partial clone" in audit.notes[0]


FILES = [
    f"{folder}/{name}" for folder in ("api", "loc", "web") for name in ("a.py", "b.py", "c.js")
]
TEXTS = ["retry(a)", "x = retry(b)", "sleep(1)", "sleep(22)", "plain", "more"]
DIRECTIVES = [
    "forbid `retry(` in `api`",
    "forbid `retry(` in `*.py` except `loc`",
    r"forbid-pattern `sleep\(\d\d` in `api` `web`",
    "forbid-path `loc/d.py` `web/*.js`",
    "together `api/a.py` `web/c.js`",
    "together `loc/*.py`",
    "together `api` `web`",
    "when `api` also `web/a.py` except `api/b.py`",
    "when `web/c.js` also `loc/*.py`",
    "when added `loc/*.py` also `api/c.js`",
]


def random_history(chance, length):
    """The files after each commit. They are edited, added, removed and renamed."""
    files = {path: f"{path}\n" for path in FILES}
    for _ in range(length):
        yield dict(files)
        for path in chance.sample([*FILES, "loc/d.py", "api/CLAUDE.md"], chance.randint(1, 3)):
            action = chance.random()
            if action < 0.15:
                files.pop(path, None)
            elif action < 0.35 and path not in files:
                files[path] = files.pop(chance.choice(sorted(files)))
            else:
                files[path] = "\n".join(chance.choices(TEXTS, k=chance.randint(1, 3))) + "\n"
    yield files
    yield {path: f"{path}\n" for path in FILES} | files  # so that each directive is valid today


@pytest.mark.parametrize("seed", range(len(DIRECTIVES)))
def test_the_audit_stops_exactly_the_commits_that_lint_would_have(tmp_path, seed):
    """One history is written twice: with the rule from its start, and without it."""
    without, with_rule = (Repo.create(tmp_path / name) for name in ("without", "with"))
    directive = DIRECTIVES[seed % len(DIRECTIVES)]
    earlier, expected = {}, []
    for files in random_history(random.Random(seed), 16):
        change = dict.fromkeys(earlier) | files
        commit = without.commit(change)
        with_rule.commit(change | rules(directive))
        found = Workspace(with_rule.root).lint(base="HEAD^").findings if earlier else []
        if any(finding.rule in ("coupled-change", "forbidden-change") for finding in found):
            expected.insert(0, commit)
        earlier = files
    others = [other for other in DIRECTIVES if other != directive]
    audit = Workspace(without.write(rules(directive, *others)).root).audit_rules("AGENTS.md")
    assert [stop.id for stop in audit.rules[0].stopped] == expected
    assert any(rule.stopped for rule in audit.rules)


def test_a_glob_of_folders_governs_what_is_in_them(shop):
    shop.commit(rules("forbid `retry(` in `{pay,db}`"))
    shop.commit({"pay/a.py": "retry(x)\n"})
    assert (trial(shop).status, trial(shop).touched) == ("broken", 1)


def test_a_rule_on_a_folder_of_rule_files_is_not_idle_while_they_change(shop):
    shop.commit({"CLAUDE.md": "- Never put secrets in `.claude/rules/`. (incident: #1)\n"})
    shop.commit({".claude/rules/a.md": "Notes.\n"})
    assert (trial(shop).governs, trial(shop).touched) == ([".claude/rules"], 1)


def test_a_long_history_is_judged_alike_on_several_cores(shop, monkeypatch):
    shop.commit(rules(BAN, "when `db/*.sql` also `db/load.py`"))
    for number in range(1, 5):
        shop.commit({"pay/a.py": "retry(card)\n" * number, f"db/v{number}.sql": "1\n"})
    alone = Workspace(shop.root).audit_rules()
    monkeypatch.setattr("icm.rules.audit.past._COMMITS_FOR_ONE_CORE", 0)
    monkeypatch.setattr("icm.rules.audit.past.usable_cores", lambda: 3)
    assert Workspace(shop.root).audit_rules() == alone
    assert [len(found.stopped) for found in alone.rules] == [4, 4]
