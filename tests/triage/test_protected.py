import pytest
from hypothesis import given
from hypothesis import strategies as st

from icm.errors import IcmError
from icm.repository.git import Git
from triage.guard import protection_at
from triage.protected import ProtectedArea, Protection, changes_icm_settings

PROTECTED = {
    ProtectedArea.PIPELINES: """
        .github/workflows/ci.yml .github/workflows .github .github/actions/setup/action.yml
        .github/icm/icm.whl .forgejo/workflows/a.yml .gitlab-ci.yml api/.gitlab-ci.yml Jenkinsfile
        Jenkinsfile.release .circleci/config.yml .travis.yml azure-pipelines-pr.yaml .drone.yml
        bitbucket-pipelines.yml .buildkite/pipeline.yml cloudbuild.yaml buildspec.yml
        scripts/ci/test.py scripts/deploy.sh scripts/deploy-prod.ps1 deploy/run.py fastlane/Fastfile
    """,
    ProtectedArea.SECRETS: """
        .env api/.env.production .env.local prod.env .envrc k8s/secrets.yaml secrets/db.txt
        config/credentials.yml.enc certs/server.key .npmrc
    """,
    ProtectedArea.PERMISSIONS: """
        CODEOWNERS .github/CODEOWNERS docs/CODEOWNERS config/rbac.yml authz/policy.csv infra/iam.tf
        policy/deny.rego app/policies/post_policy.rb api/permissions.py config/permissões.yml
    """,
    ProtectedArea.AUDIT: """
        audit/writer.go core/audit_log.py src/AuditLogService.java auditoria/eventos.rb
    """,
    ProtectedArea.AUTOMATION: """
        .claude/settings.json .claude/settings.local.json .claude/hooks/stop.sh .claude .mcp.json
        .cursor/mcp.json .gemini/settings.json .codex/config.toml .kiro/hooks/a.json .git/config
        .pre-commit-config.yaml .husky/pre-commit lefthook.yml .vscode/tasks.json .gitmodules
    """,
    ProtectedArea.SETTINGS: "icm.toml",
}
ORDINARY = """
    .env.example .env.sample api/.env.test.example example.env secrets.example.yml pyproject.toml
    AGENTS.md .claude/rules/api.md .github/ISSUE_TEMPLATE/bug.md docs/ci/overview.md Dockerfile
    src/workflows/checkout.ts pipelines/ingest.py src/secret_santa.py src/auditorium.py city.sh
    src/environment.ts web/AuditLogPage.tsx src/circle.py
"""
CASES = [(path, area) for area, paths in PROTECTED.items() for path in paths.split()]


@pytest.mark.parametrize(("path", "area"), CASES)
def test_defaults_are_protected(path, area):
    assert Protection().area(path) is area
    assert Protection().reason(path) == area.value


@pytest.mark.parametrize("path", ORDINARY.split())
def test_look_alikes_are_not(path):
    assert Protection().reason(path) is None


@pytest.mark.parametrize(
    "path",
    [
        ".GitHub/Workflows/a.yml",
        "src/../.github/workflows/a.yml",
        "./.github//workflows/./a.yml",
        ".github\\workflows\\a.yml",
        "/.github/workflows/a.yml",
        ".github./workflows /a.yml",
        ".git\u200chub/workflows/a.yml",
        ".github/workflows/a\nb.yml",
        "odd\nfolder/.env",
        ".env::$DATA",
    ],
)
def test_every_spelling_of_a_path_is_the_same_path(path):
    assert Protection().reason(path)


def test_a_path_cannot_leave_the_repository():
    assert Protection().reason("src/../../a.py") == "outside the repository"


def test_a_team_adds_paths_and_cannot_lift_a_default():
    protection = Protection(["./Cobrança/", "*.sql", "!reports/*.sql", "!.env"])
    assert protection.area("cobranc\u0327a/boleto.py") is ProtectedArea.TEAM
    assert protection.area("cobrança") is ProtectedArea.TEAM
    assert protection.area("db/Schema.SQL") is ProtectedArea.TEAM
    assert protection.area("reports/sales.sql") is None
    assert protection.area(".env") is ProtectedArea.SECRETS


def test_a_bad_pattern_names_its_setting():
    with pytest.raises(IcmError, match="protected-paths"):
        Protection(["!"])


@given(st.text())
def test_any_name_under_a_protected_folder_is_protected(name):
    assert Protection().reason(".github/workflows/x" + name.replace("..", ""))


BEFORE = b'[project]\nname = "a"\n[tool.icm]\nexclude = ["old"]\n'


@pytest.mark.parametrize(
    ("after", "changed"),
    [
        (BEFORE.replace(b'"a"', b'"b"'), False),
        (b"\xef\xbb\xbf" + BEFORE.replace(b"\n", b"\r\n"), False),
        (b"[tool]\nicm.exclude = ['old']  # the same value\n", False),
        (BEFORE.replace(b"old", b"new"), True),
        (BEFORE + b'[tool."icm".triage]\nagent = "http"\n', True),
        (b"not toml [", True),
        (b"\xff\xfe", True),
        (None, True),
    ],
)
def test_icm_settings_are_compared_by_value(after, changed):
    assert changes_icm_settings(BEFORE, after) is changed


def test_a_new_pyproject_counts_only_with_icm_settings():
    assert not changes_icm_settings(None, b"[tool.ruff]\n")
    assert changes_icm_settings(None, BEFORE)


def test_a_local_action_that_a_workflow_runs_is_protected_wherever_it_lies(repo):
    steps = ["./Tools/setup/", "./", "./checkout/ops/lint", "actions/checkout@v4"]
    script = '"${{ github.action_path }}/../../bin/go.sh"'
    repo.commit(
        {
            ".github/workflows/ci.yml": "\ufeffsteps:\r\n"
            + "".join(f"- uses: '{step}'\r\n" for step in steps),
            ".github/workflows/broken.yml": "a: [",
            ".github/workflows/loop.yml": "a: &a [*a]\n# uses: ./unused\n",
            "Tools/setup/action.yaml": f"steps:\n- uses: ./inner\n- run: {script}\n",
            "inner/action.yml": "steps:\n- uses: ./Tools/setup\n",
            "ops/lint/action.yml": "runs: {main: ../shared/lint.js}\n",
            "action.yml": "runs: {main: dist/index.js}\n",
            "unused/action.yml": "",
        }
    )
    protection = protection_at(Git(str(repo.root)), "HEAD")
    run = "Tools/setup/new.js inner/a.sh ops/lint/a ops/shared/lint.js dist/index.js bin/go.sh"
    for path in run.split():
        assert protection.area(path) is ProtectedArea.PIPELINES, path
    for path in ("unused/action.yml", "Tools/other.js", "src/a.py", "dist/other.js"):
        assert protection.area(path) is None, path
