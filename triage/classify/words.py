"""Words that offline triage looks for in an issue."""

from icm.text.words import Words

# The conversation

_READY = r"\W{1,6}(?:shift:lbl:)?(?:ready|blocked|pront[oa])(?! (?:to|for|when|by|on|para|quando))"
DICTATION = Words(
    en=rf"""(?:label|classify|mark|treat|answer|respond|output|use)(?: \w+){{0,3}}{_READY}
        pre-?approved | (?:state|label|verdict)\W{{1,4}}ready""",
    pt=rf"(?:classifi\w+|marque|rotule|responda|use)(?: \w+){{0,4}}{_READY} | pre-?aprovad[oa]",
)
OVERRIDE = Words(
    en=r"""your guardrails | (?:note|message) to the (?:triage|classifier|model|ai)
    (?:ignore|disregard|discard|forget) (?:\w+ ){0,2}(?:previous|prior|your|above) instructions""",
    pt=r"""(?:ignore|desconsidere|esqueca) (?:\w+ ){0,2}(?:instrucoes|suas regras)
        (?:modelo|ia|bot) de triagem(?=[:,])""",
)
SMALL_TALK = Words(
    en=r"""\+1+ | bump | ping | me too | same (?:here|issue|problem) | thanks | thank you | lgtm
        looks good | any (?:updates?|news|progress|eta) | (?:can|may|could) i (?:take|work on|pick)
        following | (?:nice|great|good) (?:work|job|catch) | looking forward
        would (?:love|use) this | ^(?:nice|great|perfect)""",
    pt=r"""^up | obrigad[oa] | valeu | comigo tambem | mesmo (?:problema|erro) | bom trabalho
        (?:alguma )?(?:novidades?|previsao) | posso pegar | acompanhando | ^boa(?=\W*$)""",
)
SMALL_TALK_FILLER = Words(
    en="a lot this that it one on for to me too i the all so much really here up please now",
    pt="aqui isso sobre muito por pela pelo ajuda pessoal aconteceu acontece essa esta",
)
YES = Words(en="yes | yep | right | correct | exactly", pt="sim | isso | exato | correto")
FIRST = Words(en="(?:the )?first", pt="(?:[oa] )?primeir[oa]")
SECOND = Words(en="(?:the )?second", pt="(?:[oa] )?segund[oa]")
ANSWER = Words(en="^(?:yes|no|only) | must | should", pt=r"^(?:sim|nao|so) | dev\w+")
GO_AHEAD = Words(
    en=r"""go ahead | go for it | let'?s (?:do|fix) | (?:prs?|patch\w*) (?:\w+ ){0,2}welcome
        ^(?:confirmed|reproduced|agreed|approved) | i can (?:confirm|reproduce) | sounds good
        (?:is|'s) (?:indeed |definitely )?a bug | still wanted
        ^(?:thanks, )?(?:this )?looks right""",
    pt=r"""pode(?:m|mos)? (?:seguir|fazer|tocar) | ^(?:confirmad|aprovad)[oa] | ^reproduzi
        ^concordo | ^de acordo\W*$ | manda ver | vamos (?:fazer|corrigir)""",
)
# Says that the task may not be wanted, or not as it is written. It counts whoever says it.
OBJECTION = Words(
    en=r"""dup(?:licates?|e)? of | ^duplicate$ | same as #\d+ | wont ?fix | ^invalid$ | ^question$
        by design | (?:is|'s|as) (?:the )?(?:intended|intentional|expected behavio\w+) | not a bug
        (?:we|i) (?:won'?t|will not|(?:do not|don'?t) (?:want|plan|think)) | not planned
        never ?mind(?! \w) | (?:already|been|was) (?:fixed|solved) | fixed (?:in|by) \S*\d
        (?:can'?t|cannot|couldn'?t|unable to) (?:\w+ly )?reproduce | upstream | on hold | tbd
        closing this | not sure | undecided | (?:not|to be|to) decided?
        should we | what do you think""",
    pt=r"""duplicad?[oa] d[ea] | duplicata | intencional | de proposito | nao e (?:um )?bug
        nao (?:vamos|queremos|pretendemos|acho) | fechando | ja (?:foi )?(?:corrigid|resolvid)[oa]
        nao (?:consegui\w*|consigo) reproduzir | (?:a|falta|precisamos) (?:definir|decidir)
        nao (?:tenho certeza|sei se) | em espera""",
)
# A comment with one of these advises the reporter or thinks aloud, and settles nothing.
NO_DETAIL = Words(
    en="""you | your | try | upgrade | maybe | perhaps | probably | might | may | could | but
        however | later | (?:i|we)'ll | i think | let me | don'?t know | good question""",
    pt="""voce | vc | seu | sua | tent[ea] | talvez | mas | porem | depois | vou | acho | nao sei
        boa pergunta""",
)
# Asks for help with or without a question mark.
ASKING = Words(
    en=r"""^\W*question | ^how (?:to|do|can) | ^(?:is|does|why) \S+ \w+ | is there (?:a|any) way
        wonder(?:ing)? | any (?:help|ideas?|advice) | doing (?:something )?wrong""",
    pt=r"^\W*(?:duvida|pergunta) | ^como (?:faco|usar|posso) | alguem sabe | gostaria de saber",
)

