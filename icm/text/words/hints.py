"""Words that the hints about a rule's wording and place look for."""

from icm.text.words import Words

PLATITUDE = Words(
    en=r"""be (?:\w+ )?(?:careful|cautious|mindful) | (?:best|good) practices
        (?:properly|appropriately|gracefully)\W*$
        (?:proper|appropriate|good|robust) (?:error handling|logging|naming|testing|validation)
        (?:clean|readable|maintainable),? (?:and \w+ |\w+ )?code""",
    pt=r"""(?:^|(?:tenha|tome|muito|com) )(?:cuidado|atencao)(?!\W*:) | (?:boas|melhores) praticas
        (?:adequadamente|corretamente)\W*$ | codigo (?:limpo|legivel)""",
)
# Brings in a reason or a means, which gives the agent something to act on.
SPECIFIC = Words(
    en="(?<!careful )(?<!cautious )with | because | instead | never",
    pt="porque | pois | em vez | nunca",
)
TOUR_HEADING = Words(
    en="structure | layout | director(?:y|ies)", pt="estrutura | pastas | diretorios"
)
# Says that a drawn tree is a layout to follow.
LAYOUT_TO_FOLLOW = Words(
    en=r"each | follows? | examples? | co-?locat\w+", pt="cada | siga | segue | exemplos?"
)
CAVEAT = Words(
    en="never | always | must | do not | don't | generated | legacy",
    pt="nunca | sempre | deve | nao | gerad[oa]s? | legado",
)
_MONTH_EN = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_MONTH_PT = r"(?:jan|fev|mar|abr|mai|jun|jul|ago|set|out|nov|dez)[a-z]{0,6}\.?"
WRITTEN_DATE = Words(
    en=rf"(?:[0-3]?\d )?{_MONTH_EN} (?:[0-3]?\d, )?20\d\d",
    pt=rf"(?:[0-3]?\d (?:de )?)?{_MONTH_PT} (?:de )?20\d\d",
)
BEFORE_A_DATE = Words(en="on | in | update | session", pt="em | sessao")
DIARY_HEADING = Words(
    en=r"""change ?log | (?:version |change |project )?history | (?:session|work) log
        (?:recent|latest) (?:\w+ )?(?:changes|updates|work|fixes|improvements|solutions)""",
    pt=r"""historico(?: de (?:mudancas|alteracoes|versoes|correcoes|sessoes)(?: \w+)?)? | diario
        (?:mudancas|alteracoes|atualizacoes|correcoes) recentes
        ultimas (?:mudancas|alteracoes)""",
)
LESSON = Words(
    en="never | always | must | should | do not | don't", pt=r"nunca | sempre | deve\w* | evite"
)
