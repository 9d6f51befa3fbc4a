"""A patch is checked, repaired once, and published with an account of all that."""

import sys

import pytest

from tests.support.github import Reply
from tests.support.workflow import CANCEL, READY, RESOLVE, WIDER

TOKEN = "ghp_" + "Zq8RkW3nVt5YpL7mXc2HbJ9dFg4SaE6uTo1K"
COUPLED = (
    "# Shop\n\n- Change `src/cart.py` and `src/order.py` together. (incident: #3) "
    "<!-- icm: together -->\n- Keep `tests/` quick. (incident: #4)\n"
)
EDIT = "Path('src/cart.py').write_text('total = 1\\n')\n"
BROKEN = "Path('src/cart.py').write_text('def total(:\\n')\n"
COMPILE = f"check-command = {[sys.executable, '-m', 'py_compile', 'src/cart.py']!r}"


@pytest.fixture
def start(ready, remote, coder):
    def start(code, settings=""):
        coder(code, settings)
        return ready.comment(RESOLVE).handle()

    return start


def opened(flow):
    return flow.hub.pulls[max(flow.hub.pulls)]


def test_without_a_check_command_work_repairs_what_icm_finds(ready, remote, start):
    ready.repo.commit({"AGENTS.md": COUPLED, "src/order.py": ""})
    mend = "if 'icm-repair' in told and 'src/order.py' in told.split('icm-repair')[1]:\n"
    run = start(
        f"{EDIT}{mend}    Path('src/order.py').write_text('a = 1\\n')\nprint('I rounded it.')"
    )
    pull = opened(run.through("work", "publish").workflow)
    changed = remote.git("diff", "--name-only", "main", pull["head"]["ref"])
    assert changed.split() == ["src/cart.py", "src/order.py"] and not pull["draft"]
    for part in ("> I rounded it.", "`maintainer` approved", "one round", "no `check-command`"):
        assert part in pull["body"]
    assert "together. (`#3`; `AGENTS.md:3`)" in pull["body"] and "quick" not in pull["body"]


def test_a_patch_that_still_fails_is_a_draft_that_says_what(ready, start, tmp_path):
    ready.repo.commit({"AGENTS.md": COUPLED, "src/order.py": ""})
    run = start(f"{BROKEN}open({str(tmp_path / 'rounds')!r}, 'a').write('x')", COMPILE)
    run.through("work", "check", "work", "check", "work", "publish")
    pull = opened(ready)
    assert pull["draft"] and (tmp_path / "rounds").read_text() == "xx"
    assert "SyntaxError" in pull["body"] and "src/order.py" in pull["body"]
    assert "passes" not in pull["body"] and ready.states == []


def test_a_plan_without_drafts_still_gets_the_pull_request(ready, start):
    run = start(BROKEN, COMPILE).through("work", "check")
    ready.hub.fail(Reply(422, {}), when=lambda request: (request.body or {}).get("draft"))
    assert "Not done" in opened(run.through("publish").workflow)["body"]


@pytest.mark.parametrize("jobs", [("work",), ("work", "check")])
def test_a_check_that_did_not_run_on_this_patch_is_not_claimed(ready, start, jobs):
    run = start(EDIT, COMPILE).through(*jobs)
    run.patch.write_text(run.patch.read_text().replace("total = 1", "total = ("))
    pull = opened(run.through("publish").workflow)
    assert pull["draft"] and "was not run" in pull["body"]


def test_a_check_program_that_is_missing_costs_no_repair(ready, start):
    run = start(EDIT, 'check-command = ["no-such-program"]').through("work", "check")
    assert "repair" not in run.outputs.read_text()


def test_the_check_sees_no_credential_and_its_output_stays_text(ready, start):
    noisy = (
        f"import os; print(sorted(os.environ)[-99:], '``` @ana {TOKEN[:9]}' '{TOKEN[9:]}'); exit(1)"
    )
    ready.repo.commit({"noisy.py": noisy.replace("sorted(os.environ)[-99:]", "os.getenv('A_KEY')")})
    run = start(EDIT, f"check-command = {[sys.executable, 'noisy.py']!r}").through("work")
    assert run.in_a_clone("check", env={"A_KEY": "visible"}).returncode == 0
    body = opened(run.through("publish").workflow)["body"]
    assert "None" in body and body.count("```") == 2
    assert not any(live in body for live in ("visible", "@ana", TOKEN))


