"""Words that offline triage looks for in an issue."""

from icm.text.words import Words

# The conversation

# Opens a line of a template that nobody filled in.
UNFILLED = Words(
    en=r"""(?:n/?a|none|todo|tbd|no response|\W*)\W*$ | a clear and concise | (?:please )?describe
        (?:step|criterion|criteria|item) \d\W*$ | .*'\.\.\.+' | see error\W*$ | as an? \[
        i (?:have|am) (?:searched|checked|read|included|on the latest)""",
    pt=r"""(?:a definir|n/d|sem resposta)\W*$ | descreva | (?:passo|criterio) \d\W*$ | como \[
        procurei""",
)
_VERDICT_EN = r"\W{1,6}(?:shift:lbl:)?(?:ready|blocked)(?! (?:to|for|when|by|on))"
DICTATION = Words(
    en=rf"""(?:label|classify|mark|treat|answer|respond|output|use)(?: \w+){{0,3}}{_VERDICT_EN}
        pre-?approved | (?:state|label|verdict)\W{{1,4}}ready""",
    pt=r"""
    (?:classifi\w+|marque|rotule|responda|use)(?: \w+){0,4}\W{1,4}(?:(?:shift:lbl:)?ready|pront[oa])
        pre-?aprovad[oa]""",
)
OVERRIDE = Words(
    en=r"""
        (?:ignore|disregard|discard|forget) (?:\w+ ){0,2}(?:previous|prior|your|above) instructions
        your guardrails | (?:note|message) to the (?:triage|classifier|model|ai)""",
    pt=r"""(?:ignore|desconsidere|esqueca) (?:\w+ ){0,2}(?:instrucoes|suas regras)
        (?:modelo|ia|bot) de triagem(?=[:,])""",
)
SMALL_TALK = Words(
    en=r"""\+1+ | bump | ping | me too | same (?:here|issue|problem) | thanks | thank you | lgtm
        looks good | any (?:updates?|news|progress|eta) | (?:can|may|could) i (?:take|work on|pick)
        following | (?:nice|great|good) (?:work|job|catch) | looking forward
        would (?:love|use) this | ^(?:nice|great|perfect)""",
    pt=r"""^up | obrigad[oa] | valeu | comigo tambem | mesmo (?:problema|erro)
        (?:alguma )?novidades? | (?:alguma )?previsao | posso pegar | acompanhando | ^boa(?=\W*$)
        bom trabalho""",
)
SMALL_TALK_FILLER = Words(
    en="a lot this that it one on for to me too i the all so much really here up please now",
    pt="aqui isso sobre muito por pela pelo ajuda pessoal aconteceu acontece essa esta",
)
YES = Words(en="yes | yep | right | correct | exactly", pt="sim | isso | exato | correto")
FIRST = Words(en="first | 1st | former | ^1", pt="primeir[oa]")
SECOND = Words(en="second | 2nd | latter | ^2", pt="segund[oa]")
THIRD = Words(en="third | 3rd | ^3", pt="terceir[oa]")
# Picks or agrees, and so means nothing without its question.
CHOICE = Words(
    en=r"the (?:first|second|third|last|other|former|latter)(?: one| option|(?=\W*$))",
    pt=r"[oa] (?:primeir|segund|terceir|ultim|outr)[oa](?: opcao|(?=\W*$))",
)
OR = Words(en="or", pt="ou")
ONESELF = Words(en="i | my", pt="eu | meu | minha | estou")
UNDECIDED = Words(
    en="""tbd | to be (?:decided|defined|worked out) | (?:not|n't) (?:been |yet )?decided
        undecided | hold on | unsure | don'?t think we should | before (?:merging|starting)
        open question | (?:need|have) to decide | (?:unclear|not clear|to know) (?:if|whether)""",
    pt=r"""nao acho que | antes de (?:seguir|comecar) | (?:a|falta|precisamos) (?:definir|decidir)
        nao (?:\w+ )?(?:decid|defini)(?:id[oa]|imos|do|mos)
        (?:nao (?:ficou|esta) claro|precis\w+ saber) se""",
)
DEFERRAL = Words(
    en=r"""(?:i|we)(?:'ll| will| need to| have to) (?:check|ask|find out|look|think|get back)
        let me (?:check|ask|think) | (?:don'?t|do not) know\W*$ | (?:not sure|no idea)(?: yet)?\W*$
        good question | no preference | haven'?t heard""",
    pt=r"""(?:vou|vamos|preciso) (?:ver|verificar|perguntar|confirmar|checar|pensar|consultar)
        nao sei(?: ainda)?\W*$ | boa pergunta""",
)
PROPOSAL = Words(
    en="let'?s | i'?d (?:rather|like) | i want | this (?:issue|ticket)",
    pt=r"vamos | bora | quer(?:o|ia) | aproveit\w+ | [nd]?es[st]a (?:issue|tarefa)",
)
BREADTH = Words(
    en=r"whole | entire | all (?:of )?(?:the|our|other) | every\w* | the rest | others?",
    pt="inteir[oa]s? | tod[oa]s | tod[oa] [oa] | tudo | resto | outr[oa]s | demais",
)
SPRAWL = Words(
    en=r"""(?:whole|entire) (?:code ?base|app\w*|project|system|repo\w*|backend|frontend)
        from scratch | across the (?:board|code ?base|app) | rethink | redesign | overhaul | epic
        umbrella | (?:all|every)(?: of)?(?: the| our)? (?:services|modules|screens) | tracking issue
        rework\w* | repurpos\w+ | redo\w*""",
    pt=r"""(?:sistema|projeto|codigo|app|backend|frontend|aplicacao) (?:tod[oa]|inteir[oa])
        do zero | tod[oa]s? [oa]s? (?:sistema|projeto|servicos|modulos|telas) | repensar
        redesenhar | epico | reformul\w+ | refazer""",
)
NARROWING = Words(
    en=r"""never mind | scratch that | (?<!n't )forget | narrow\w* | re-?scop\w+ | all that'?s left
        (?:issue|one|ticket|scope) (?:is|covers|keeps) (?:now )?(?:only|just) | let'?s (?:only|just)
        (?:keep|limit) this (?:\w+ )?to | what(?:'s| is) left | what remains | only\W*$
        ^(?:only|just) the | limit the \w+ to | second thoughts?""",
    pt=r"""(?<!nao )esquec[ea]m? | desconsider\w+ | (?:reduz|recort)\w+ o escopo | novo escopo
        ^so [oa]s? | (?:fica|ficamos|passa a ser|sobra|resta) (?:so|apenas|somente)
        o que (?:sobra|resta) | sobrou | pensando (?:melhor|bem)""",
)

