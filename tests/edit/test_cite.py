import pytest

OLD = "# Shop\n\n## Rules\n\n- Never log a card number.\n"


@pytest.mark.parametrize(
    ("added", "stamped"),
    [
        ("- Keep prices\n  in cents.\n", "- Keep prices\n  in cents. (incident: #9)\n"),
        ("- Keep cents.  \n", "- Keep cents. (incident: #9)  \n"),
        ("- Keep cents. <!-- x -->\n", "- Keep cents. (incident: #9) <!-- x -->\n"),
        ("- Keep cents. (incident: TODO)\n", "- Keep cents. (incident: #9)\n"),
        ("- Keep cents. (incident:)\n", "- Keep cents. (incident: #9)\n"),
        ("- Pay. <!-- icm: ignore missing-incident -->\n",) * 2,
        ("- Keep cents. (#4)\n", "- Keep cents. (#4)\n"),
        (
            "- Always deploy both parts at once:\n  - web\n  - api\n",
            "- Always deploy both parts at once (incident: #9):\n  - web\n  - api\n",
        ),
        (
            "\n| If | Use |\n|-|-|\n| slow | bulk |\n\nThe end.",
            "\n| If | Use |\n|-|-|\n| slow | bulk |\n<!-- incident: #9 -->\n\nThe end.",
        ),
    ],
)
def test_only_the_new_rule_is_stamped(repo, added, stamped):
    repo.commit({"AGENTS.md": OLD})
    repo.write({"AGENTS.md": OLD + added})
    for _ in range(2):
        done = repo.icm("cite", "9")
        assert (done.returncode, repo.read("AGENTS.md")) == (0, OLD + stamped)
    assert repo.stage().json("lint", "--staged")["findings"] == []


def test_each_file_is_cited_in_its_own_language_and_keeps_its_line_ends(repo):
    repo.write({"AGENTS.md": OLD, "dw/AGENTS.md": "\ufeff- Nunca apague uma carga.\r\n"})
    repo.icm("cite", "PROJ-7")
    assert repo.read("AGENTS.md").endswith("number. (incident: PROJ-7)\n")
    assert repo.read("dw/AGENTS.md") == "\ufeff- Nunca apague uma carga. (incidente: PROJ-7)\r\n"


def test_a_moved_and_rewrapped_rule_is_not_new(repo):
    repo.commit({"AGENTS.md": OLD})
    repo.commit({"AGENTS.md": "# Shop\n", "api/AGENTS.md": "* Never log a\n  card number.\n"})
    done = repo.icm("cite", "9", "--base", "HEAD~")
    assert "No uncited rule" in done.stderr
    assert repo.git("status", "--porcelain") == ""


def test_a_branch_is_compared_with_the_trunk_that_it_left(repo):
    repo.commit({"AGENTS.md": OLD})
    repo.git("switch", "-c", "develop")
    repo.commit({"AGENTS.md": OLD + "- Always sign a release.\n"})
    repo.git("switch", "-c", "fix")
    repo.commit({"AGENTS.md": repo.read("AGENTS.md") + "- Keep prices in cents.\n"})
    assert repo.icm("cite", "9").stdout == "AGENTS.md:7\n"


def test_an_old_citation_on_the_heading_does_not_cover_a_new_rule(repo):
    cited = OLD.replace("Rules", "Rules (incident: #1)")
    repo.commit({"AGENTS.md": cited})
    added = "- Keep cents.\n\n## Traps (incident: #2)\n\n- Never mock time.\n"
    assert repo.write({"AGENTS.md": cited + added}).icm("cite", "9").stdout == "AGENTS.md:6\n"


@pytest.mark.parametrize("arguments", [["TODO"], ["9", "--base", "nowhere"]])
def test_bad_arguments_change_nothing(repo, arguments):
    repo.commit()
    done = repo.write({"AGENTS.md": OLD}).icm("cite", *arguments)
    assert (done.returncode, repo.read("AGENTS.md")) == (2, OLD)
