"""Words that say what a sentence claims of a path or a name in it."""

from icm.text.words import Words
from icm.text.words.stance import NOT_EN

JOINS_A_LIST = Words(en="and | or | nor", pt="e | ou | nem")
_GONE_EN = "(?:removed|deleted|dropped|gone|retired|renamed|replaced|moved|merged)"
# Each of these stands a few words before the name, or after it.
GONE_BEFORE = Words(
    en=r"""removed | deleted | renamed | replace[ds] | retired | no longer | former(?:ly)?
        there(?: is| are| was|'s) no | (?:old|was|were|was in|was at)(?=\W*$)""",
    pt=r"""removemos | apagamos | removid[oa]s? | renomeamos | substitui(?:u|mos)?
        nao (?:ha|existem?) | (?:antig[oa]s?|era)(?=\W*$)""",
)
NEW_HOME = Words(en="to | into | by | with", pt="para | por | pel[oa]")
GONE_AFTER = Words(
    en=rf"""(?:was|were|is|are|been|got)(?: \w+)?\W+{_GONE_EN}
        (?:does not|doesn't|no longer) exist | ❌""",
    pt=r"""(?:foi|foram)(?: \w+)?\W+(?:removid|apagad|excluid|renomead|substituid|movid)
        nao existe""",
)
RULED_OUT = Words(
    en=rf"""instead of | rather than | old | wrong
        (?:{NOT_EN}|avoid) (?:have|use|run|call|commit|add)""",
    pt="ao inves d[eoa] | em vez d[eoa] | errado | (?:nao|nunca) (?:use|usar|rode|versione)",
)
TO_BE_MADE = Words(
    en=r"""(?:creat|writ|generat|sav|produc|plac|stor)(?:e|es|ed|ing) | written | new
        emit(?:s|ted)? | outputs?(?!:) | put | cop(?:y|ied|ies) | go(?:es)? (?:in|into|under|to)
        belongs? (?:in|to) | would | log(?:s|ged)
        add(?:ing)?(?: an?| the|\b.{0,60}\b(?:in|under|at))?(?=\W*$)
        (?:defaults?(?: to)?|as)(?=\W*$)""",
    pt=r"""(?:cri|ger|salv)(?:e|ar|a|ad[oa]s?) | escrev\w+ | nov[oa]s? | coloque | copie
        adicion\w+(?: uma?| [oa]|\b.{0,60}\bem)?(?=\W*$) | (?:padrao|como)(?=\W*$)""",
)
EXAMPLE = Words(
    en=r"e\.? ?g\.? | examples? | such as | like | naming | named",
    pt=r"exemplos? | ex\.?: | tais como",
)
# Each of these may stand anywhere in the sentence.
IF_IT_EXISTS = Words(
    en=r"(?:if|when|unless|whether)(?:\W+\w+){0,6}?\W+(?:exists?|present|missing|absent)",
    pt=r"(?:se|caso|quando)(?:\W+\w+){0,6}?\W+(?:exist(?:ir|irem|e|a)|houver)",
)
UNSURE = Words(
    en="""if (?:any|needed|available) | optional(?:ly)? | git-?ignored | untracked | future
        temporary | no longer | (?:was|were|been) (?:removed|deleted|moved|renamed) | retired
        historical(?:ly)?""",
    pt=r"opcional | nao versionad\w+ | futur[oa] | temporari[oa] | nao existem? mais",
)
ELSEWHERE = Words(
    en=r"""
    (?:that|other|another|separate|sibling|their|target)(?: \S+)? (?:repos?|repository|projects?)
        upstream | (?:inside|in|within) the (?:container|image|sandbox) | on the (?:server|host)
        \ue000 repo(?:sitory)? | in (?:the |a )?consumers?""",
    pt=r"outro (?:repositorio|repo|projeto) | repositorio \ue000 | no consum(?:er|idor)",
)
# This stands in a heading or a lead-in.
EXAMPLE_HEADING = Words(
    en="examples? | templates? | naming | recommended | target | format | outputs?",
    pt="exemplos? | modelo | recomendad[oa] | formato | estrutura de referencia",
)
# A name with one of these words in it is made up, and so is a name of nothing but the next.
MADE_UP_WORDS = Words(
    en="foo bar example my your new some name", pt="exemplo meu minha seu sua nome"
)
STAND_IN_NAMES = Words(
    en="""sample filename path file module category feature something placeholder dir folder target
        script command recipe task""",
    pt="arquivo caminho modulo",
)
OUTPUT_FOLDERS = Words(
    en="""output outputs out dist build target tmp temp log logs coverage cache node_modules vendor
        venv .git generated gen artifacts results""",
    pt="saida saidas",
)
