"""The scripted model itself: other tests rely on what these show."""

import pytest

from tests.support.model import AGENTS, Edit, Model, Read, Shell, Write


@pytest.mark.parametrize("agent", AGENTS)
def test_each_program_carries_out_the_steps(repo, agent):
    repo.commit({"a.txt": "first\nsecond\n"})
    with Model(agent) as model:
        model.play(Read("a.txt"), Edit("a.txt", "second", "third"), Write("b/c.txt", "new\n"))
        model.play(Shell("echo $((40 + 1302)) | tee d.txt"), "All finished.")
        done = model.run(repo.root, "Work on the kiwi.")
    assert [repo.read(name) for name in ("a.txt", "b/c.txt")] == ["first\nthird\n", "new\n"]
    assert "kiwi" in model.heard(0) and "1342" in model.heard() and "All finished." in done.stdout
