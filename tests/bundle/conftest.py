import pytest

from icm.bundle.build import build_bundle
from icm.context.compile import compile_context
from icm.repository.open import work_tree
from icm.trackers.thread import Comment, Thread

SHOP = {
    "AGENTS.md": "# Shop\n\n- Run the tests before pushing.\n",
    "api/AGENTS.md": "- Never return a partner's status code.\n",
    "api/invoices.py": "def issue_invoice(customer):\n    return compute_withholding(customer)\n",
    "api/reports/AGENTS.md": "- Keep each view and its procedure alike.\n",
    "api/reports/view.sql": "select freight from deliveries;\n",
    "web/AGENTS.md": "- Use the colour tokens.\n",
    "web/sidebar.tsx": "export const Sidebar = () => collapseMenu();\n",
}


@pytest.fixture
def shop(repo):
    repo.commit(SHOP)
    return repo


@pytest.fixture
def bundle(repo):
    """Builds a bundle in this process, from the work tree as it is now."""

    def build(title=None, body="", *comments, cached=True, key="", **options):
        comments = tuple(Comment(body=each) if isinstance(each, str) else each for each in comments)
        thread = title and Thread(title=title, body=body, comments=comments, key=key)
        context = compile_context(work_tree(repo.root, cached=cached))
        return build_bundle(context, thread, **options)

    return build


@pytest.fixture
def sent(bundle):
    """The paths of the files that such a bundle holds."""
    return lambda *args, **options: [i.path for i in bundle(*args, **options).items]
