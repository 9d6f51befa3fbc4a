"""`stale-version`: a stack line against the manifest's floor."""

import json

import pytest

from tests.support.lint import findings

MANIFESTS = {
    "go.mod": "module shop\n\ngo 1.25.1\n",
    "pyproject.toml": '[project]\nrequires-python = ">=3.11"\n',
    "composer.json": json.dumps({"require": {"php": "^8.3", "laravel/framework": "^12.0"}}),
    "package.json": json.dumps({"engines": {"node": ">=20"}, "dependencies": {"next": "^15.2.0"}}),
    "web/package.json": json.dumps({"dependencies": {"react": "^19.1.0"}}),
    "api/Api.csproj": "<TargetFrameworks>net9.0;net8.0</TargetFrameworks>",
    "test/dummy/Gemfile": "gem 'rails', '~> 8.1'",
    "global.json": json.dumps({"sdk": {"version": "9.0.100"}}),
    "build.gradle.kts": "kotlin { jvmToolchain(21) }",
    "sdk/pom.xml": "<maven.compiler.release>17</maven.compiler.release>",
    "old/package.json": json.dumps({"dependencies": {"react": "^18.0.0"}}),
}
CASES = [
    ("- **Go version**: 1.20+", ["1.20"]),
    ("- Versão: Python 3.9 e PHP 8.1", ["3.9", "8.1"]),
    ("| Part | Version |\n|---|---|\n| Node.js | 18 |", ["18"]),
    ("- **Stack**: Next.js 14 (App Router), Laravel 11, React 17", ["14", "11", "17"]),
    ("- Go 1.25, Python 3, Python 3.12, Next.js 15.0, React 18", []),
    ("- Python 3.9-3.13", []),
    ("- Go 1.22+ / 1.25+", []),
    ("- Rails 7", []),
    ("- **Stack**: .NET 6, Java 11, JDK 1.8", ["6", "11", "1.8"]),
    ("- **Stack**: ASP.NET Core 8.0, Java 17", []),
    ("- php - 8.2.1\n- laravel/framework (LARAVEL) - v11\n- next (NEXT) - v15", ["8.2.1", "11"]),
    ("- Python: 2 spaces\n- PHP: 4-space indent", []),
    ("- The old workers still run on Python 3.9 for now.", []),
    ("- Migrated from Next.js 14", []),
    ("```\nGo 1.20\n```", []),
]


@pytest.mark.parametrize(("text", "stale"), CASES)
def test_a_version_is_stale_once_every_floor_has_passed_it(repo, text, stale):
    found = findings(repo.write({"AGENTS.md": text, **MANIFESTS}), rule="stale-version")
    assert [finding["reference"] for finding in found] == stale


@pytest.mark.parametrize("text", ["- `os.Root` (Go 1.24)", "- Go 1.21: maps\n- Go 1.22\n- Go 1.23"])
def test_a_version_that_dates_a_feature_is_a_hint(repo, text):
    found = findings(repo.write({"AGENTS.md": text, **MANIFESTS}), rule="stale-version")
    assert {finding["severity"] for finding in found} == {"hint"}


def test_a_floor_that_one_package_still_has_is_a_hint(repo):
    def needing(node):
        return json.dumps({"engines": {"node": f">={node}"}})

    repo.commit({"AGENTS.md": "- Node 20, Node 22\n", "package.json": needing(20)})
    repo.commit({"package.json": needing(22)})
    repo.commit({"package.json": needing(24), "cli/package.json": needing(22)})
    assert [f["severity"] for f in findings(repo, rule="stale-version")] == ["warning", "hint"]


def test_a_layer_is_judged_by_its_nearest_manifest(repo):
    repo.write({**MANIFESTS, **dict.fromkeys(["web/AGENTS.md", "old/AGENTS.md"], "- React 18\n")})
    [found] = findings(repo, rule="stale-version")
    assert (found["path"], found["related"][0]["path"]) == ("web/AGENTS.md", "web/package.json")


def test_raising_the_floor_is_the_change_that_shows_it(repo):
    repo.commit({"AGENTS.md": "- Go 1.22\n", "go.mod": "go 1.22\n"})
    assert findings(repo.stage({"go.mod": "go 1.23\n"}), "--staged")[0]["rule"] == "stale-version"


def test_a_packages_number_is_proof_only_if_the_manifest_once_had_it(repo):
    def needing(react):
        return {"package.json": json.dumps({"dependencies": {"uuid": "^11", "react": react}})}

    repo.commit({"AGENTS.md": "- UUID v5, React 18\n", **needing("^18.2")})
    repo.commit(needing("^19.0"))
    assert [f["severity"] for f in findings(repo, rule="stale-version")] == ["hint", "warning"]
