"""Which shell lines run a forbidden command."""

import random
import shlex
import shutil
import subprocess

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from icm.repository.members import Members
from icm.rules.commands import forbidden_commands, read_command
from icm.rules.rulebook import Governing, Rulebook
from icm.rules.shell import simple_commands

PUSH = "git push --force"


def runs(command, line, *unless, powershell=False):
    rule = Governing("rule", "AGENTS.md", 1, 1, 1, "No.", (), (), Members(), False, False)
    rulebook = Rulebook([rule._replace(commands=(read_command(command, unless),))])
    return bool(forbidden_commands(rulebook, line, powershell=powershell))


@pytest.mark.parametrize(
    "line",
    [
        "make && git push -u origin main --force >log 2>&1",
        "(cd app; /usr/bin/git -C . --no-pager push '--force') | tee log",
        "A=1 B='x y' sudo -u ci env -u C timeout -k 5 30s nice -n 9 git push --force",
        "bash -lc \"cd app && sh -c 'git push --force'\" name",
        "if true; then git push \\\n  --force; fi",
        'echo "pushed: $(git push --force)"',
        "out=`git push --force`",
        "git commit -m \"$(cat <<'EOF'\nIt's done (really\nEOF\n)\" && git push --force",
        "cat <<-A <<B\n\tone\n\tA\ntwo\nB\ngit push --force",
        "case $1 in up) git push --force;; esac",
        "ls | xargs -I {} git -C {} push --force",
        "eval git push --force",
        "(( size = 1 << 20 ))\ngit push --force",
        "pwsh -NoProfile -Command 'git.exe push --force'",
    ],
)
def test_a_command_is_found_however_it_is_wrapped(line):
    assert runs(PUSH, line)


@pytest.mark.parametrize(
    "line",
    [
        "git push && rm --force a",
        "git push --force-with-lease",
        "git stash push --force",
        "git commit -m 'git push --force' --allow-empty",
        'echo "a; git push --force"',
        "echo git push --force",
        "ls # ; git push --force",
        "cat <<EOF >notes\ngit push --force\nEOF",
        "git commit -m \"$(cat <<'EOF'\nNo more\ngit push --force\nEOF\n)\"",
        "cat <<EOF >ci.yml\n  cat <<EOF\n  EOF\n  git push --force\nEOF",
        "steps=(git push --force)",
        "legit push --force",
        "python -c 'git push --force'",
    ],
)
def test_a_mention_is_no_command(line):
    assert not runs(PUSH, line)


@pytest.mark.parametrize(
    ("command", "line", "expected"),
    [
        ("rm -rf", "find . -name x -exec rm -f -r {} +", True),
        ("rm -rf", "rm -f a-r", False),
        ("git branch -D", "git branch -d old", False),
        ("pip install", ".venv/bin/python3.12 -m pip install x", True),
        ("pip install", "uv pip install x", False),
        ("pytest", "uv run --with pytest python a.py", False),
        ("pip install", "pip3.12 install x", True),
        ("pip install", "pip help install", False),
        ("python manage.py flush", "python3 manage.py flush", True),
        ("terraform apply", "terraform plan -out=apply", False),
        ("terraform apply", "terraform -chdir=prod apply", True),
        ("python2", "python3 a.py", False),
        ("bzip", "bzip2 a", False),
        ("gradle", "./gradlew build", False),
        ("pytest", "direnv exec . coverage run -m pytest", True),
        ("pytest", "pyenv which pytest", False),
        ("rails db:drop", "heroku run -a shop rails db:drop", True),
        ("artisan db:wipe", "php8.3 -d memory_limit=1G artisan db:wipe", True),
        ("artisan db:wipe", "vendor/bin/sail artisan db:wipe", True),
        ("ship.php", "php -l ship.php", False),
        ("cargo publish", "flock /tmp/lock nix develop -c cargo publish", True),
        ("pytest", "command -v pytest", False),
        ("rails db:drop", "bundle exec rails db:drop", True),
        ("prisma migrate reset", "pnpm --filter db exec prisma migrate reset", True),
        ("prisma migrate reset", "npx -y prisma@6 migrate reset", True),
        ("manage.py flush", "docker compose exec -T web python src/manage.py flush", True),
        ("python manage.py flush", "python ./src/manage.py flush", True),
        ("./deploy.sh --env prod", "bash tools/deploy.sh --env=prod", True),
        ("cargo publish", "mise x rust@1.90 -- cargo publish", True),
        ("tsc", "bun run tsc --noEmit", True),
        ("make deploy", "make -j4 clean deploy", True),
        ("npm install", "npm run install", False),
        ("git\xa0push\xa0--force", PUSH, True),
        ("sudo", "cd / && sudo ls", True),
        ("npx tsc", "npx tsc --noEmit", True),
    ],
)
def test_programs_runners_and_flags(command, line, expected):
    assert runs(command, line) == expected


