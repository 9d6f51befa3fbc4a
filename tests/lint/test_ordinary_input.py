"""A file as people really save or type it gives the same result as a clean one."""

import re
from unicodedata import normalize

import pytest

from tests.support.lint import compiled, findings, places

CLEAN = {
    "AGENTS.md": """\
# Cobrança

## Armadilhas

- A view `área de carga/relatório.sql` não tem índice. (incidente: #4)
- A fila é compartilhada. (incidente: memória/prazo-de-emissão.md)
- O cálculo fica em `memória/cálculo.sql`.

## Descrição

Veja as [armadilhas](#armadilhas), a [descrição](#descrição) e o [resto](#conclusão).
""",
    "área de carga/AGENTS.md": "- Não altere `relatório.sql`.\n- Nunca apague. (incidente: TODO)\n",
    "área de carga/relatório.sql": "",
    "memória/MEMORY.md": "- [Prazo](prazo-de-emissão.md) — o prazo muda à noite\n",
    "memória/prazo-de-emissão.md": "# Prazo\n\nMuda à noite.\n",
    "memória/órfão.md": "# Órfão\n\nSem linha.\n",
}
EXPECTED = [
    ("dead-anchor", "AGENTS.md"),
    ("dead-path", "AGENTS.md"),
    ("missing-incident", "AGENTS.md"),
    ("memory-orphan", "memória/órfão.md"),
    ("broken-incident", "área de carga/AGENTS.md"),
    ("missing-incident", "área de carga/AGENTS.md"),
]
HABITS = {
    "clean": str,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "bom": lambda text: "\ufeff" + text,
    "decomposed": lambda text: normalize("NFD", text),
    "stars": lambda text: re.sub(r"(?m)^- ", "* ", text),
    "pluses": lambda text: re.sub(r"(?m)^- ", "+   ", text),
    "numbers": lambda text: re.sub(r"(?m)^- ", "1) ", text),
    "tabs": lambda text: re.sub(r"(?m)^- ", "-\t", text),
    "setext": lambda text: re.sub(r"(?m)^#+ (.*)", r"\1\n---", text),
    "closed-headings": lambda text: re.sub(r"(?m)^(#+) .*", r"\g<0> \1", text),
    "trailing-spaces": lambda text: text.replace("\n", "  \n"),
    "no-last-newline": str.rstrip,
}


def kinds(repo):
    return sorted(((f["rule"], f["path"]) for f in findings(repo)), key=lambda pair: pair[::-1])


@pytest.mark.parametrize("habit", HABITS)
def test_a_habit_of_typing_or_saving(repo, habit):
    assert (
        kinds(repo.write({path: HABITS[habit](text) for path, text in CLEAN.items()})) == EXPECTED
    )


def test_decomposed_file_names(repo):
    repo.write({normalize("NFD", path): text for path, text in CLEAN.items()})
    assert kinds(repo) == EXPECTED
    # Line 7 is a rule only by its heading, which is not enough to stop a merge.
    clear = [place for place in places(repo.stage()) if place != "missing-incident AGENTS.md:7"]
    assert places(repo, "--staged") == clear


def test_line_ends_and_a_bom_move_no_position_and_no_count(repo):
    def seen():
        return findings(repo), [file.tokens for file in compiled(repo).files.values()]

    repo.write(CLEAN)
    clean = seen()
    repo.write({path: "\ufeff" + text.replace("\n", "\r\n") for path, text in CLEAN.items()})
    assert seen() == clean


@pytest.mark.parametrize(
    "entry",
    [
        *(
            f"- [Fila](fila.md){dash}trava à noite"
            for dash in (" — ", " – ", " - ", " -- ", ": ", "—")
        ),
        "# Memória\n\nUma linha por fato.\n\n## Filas\n\n1. [Fila](fila.md) — trava à noite",
        "- [Fila](fila.md) — trava\n  à noite",
        "- [Fila](fila.md)\n  — trava à noite",
        "- [Fila](fila.md) — trava\nà noite",
        "- **[Fila](fila.md)** — trava à noite",
        "- [Fila](fila.md)\u00a0—\u00a0trava à noite",
    ],
)
def test_any_way_of_writing_the_index(repo, entry):
    [fact] = compiled(repo.write({"memory/MEMORY.md": entry, "memory/fila.md": "Trava.\n"})).facts
    assert (fact.entry.title, fact.entry.hook) == ("Fila", "trava à noite")