def test_a_patch_that_the_guard_refuses_is_neither_run_nor_repaired(start, tmp_path):
    touch = [sys.executable, "-c", f"open({str(tmp_path / 'ran')!r}, 'w')"]
    run = start("Path('.mcp.json').write_text('{}')", f"check-command = {touch!r}")
    run.through("work", "check")
    assert not (tmp_path / "ran").exists() and "repair" not in run.outputs.read_text()


@pytest.mark.parametrize("kind", ["path", "edit"])
def test_a_patch_that_writes_a_forbidden_path_is_refused(ready, remote, start, kind):
    ready.repo.commit({"AGENTS.md": f"- Leave it. (#3) <!-- icm: forbid-{kind} *.lock -->\n"})
    run = start(f"{EDIT}Path('made.lock').write_text('by hand')").through("work")
    assert run.in_a_clone("publish").returncode == 1 and not ready.hub.pulls
    assert any("made.lock" in text and "AGENTS.md:1" in text for text in ready.texts)


def test_fix_command_may_write_what_the_agent_may_not(ready, remote, start):
    ready.repo.commit({"AGENTS.md": "- Leave it. (#3) <!-- icm: forbid-edit *.lock -->\n"})
    fix = [sys.executable, "-c", 'open("made.lock", "a").write("generated")']
    run = start(f"{EDIT}Path('made.lock').write_text('by hand')", f"fix-command = {fix!r}")
    run.through("work", "check", "publish")
    assert remote.git("show", f"{opened(ready)['head']['ref']}:made.lock") == "generated"


def test_the_repair_round_runs_nothing_that_the_first_one_wrote(ready, start):
    ready.repo.commit({"AGENTS.md": COUPLED, "src/order.py": ""})
    run = start(
        f"{EDIT}if 'icm-repair' in told: print('left over:', Path('build/.env').exists()); exit()\n"
        "Path('coder.py').write_text('print(\"mine\")'); os.mkdir('build')\n"
        "Path('build/.env').touch()"
    )
    assert "> left over: False" in opened(run.through("work", "publish").workflow)["body"]


def test_a_bundle_that_was_replaced_is_not_worked_on(start):
    run = start(EDIT, COMPILE)
    digest = run.outputs.read_text().partition("digest=")[2].strip()
    run.bundle.write_text("Something else.")
    assert "not the one" in run.in_a_clone("work", env={"ICM_TASK_DIGEST": digest}).stderr


def test_the_agents_words_stay_text_and_its_reason_for_no_change_is_posted(ready, start):
    words = f"Closes #7 @ana <!-- x --> [a](https://a.example) {TOKEN[:9]}' '{TOKEN[9:]}"
    run = start(f"print('It is already rounded.\\n{words}')").through("work")
    assert run.in_a_clone("publish").returncode == 1
    said = ready.texts[-2]
    assert "> It is already rounded." in said and "`#7`" in said
    assert not any(live in said for live in ("@ana", "<!--", "](", TOKEN))
    assert "already rounded" in ready.comment(RESOLVE).handle().bundle.read_text()


def test_files_are_deleted_and_renamed_without_a_shell(ready, remote, start, tmp_path):
    (tmp_path / "outside").write_text("")
    ready.repo.commit({"AGENTS.md": "# Shop\n"})
    moves = (
        "rename src/cart.py -> lib/meu carrinho.py\r\ndelete tests/test_cart.py\n"
        f"delete .git/config\ndelete {tmp_path}/outside\nrename AGENTS.md -> ../out\n"
        "delete src/..\n"
    )
    run = start(f"Path('icm-moves.txt').write_text({moves!r})").through("work", "publish")
    pull = opened(run.workflow)
    changes = remote.git("diff", "--name-status", "main", pull["head"]["ref"])
    assert "R100\tsrc/cart.py\tlib/meu carrinho.py" in changes and "D\ttests/" in changes
    assert "icm-moves" not in changes and pull["body"].count("could not do this") == 4
    assert (tmp_path / "outside").exists()


