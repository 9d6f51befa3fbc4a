"""One password, planted wherever a command takes text from."""

import json

import pytest

VALUE = "Md4up7Zzq9aB3dE6"
SETTING = f"DB_PASS={VALUE}"
FILES = {
    "AGENTS.md": f"""# Login {SETTING}

@memory/MEMORY.md

## Rules

- Never run `mysql -uroot -p{VALUE} app` against `src/login.py`. (incident: #3)
  (incident: https://ci:{VALUE}@ci.example/issues/3)
- Always read [the log](docs/gone.md?token={VALUE}) first.
""",
    "memory/MEMORY.md": f"- [Login](login.md): fails with {SETTING}\n",
    "memory/login.md": f"Login fails with {SETTING}\n",
    "src/login.py": "def login(): pass\n",
    "issue.json": json.dumps({"title": f"Login {SETTING}", "body": f"src/login.py: {SETTING}"}),
}
COMMANDS = [
    *(f"lint --format {form}" for form in ("text", "json", "sarif", "github", "markdown")),
    "bundle --issue-file issue.json --format json",
    "map --format html",
    "rule list",
    "rule list --format json",
    "why AGENTS.md:7",
    "why AGENTS.md:7 --format json",
    "memory search login",
]


@pytest.mark.parametrize("command", COMMANDS)
def test_no_output_holds_it(repo, command):
    repo.write(FILES)
    repo.commit(message=f"Fix login with {SETTING}")
    done = repo.icm(*command.split())
    assert "[masked" in done.stdout, done.stderr
    assert VALUE not in done.stdout + done.stderr
