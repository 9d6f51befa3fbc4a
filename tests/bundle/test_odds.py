from math import log

import pytest

from icm.bundle.scope.areas import Area, Areas
from icm.bundle.scope.odds import estimate_chances
from icm.bundle.scope.places import find_places
from icm.bundle.scope.weights import WEIGHTS
from icm.context.compile import compile_context
from icm.repository.open import work_tree
from icm.trackers.thread import Thread


@pytest.mark.parametrize("weights", [WEIGHTS.layers, WEIGHTS.layers_without_history])
def test_each_signal_widens_the_lead_of_the_folder_that_it_favours(repo, monkeypatch, weights):
    repo.commit({"billing/a.py": "dunning", "billing/b.py": "", "web/a.py": "menu"})
    repo.commit({"web/a.py": "menu "}, "Adjust spacing")
    for turn in range(3):
        repo.commit({"billing/a.py": f"dunning {turn}"}, "Handle dunning")
    thread = Thread(title="Dunning stops in billing", body="See billing/a.py")
    places = find_places(compile_context(work_tree(repo.root)), thread)

    def lead():
        chances = estimate_chances(places, Areas([Area("billing"), Area("web")]))
        billing, web = (log(chance / (1 - chance)) for chance, _ in chances.values())
        return billing - web

    monkeypatch.setattr("icm.bundle.scope.odds.has_history", lambda _: True)
    signals = {"best", "folder", "lately", "named", "together"}
    for signal in signals | ({"words"} if weights is WEIGHTS.layers else set()):
        whole = lead()
        with monkeypatch.context() as patch:
            patch.setitem(weights, signal, 0)
            assert lead() < whole - 0.001, signal