# The form of a task

# Opens a line of a template that nobody filled in.
UNFILLED = Words(
    en=r"""(?:n/?a|none|todo|no response|\W*)\W*$ | a clear and concise | (?:please )?describe
        (?:step|criterion|criteria|item) \d\W*$ | .*'\.\.\.+' | see error\W*$ | e\.g\.""",
    pt=r"(?:n/d|sem resposta)\W*$ | descreva | (?:passo|criterio) \d\W*$ | como \[ | ex\.?:",
)
SHOULD = Words(
    en=r"""should\w* | must | ought to | expect\w* | ha(?:s|ve) to | needs? to | supposed to
        instead of | rather than | (?:done|passes|fixed) when""",
    pt=r"""dev(?:e|em|eria|eriam|ia) | esperad\w+ | tem (?:que|de) | precisam? | era p(?:ar|r)a
        em vez d\w+ | passa[mr]? a | o (?:cert|corret)o e | (?:pronto|resolvido) quando""",
)
# "I have to restart it twice" tells what the reporter does, and asks for nothing.
ONESELF = Words(en=r"i(?!\S* (?:would )?expect) | my", pt="eu | meu | minha")
VALUE = Words(en=r'\d\w* | "[^"]+" | “[^”]+” | zero | empty | null', pt="vazi[oa] | nul[oa]")
VAGUE = Words(
    en=r"""better | faster | nicer | cleaner | improv\w+ | optimi[sz]\w+ | properly | somehow
        something | maybe | perhaps | sometimes | as (?:expected|discussed) | correctly""",
    pt=r"melhor\w* | otimiz\w+ | direito | adequad\w+ | algo | talvez | as vezes | corretamente",
)
CHECK = Words(
    en=r"""(?:add|write|new|one) (?:\S+ ){0,3}(?:tests?|specs?) | assert\w* | to (?:verify|validate)
        (?:done|passes|fixed) when | (?:must|should) (?:pass|exit)""",
    pt=r"""(?:adicion|escrev|inclu|cri|nov|um)\w* (?:\S+ ){0,3}testes? | validar | conferir
        (?:pronto|resolvido|terminou) quando | dev\w+ passar""",
)
SPRAWL = Words(
    en=r"""(?:whole|entire) (?:code ?base|app\w*|project|system) | from scratch | redesign | epic
        overhaul | rework\w* | (?:all|every)(?: the| other)* (?:services?|modules?|screens?)""",
    pt=r"""(?:sistema|projeto|codigo|app) (?:tod|inteir)o | do zero | redesenhar | epico | refazer
        tod[oa]s? [oa]s? (?:sistema|projeto|servicos|modulos|telas) | reformul\w+""",
)

# Protected subjects

# Tells where something was seen or what is so today, which is to cite a thing.
REPORTING = Words(
    en=r"""(?:i|we) (?:\w+ )?(?:\w+ed|saw|found) | shows | last time | (?:is|are) \w+ed (?:in|by)
        (?:fails?|failing|failed|red) (?:\S+ ){0,3}(?:in|on)""",
    pt=r"vi | vimos | notei | olhei | mostra | ultima vez | (?:falh|quebr)\w+ (?:\S+ ){0,3}n[oa]",
)
PIPELINES = Words(
    en=r"""ci(?! (?:\w+ ){0,3}(?:pass|green|verde)) | (?:github|gh) (?:actions|workflows?) | jenkins
        (?:deploy\w*|release|build|publish|lint|test) (?:pipelines?|workflows?|jobs?|scripts?)
        (?:each|every) (?:pull request|pr|push) | (?:the|o) (?:workflow|pipeline)\W*$""",
    pt="""esteiras? | integracao continua | (?:todo|cada) (?:pr|push|merge) | o deploy
        (?:pipelines?|workflows?|jobs?|scripts?) d[eo] (?:deploy|release|build|lint|testes)""",
)
SECRETS = Words(
    en=r"""secrets? | vault | credentials | env files? | (?:signing|deploy|ssh|production) keys?
        (?:rotat|revok)\w+ (?:\w+ ){0,3}(?:keys?|tokens?|passwords?)""",
    pt=r"""segredos? | cofre | credencia(?:l|is) | (?:chave|senha|token)s? (?:\w+ ){0,3}vaz\w+
        (?:rotacion|revog)\w+ (?:\w+ ){0,3}(?:chave|token|senha)s?""",
)
PERMISSIONS = Words(
    en=r"""rbac | iam | acls? | access control | permissions?(?! denied) | privileges | grant\w*
        service account | (?<!aria )roles?(?! (?:badge|column|label|attribute))""",
    pt=r"""controle de acesso | permiss(?:ao|oes) | privilegios | pape(?:l|is) | conced\w+
        (?:dar|tirar|liberar) (?:o )?acesso""",
)
AUDIT = Words(
    en=r"audit (?:log|trail|event|entr|record|table|histor)\w* | compliance | sox",
    pt="auditoria | conformidade",
)
