"""The manual says what the product does."""

import re

from icm.lint.registry import all_checks
from icm.modules import check_names
from icm.settings import Settings
from tests.support.repos import PROJECT, Repo


def page(name):
    return (PROJECT / name).read_text("utf-8")


def test_each_check_is_named_as_its_file():
    assert [check.name for check in all_checks()] == check_names()


def test_the_checks_page_is_what_explain_prints():
    assert page("docs/checks.md") == Repo(PROJECT).icm("explain", "--format", "markdown").stdout


def test_every_setting_is_documented():
    manual = "".join(page(path) for path in (PROJECT / "docs").glob("*.md"))
    tables = [getattr(Settings(), name) for name in Settings.__struct_fields__]
    keys = [
        key for table in (Settings(), *tables) for key in getattr(table, "__struct_fields__", ())
    ]
    assert [key for key in keys if key.replace("_", "-") not in manual] == []


def anchors(path):
    titles = re.findall(r"(?m)^#+ (.+)", page(path))
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def test_links_between_pages_resolve():
    for path in [*PROJECT.glob("*.md"), *(PROJECT / "docs").glob("*.md")]:
        prose = re.sub(r"(?s)```.*?```|`[^`\n]*`", "", page(path))
        for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
            target = path.parent / name if name else path
            assert target.exists(), f"{path.name}: {name}"
            assert not anchor or anchor in anchors(target), f"{path.name}: {name}#{anchor}"