@pytest.mark.parametrize(
    ("command", "line", "expected"),
    [
        (PUSH, "cd C:\\shop\\; & 'C:\\Program Files\\Git\\cmd\\Git.exe' push --force", True),
        (PUSH, "$env:CI='1'; if ($?) {git push `\n --force}", True),
        (PUSH, "$out = git push --force 2>&1 | Out-String", True),
        (PUSH, 'cmd /c "git push --force"', True),
        (PUSH, "@'\ngit push --force\n'@ | Set-Content a.md", False),
        (PUSH, 'Write-Host "say `"x`"; git push --force" <# ; git push --force #>', False),
        (PUSH, "echo 'it''s; git push --force'", False),
        ("Remove-Item -Recurse", "ls | % { remove-item $_ -recurse }", True),
        (".\\tools\\ship.ps1", "pwsh -NoProfile -File tools\\ship.ps1", True),
    ],
)
def test_powershell(command, line, expected):
    assert runs(command, line, powershell=True) == expected


@pytest.mark.parametrize("pasted", ["$ git push", "git push \N{EN DASH}force"])
def test_a_pasted_command_that_could_never_match_is_an_error(pasted):
    with pytest.raises(ValueError):
        read_command(pasted)


def test_unless_excuses_only_its_own_command():
    for line in ("dbt run -t staging", "dbt run --target=staging", "T=staging sh -c 'dbt run'"):
        assert not runs("dbt run", line, "dev", "staging")
    assert runs("dbt run", "echo staging; dbt run -s staging_orders", "staging")
    assert runs("pytest", "pytest", "uv") and not runs("pytest", "uv run pytest", "uv")
    assert not runs("python", "python3 a.py", "python3")


def test_words_and_redirects_come_in_order():
    found = simple_commands('cd "my db" && sudo cat <a.sql 2>&1 >b -n')
    assert found == [(["cd", "my db"], [], []), (["cat", "-n"], ["a.sql", "b"], [["sudo"]])]


PIECES = [*"'\"`\\$(){}<>|&;#\n =@\u00a0", "$(", "<<", "A", "sh -c ", "eval ", "uv run ", "git"]


@settings(max_examples=500)
@given(st.lists(st.sampled_from(PIECES), max_size=30), st.booleans())
def test_any_text_can_be_split(pieces, powershell):
    assert all(each.words for each in simple_commands("".join(pieces), powershell=powershell))


@pytest.mark.parametrize(
    "piece", ["$(", '"$(', "eval ", "sudo ", "<<A ", "${", "a=(", "@'\n", "<#"]
)
@pytest.mark.parametrize("powershell", [False, True])
def test_deep_nesting_ends(piece, powershell):
    assert not runs(PUSH, f"{piece * 20_000}: echo git push --force", powershell=powershell)


def random_line(chance, depth):
    """A line in which `probe` is run, or only mentioned."""
    if not depth:
        return chance.choice(["probe go", "probe -x 'go'", "probe stop", "true"])
    inner = random_line(chance, depth - 1)
    quoted, end = shlex.quote(inner), f"END{depth}"
    return chance.choice(
        [
            f"true && {inner}",
            f"( {inner}\n) | cat",
            f"if true; then {inner}\nfi",
            f"A=1 env timeout 9 bash -c {quoted}",
            f"eval {quoted}",
            f'echo "$( {inner}\n)"',
            f"echo {quoted}",
            f"cat <<'{end}' >/dev/null\n{inner}\n{end}\ntrue",
            f"true # probe go\n{inner}",
        ]
    )


@pytest.mark.skipif(not shutil.which("bash"), reason="needs bash")
def test_the_matcher_agrees_with_bash_on_random_lines(tmp_path):
    probe = tmp_path / "probe"
    probe.write_text('#!/bin/sh\necho "$@" >&2\n')
    probe.chmod(0o755)
    chance, outcomes = random.Random(1), set()
    for _ in range(200):
        line = random_line(chance, chance.randint(1, 4))
        script = f"PATH={shlex.quote(str(tmp_path))}:$PATH\n{line}"
        done = subprocess.run(["bash", "-c", script], capture_output=True, text=True, check=True)
        assert runs("probe go", line) == ("go" in done.stderr), line
        outcomes.add("go" in done.stderr)
    assert outcomes == {True, False}