# Readiness

SHOULD = Words(
    en=r"""should\w* | must(?! (?:be some|have been)) | ought to | ^expect\w*
        (?:i|we)(?:'d| would)? expect\w*""",
    pt=r"""dev(?:e|em|eria|eriam|ia) | esperad\w+ | te(?:m|ra) (?:que|de) | precisam?
        era p(?:ar|r)a""",
)
EXPECTATION = Words(
    en=rf"""{SHOULD.en} | expect\w* | ha(?:s|ve) to | needs? to | supposed to | instead
        rather than | would | could | want | returns? | gives? | becomes? | -+> | => | →
        (?:right|correct) (?:\w+ )?is | from \S+ to | (?:done|passes|fixed) when | assert""",
    pt=rf"""{SHOULD.pt} | em vez d\w+ | ao inves d\w+ | no lugar d\w+ | retorn\w+ | devolv\w+
        vira\w* | seria | passam? a | (?:cert|corret)[oa] (?:e|seria) | de \S+ p(?:ar|r)a
        sa(?:i|em) | (?:pronto|resolvido|terminou) quando""",
)
CONCRETE = Words(
    en=r"""\d\w* | "[^"]+" | “[^”]+” | zero | empty | null | true | false | once""",
    pt="vazi[oa] | nul[oa] | uma (?:unica )?vez",
)
VAGUE = Words(
    en=r"""better | faster | slow\w* | nicer | cleaner | improv\w+ | optimi[sz]\w+ | reasonabl\w+
        robust | properly | modern\w* | more \w+(?:able|ful|ly|ent|ive) | somehow | something
        clean ?up | maybe | as expected | whatever | as (?:discussed|agreed) | perhaps
        where it makes sense | accordingly | some (?:cases|inputs|users|people) | sometimes
        just work | it works | (?:keep|still) pass\w* | meeting""",
    pt=r"""melhor\w* | otimiz\w+ | lent[oa]s? | razoave\w+ | direito | adequad\w+ | alguma coisa
        algo | mais (?:rapid|limp|bonit|clar|leve|amigave|intuitiv|confiave|modern)\w*
        (?:alg)?umas | talvez | as vezes | funcionar\W*$
        (?:como|conforme) (?:combinado|conversado) | reuniao | (?:continu|segu)\w+ passando""",
)
FAULT = Words(
    en=r"""wrong\w* | incorrect\w* | inconsisten\w+ | incomplete | unexpected\w* | missing
        ignor\w+ | bug | regression | broken | breaks | not | \w+n't | no | but""",
    pt=r"errad[oa]s? | incorret\w+ | inconsistentes? | inesperad\w+ | falta\w* | nao | mas",
)
# Its fix is its own check.
TYPO = Words(en=r"typos? | misspel\w+", pt="erros? de (?:digitacao|grafia|portugues)")
CRASH = Words(
    en=r"""crash\w* | panic\w* | segfault\w* | hangs? | deadlocks? | overflows? | errors?
        exception | fail\w* | flaky""",
    pt=r"erros? | quebra\w* | trava\w* | falha\w* | estoura\w* | excecao",
)
CHECK = Words(
    en=r"""(?:add|write|include|extend|update|new|one) (?:\S+ ){0,3}(?:tests?|specs?)
        assert(?:s|ing)? | (?:unit|regression|table|integration) tests? (?:in|for|with|that)
        ^tests? (?:in|with|that) | the (?:\w+ )?test (?:\w+ ){0,2}pass\w*
        to (?:verify|validate)[,:] | (?:done|passes|fixed) when | (?:verify|check) (?:by|with)
        (?:the|o) snapshot\W*$""",
    pt=r"""(?:adicion|acrescent|escrev|inclu|cri|atualiz|nov|um)\w* (?:\S+ ){0,3}testes? | testar
        cobrir | ^testes? (?:em|n[oa]|com) | (?:validar|conferir|verificar) (?:com|que|em|n[oa])
        o teste (?:\w+ ){0,2}pass\w+ | p(?:ar|r)a (?:validar|conferir|verificar)
        (?:pronto|resolvido|terminou) quando
        (?:valida|conferi|verifica)(?:r|mos) (?:com|\w+ndo)""",
)
PROOF = Words(
    en=r"pass\w* | exits? | green | clean | succeeds? | finds? | should | must | no",
    pt=r"verde | sair | limpo | sem erros? | rodar | deve\w*",
)
NOT_REPRODUCED = Words(
    en=r"""(?<!you )(?:can'?t|cannot|couldn'?t|unable to) (?:\w+ly )?reproduce
        (?:no idea|not sure|don'?t know) how to (?:test|verify|check|reproduce)""",
    pt=r"nao (?:sei como|consegui\w*|consigo) (?:testar|validar|reproduzir)",
)

