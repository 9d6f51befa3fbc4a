import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from icm.text.clauses import read_clauses
from icm.text.sentences import split_sentences
from icm.text.stance import Stance, denials

SAID = {
    Stance.REQUESTED: """
        Then add a step to X.
        In X, drop the second line.
        X needs the same fix.
        Don't forget X.
        Leave the docs alone, but update X.
        Don't touch the docs: update X instead.
        Fix X and leave the docs alone.
        Update X without touching the docs.
        Change nothing except X.
        Out of scope: the docs. Update X.
        The docs stay, though X gets a line.
        (Also update X)
        Atualize também o X.
        Não mexa na documentação: altere X.
        Não altere nada exceto X.
        O timeout em X precisa ir para 30.
    """,
    Stance.FORBIDDEN: """
        Do not touch X.
        Don’t touch X.
        Change anything except X.
        Fix the total and leave X alone.
        Update the total without touching X.
        Fix the total, not X.
        X must stay untouched.
        X stays as it is.
        No X changes.
        Out of scope:\\n- editing X
        Sem alterar X.
        Pode mudar tudo exceto X.
        Corrija o total e não mexa em X.
        X fica como está.
        A parte de X foi para a #12.
    """,
    Stance.CITED: """
        Do it as in X.
        See X for reference.
        ## References\\n\\n- X
        Faça igual ao X.
    """,
    Stance.NAMED: """
        The total in X is wrong.
        The total stays the same in X.
        The button does not update X.
        O total não atualiza em X.
    """,
}
CASES = [(line.strip(), s) for s, lines in SAID.items() for line in lines.strip().splitlines()]


@pytest.mark.parametrize(("sentence", "stance"), CASES)
@pytest.mark.parametrize("path", ["`web/side.tsx`", "never/untouched.py"])
def test_the_stance_towards_a_path(sentence, stance, path):
    text = sentence.replace("X", path).replace("\\n", "\n")
    for saved in (text, unicodedata.normalize("NFD", text)):
        assert [clause.stance for clause in read_clauses(saved) if path in clause.text] == [stance]


@pytest.mark.parametrize(
    ("statement", "denied"),
    [
        ("Always call the ledger.", []),
        ("Never call the ledger, because it blocks.", ["call the ledger,"]),
        ("Use pnpm, not npm.", ["npm."]),
        ("Prefer pnpm over npm", ["npm"]),
        ("Never push without a review.", ["push"]),
        ("Use no mocks nor stubs.", ["mocks", "stubs."]),
        ("Global state is forbidden.", ["Global state"]),
        ("Pass `--no-verify` always.", []),
        ("Nunca chame o razão.", ["chame o razão."]),
        ("Rode os testes no servidor antes de subir.", []),
        ("Use pnpm em vez de npm.", ["npm."]),
    ],
)
def test_what_a_statement_denies(statement, denied):
    assert [piece for piece, is_denied in denials(statement) if is_denied] == denied


def test_sentences_end_outside_code_and_abbreviations():
    text = "Run `a. b` first, e.g. twice. **Is it v1.2?** Sim, p.ex. hoje"
    assert split_sentences(text) == [
        "Run `a. b` first, e.g. twice.",
        "**Is it v1.2?**",
        "Sim, p.ex. hoje",
    ]


@given(st.lists(st.sampled_from([*"`\n#.,:;( ", "not ", "except ", "ção", "ﬁx ", "a/b"])))
def test_no_letter_is_lost_or_invented(pieces):
    text = "".join(pieces).replace("```", "")
    read = "".join(clause.text for clause in read_clauses(text))
    assert list(filter(str.isalpha, read)) == list(filter(str.isalpha, text))