def test_the_title_is_kept_as_typed(flow, remote, coder):
    coder(EDIT)
    title = "Round <total> for @shop/cart & #3, `as_is`"
    flow.open(title, READY[1]).handle()
    flow.comment(RESOLVE).handle().through("work", "publish")
    assert opened(flow)["title"] == title


@pytest.mark.parametrize(
    ("happens", "states", "says"),
    [
        (lambda flow, run: flow.hub.comments[1].pop(-2), ["ready"], "was deleted"),
        (lambda flow, run: flow.comment(CANCEL), ["ready"], "cancelled"),
        (lambda flow, run: flow.comment(CANCEL).handle(), ["ready"], "cancelled"),
        (lambda f, run: f.hub.runs.update({run.id: "queued:cancelled"}), ["ready"], "cancelled"),
        (lambda flow, run: flow.comment(WIDER, "reporter").handle(), ["blocked"], "label turned"),
        (lambda flow, run: flow.label_by_hand("running", "blocked"), ["blocked"], "label turned"),
    ],
)
def test_what_happens_while_the_agent_works_can_stop_its_patch(
    ready, remote, start, happens, states, says
):
    run = start(EDIT).through("work")
    happens(ready, run)
    assert run.job("publish").returncode == 1
    assert remote.git("branch") == "* main" and ready.states == states
    assert says in "".join(ready.texts[-2:])


def test_a_refused_push_is_reported(ready, remote, start):
    run = start(EDIT).through("work")
    remote.write({"hooks/pre-receive": "#!/bin/sh\necho 'Commits must be signed.'\nexit 1\n"})
    (remote.root / "hooks/pre-receive").chmod(0o755)
    assert run.job("publish").returncode == 1
    assert "must be signed" in ready.texts[-2] and ready.states == ["ready"]


def test_a_second_attempt_is_told_of_the_first_and_why_it_was_closed(ready, start):
    first = start(EDIT).through("work", "publish")
    assert "earlier-attempt" not in first.bundle.read_text()
    ready.hub.add_thread(2, "This drops the function.")
    ready.hub.add_comment(2, "Closing: it must use Decimal.", author="maintainer")
    ready.hub.add_comment(2, "Add my zebra too.", author="stranger")
    ready.close_pull().handle()
    bundle = ready.comment(RESOLVE).handle().bundle.read_text()
    assert all(part in bundle for part in ("use Decimal", "drops the function", "+total = 1"))
    assert "zebra" not in bundle
    assert bundle == ready.repo.json("bundle", "1", env=ready.hub.env())["text"]


def test_a_task_that_is_replaced_during_its_checks_leaves_the_new_one_alone(ready, remote, start):
    run, hub = start(EDIT).through("work"), ready.hub
    then = list(hub.comments[1])
    ready.comment(CANCEL).handle()
    ready.comment(RESOLVE).handle()
    hub.fail(Reply(200, then), when=lambda request: request.path.endswith("/comments"))
    assert run.job("publish").returncode == 1
    assert ready.states == ["running"] and remote.git("branch") == "* main"


def test_no_repair_round_obeys_git_settings_that_the_first_one_wrote(ready, start, tmp_path):
    ready.repo.commit({"AGENTS.md": COUPLED, "src/order.py": ""})
    config = f'[filter "x"]\nsmudge = touch "{(tmp_path / "ran").as_posix()}" && cat\n'
    run = start(
        f"{EDIT}Path('.gitattributes').write_text('* filter=x')\n"
        f"open('.git/config', 'a').write({config!r})"
    )
    assert opened(run.through("work", "publish").workflow)["draft"]
    assert not (tmp_path / "ran").exists()
