"""Words in the headings and notices of context files, plans and stage contracts."""

from icm.text.words import Words

# Headings of a context file

RULES_HEADING = Words(
    en="""rules? | gotchas? | pitfalls? | traps? | footguns? | guardrails? | invariants?
        do'?s and don'?ts | don'?ts | do not | never | anti-?patterns? | non-?negotiables?
        lessons learned | common mistakes | cod(?:e|ing) style | naming conventions
        coding standards""",
    pt="""regras? | armadilhas? | pegadinhas? | invariantes? | proibi(?:do|coes) | nunca
        licoes aprendidas | o que nao fazer | erros comuns | estilo de codigo
        padroes de codigo""",
)
# "Cursor rules" and "Rule engine" are things, not a list of rules.
RULES_AS_SUBJECT = Words(
    en=r"""rules? (?:engine|file|structure|format|syntax|director|folder|index)\w* | rules? types?
        ^\W*rule (?!of|\d)\w+ | (?:cursor|eslint|lint|firewall|alert|business|routing) rules""",
    pt=r"regras? de (?:negocio|validacao)\w* | motor de regras",
)
_KIND_EN = (
    "(?:agent|ai|module|project|development|coding|hard|important|known|common|local|test|testing"
    "|critical|key)"
)
_FOR_EN = r"(?:and \w+|for (?:ai |coding )?agents|(?:for|of) th(?:is|e) \w+)"
_FOR_PT = r"(?:e \w+|d[oae]s? (?!negocio)\w+|dest[ea] \w+|para agentes)"
ONLY_RULES_HEADING = Words(
    en=f"""
    (?:{_KIND_EN} )?(?:rules|gotchas|pitfalls|traps|invariants|guardrails)(?: {_FOR_EN})?
    """,
    pt=f"""
    (?:regras|armadilhas|pegadinhas|invariantes)(?: {_FOR_PT}| conhecidas| importantes| locais)?
    """,
)

# Memory

MEMORY_FOLDERS = Words(en="memory memories facts", pt="memoria memorias fatos")

# Text that icm does not write in

PAST_HEADING = Words(
    en=r"""archives? | archived(?: \w+){0,2} | change ?log | (?:version |change |revision )?history
        (?:old|retired|former|deprecated|obsolete|superseded) rules | rules archived?
        (?:recent|latest) changes | release notes""",
    pt=r"""arquivad[oa]s? | arquivo morto | regras (?:arquivadas|antigas|obsoletas)
        historico(?: de (?:mudancas|alteracoes|versoes))? | (?:mudancas|alteracoes) recentes""",
)
ABOUT_A_LOG = Words(
    en="change ?logs? | changesets? | entry | entries | fragments? | release notes?",
    pt="entradas? | notas de versao",
)
GENERATED_NOTICE = Words(
    en=r"""(?:auto-?)?generated (?:file|by|from|with)
        (?:auto-?|automatically |is |was |@)generated | do not (?:edit|modify) this file""",
    pt=r"(?:arquivo )?gerado (?:automaticamente|por|pel[oa]) | nao edite este arquivo",
)

# Plans

NEW = Words(en="new | created?", pt="nov[oa]s? | criar | criado")
FILE = Words(en="file", pt="arquivo")
BEFORE_NEW = Words(en="a | to be | to", pt="arquivo | a")
FILES_HEADING = Words(en="files? | paths", pt="arquivos? | ficheiros? | caminhos")
OTHER_FILES_HEADING = Words(
    en=r"not\w* | un(?:changed|touched|affected) | out of | read\w*",
    pt=r"nao | fora d\w+ | lidos | consultados",
)
# Alone beside a file, these give no reason for changing it.
NO_REASON = Words(en="todo tbd n a changed modified edit update", pt="alterado")

# Stage contracts

INPUTS_HEADING = Words(en="inputs?", pt="entradas? | insumos")
PROCESS_HEADING = Words(en="process | steps", pt="processo | passos | etapas")
OUTPUTS_HEADING = Words(en="outputs?", pt="saidas? | entregas")
CHECKPOINTS_HEADING = Words(en="checkpoints? | human check")
AUDIT_HEADING = Words(en="audit", pt="auditoria")
# Compared with text as it is written.
THROUGH = Words(en="through | to", pt=r"at[e\xe9] | a")
WHOLE_FILE = Words(en="(?:full|whole|entire) file", pt="arquivo (?:completo|inteiro)")

# Citations and records

BEFORE_A_REF = Words(en=r"see | issue | pr | card | bug | ref\.?", pt="ver | veja")
# Near one of these, `#123` is a colour.
COLOUR = Words(en="colou?rs? | hex | gr[ae]y | background", pt="cor(?:es)? | fundo | cinza")
# In a page's path, says that it tells how things were or were meant to be.
RECORD_NAME = Words(
    en="""change-?logs? | changes | history | news | releases?[-_]?notes | adrs? | rfcs? | rfds?
        decisions? | plans? | proposals? | specs? | roadmap | todo | archived? | incidents?
        post-?mortems? | templates? | examples?""",
    pt="decisoes | planos? | incidentes?",
)