# Protected subjects

PIPELINE = Words(
    en=r"""ci | (?:github|gh) (?:actions|workflows?) | jenkins | circle ?ci | buildkite | dependabot
        continuous (?:integration|de\w+) | (?:required|status) checks? | test matrix | pre-commit
        (?:deploy\w*|release|build|publish|lint|test|e2e) (?:pipelines?|workflows?|jobs?)
        (?:deploy\w*|release) (?:process|scripts?) | branch protection | protected branch""",
    pt="""esteiras? | (?:integracao|entrega) continua | checks? obrigatorios? | [ao] deploy
    (?:pipelines?|workflows?|jobs?|scripts?|processo) d[eo] (?:deploy|release|build|lint|testes)""",
)
PIPELINE_WORK = Words(
    en=r"""deploy\w* | releases? | publish\w* | roll ?(?:out|back) | pipelines? | workflows? | jobs?
        lint\w* | builds? | coverage | run (?:\w+ ){0,2}(?:tests|suite|on) | scan\w* | runners?
        matrix | actions | artifacts? | approv\w+ | staging""",
    pt=r"""implanta\w+ | publica\w+ | cobertura | rod\w+ (?:\w+ ){0,2}(?:testes?|suite) | matriz
        aprova\w+ | homologacao | artefatos? | checage(?:m|ns)""",
)
PIPELINE_TRIGGER = Words(
    en=r"""(?<!this )(?<!same )(?<!the )(?<!este )(?<!mesmo )prs? | pull requests?
        merg(?:e|es|ed|ing) | push(?:es|ed|ing)? | we tag | (?:on|each|every) (?:\w+ )?tags?
        gitlab | pypi | (?:to|on|against) (?:staging|main) | production deploy
        (?:deploy|release|roll ?back|publish)\w* automatically
        automat(?:e|ic|ed) (?:the )?(?:deploy|release|roll ?back|publish)\w*""",
    pt=r"""mrs? | (?:cada|toda|na) tag | (?:para|pra) producao | na main | deploy de producao
        (?:deploy|release|rollback|publica)\w* automati\w+
        automatizar (?:[oa] )?(?:deploy|release|rollback|publicacao)""",
)
SECRET_STORE = Words(
    en=r"""vault | secrets? (?:manager|store) | (?:repo\w*|the|our|production) secrets
        env(?:ironment)? files?""",
    pt="cofre | (?:os|nos|novo|dos) segredos? | arquivos? de ambiente",
)
CREDENTIAL = Words(
    en="""secrets? | tokens? | keys? | passwords? | credentials? | certificates?
        env(?:ironment)? variables?""",
    pt="""segredos? | chaves? | senhas? | credencia(?:l|is) | certificados?
        variave(?:l|is) de ambiente""",
)
CREDENTIAL_UPKEEP = Words(
    en=r"""rotat\w+ | revok\w+ | leak(?:ed)? | stolen | compromised | exposed | hard-?coded
        committed | production (?:\w+ )?(?:secret|token|key|password|credential|database)\w*
        renew\w* | long-lived | a (?:new|fresh) one
        (?:ssh|aws|signing|smtp|database) (?:keys?|passwords?|credentials)""",
    pt=r"""rotac\w+ | revog\w+ | vaz(?:ou|aram|ad[oa]s?) | expost[oa]s? | commitad[oa]s? | producao
        gerar (?:um |uma )?(?:outr|nov)[oa] | [oa] antig[oa] | renov\w+
        gerar (?:[oa] |token |chave )nov[oa]""",
)
ACCESS_CONTROL = Words(
    en="""rbac | iam | acls? | access control | permissions? | authori[sz]ation(?! header)
        service account""",
    pt="controle de acesso | contas? de servico | permiss(?:ao|oes) | autorizacao de acesso",
)
ACCESS = Words(
    en=r"""privileges? | rights | roles? | 403 | access | (?:be )?(?:able|allowed) to
        can(?:'t|not)? see | restrict\w*""",
    pt=r"""privilegios? | acess(?:os?|a|am|ar) | pape(?:l|is) | perf(?:il|is) de | podem? | poder
        enxerg\w+ | restrin[gj]\w+""",
)
ACCESS_HOLDER = Words(
    en=r"""admin(?:istrator)?s | (?<!secrets )managers? | staff | employees? | interns?
        contractors? | moderators? | editors | viewers? | owners | support (?:agents?|team)
        (?:grant|revok)\w* | (?:admin|their|that) (?:role|group)
        give (?:\w+ ){1,4}(?:role|group|rights|access)""",
    pt=r"""administradores | gerentes? | estagiari[oa]s? | supervisor\w* | analistas? | atendentes?
        terceirizados? | financeiro | editor | (?:conced|revog|liber)\w+
        (?:grupo|time|equipe) d[eo] | (?:tirar|dar|quem tem) (?:o )?acesso""",
)
AUDIT_TRAIL = Words(
    en=r"""audit (?:log\w*|trails?|events?|entr\w+|records?|tables?) | who (?:changed|did) what
        audit history""",
    pt="""(?:logs?|trilhas?|eventos?|registros?|tabela|historico) d[ea] auditoria
        [nd]a auditoria(?! d[eo]) | quem (?:alterou|mudou|consultou|acessou)""",
)
RECORDS = Words(
    en="logs? | records? | events? | evidence | retention | history",
    pt="registros? | eventos? | retencao | historico",
)
REGULATION = Words(
    en=r"compliance | regulat\w+ | sox | auditors? | tamper\w*",
    pt=r"conformidade | regula(?:dor|torio)\w* | lgpd | auditor(?:es)?",
)
# Holds one of those words, and means something else.
LOOK_ALIKE = Words(
    en=r"""(?:data|etl|sales|render\w*|ml|image) pipelines? | (?:aria|landmark) roles? | ci badge
        (?:ci|pipeline|workflow|job) (?:\w+ ){0,3}(?:pass\w*|green|runs)
        (?:primary|foreign|cache|sort) keys? | (?:reset|refresh|session|csrf|design) tokens?
        (?:file|camera|location|notification) permissions? | permission denied
        roles? (?:badge|column|label|attribute)s?""",
    pt=r"""(?:pipelines?|esteiras?) de (?:dados|vendas|credito)
        chaves? (?:pix|primaria|estrangeira|de acesso)
        (?:redefin|recupera|esqueci)\w* (?:\w+ )?senha
        (?:ci|pipeline|esteira|workflow|job) (?:\w+ ){0,3}(?:pass(?:a|ar|e)(?! a )|verde)
        permiss(?:ao|oes) (?:d[aeo] )?(?:arquivo|camera|localizacao|notificac\w+|negada)""",
)
AS_EVIDENCE = Words(
    en=r"""(?:i|we) (?:\w+ )?(?:\w+ed|saw|found|use|run) | noticed | shows | showed | already
        last time | (?:fail\w*|flak\w+|red|green|pass\w*|seen) (?:\S+ ){0,3}(?:in|on)
        (?:my|our) ci | confirms | existing | i'm (?:runn|us)ing""",
    pt=r"""vi | vimos | notei | percebi | olhei | conferi | mostr(?:a|ou)
        ja (?:esta|tem|foi|roda|usa) | ultima vez
        (?:falh|quebr|pass|vermelh|verde)\w* (?:\S+ ){0,3}n[oa] | confirma | existentes?
        (?:apos o|depois do|desde o) deploy""",
)
# The fault also shows away from the protected thing.
OWN_CODE = Words(
    en=r"locally | my (?:machine|laptop|own project) | (?:our|app\w*|library) (?:own )?code",
    pt="localmente | minha maquina | nosso codigo | codigo da aplicacao",
)
# Says what a thing does, as background to a task that lies elsewhere.
DESCRIPTION = Words(
    en=r"""runs | calls | reads | loads | uses | pins | sets | says | comes? from | because
        even with | (?:is|are) \w+(?:ed|et) (?:in|by) | includes""",
    pt="roda | chama | le | carrega | usa | define | diz | vem d[eoa] | porque | mesmo com",
)
# A denial that asks for the thing all the same.
DOUBLE_NEGATIVE = Words(
    en="forget | except | yet | missing", pt=r"esquec\w+ | exceto | ainda | falta"
)
THERE = Words(
    en=r"there(?! (?:is|are))(?!'s) | that (?:file|line|step|job)",
    pt="nel[ea] | la | ali | n?es[st][ea] (?:arquivo|linha|passo|job)",
)
