"""Words that tell an instruction from a description."""

from icm.text.words import Words

# These command even where the layout suggests a description, and never open a mere step.
ALWAYS_OR_NEVER = Words(en="always never", pt="sempre nunca jamais")
BINDING_VERBS = Words(en="avoid prefer don't", pt="evite evitar prefira preferir")
ORDER_OPENER = Words(en="make sure | be sure")
RELATIVE_PRONOUNS = Words(en="that which who what", pt="que")
COMMANDING_VERBS = Words(en="use keep ensure")
# Takes a verb, and then binds: "only use".
BINDS_A_VERB = Words(en="only", pt="nao apenas somente so")
DUTY = Words(
    en=r"""must | mustn't | shall | should(?! (?:see|now|look|print|show|output)) | shouldn't
        (?:you|we)(?: \w+)? (?:need to|have to|never|always|do not|don't|cannot|can't|prefer)
        (?:is|are) (?:strictly )?(?:forbidden|prohibited|banned|not allowed|mandatory|preferred)""",
    pt="""deve(?:m|ra|rao|ria|riam|mos)? | precisa(?:m)? (?:ser|ter|estar) | tem que
        obrigatori[oa]s? | obrigatoriamente | proibid[oa]s? | nao pode(?:m)?""",
)
CONDITION_OPENER = Words(
    en="""when | whenever | if | before | after | for | in | on | to | while | once | unless
        instead | where | by default""",
    pt="""quando | se | antes | depois | apos | ao | para | em | no | na | caso | sempre que | mexeu
        alterou | mudou""",
)
POINTING = Words(
    en="see | refer to | read | consult | go to | check out",
    pt="veja | ver | consulte | consultar | leia",
)
# Running a tool is a rule only with a word on when, or on what not to run.
OPERATING_VERBS = Words(
    en="run execute open start install enable launch",
    pt="rode rodar execute executar abra abrir instale instalar",
)
TIMING = Words(
    en="before | after | first | when | whenever | if | every | until",
    pt="antes | depois | apos | primeiro | quando | se | ao",
)
RULING_OUT = Words(
    en="instead | rather than | not | don't | avoid | never | only",
    pt="em vez | ao inves | nao | nunca | evite",
)
# In a language that inflects them, the imperative of each is worked out.
INFINITIVES = Words(
    pt="""abrir acessar aceitar acrescentar adicionar adotar aguardar ajustar alterar analisar
        apagar aplicar assumir atualizar avisar buscar chamar checar citar colocar comecar comentar
        commitar comparar configurar confirmar considerar converter copiar criar datar declarar
        definir deixar deletar descrever despachar devolver documentar duplicar editar enviar
        escolher escrever esperar esquecer evitar executar explicar exportar extrair filtrar forcar
        formatar garantir gerar gravar guardar ignorar implementar importar incluir indicar informar
        instalar inventar isolar lembrar limitar limpar listar logar mandar marcar mexer misturar
        modificar mostrar mover mudar nomear ordenar organizar padronizar parar passar perguntar
        planejar preencher preservar priorizar procurar propagar publicar pular quebrar registrar
        reiniciar remover renomear repassar respeitar responder retornar reutilizar revisar rodar
        salvar separar substituir testar tipar tocar trabalhar tratar trocar usar utilizar validar
        verificar"""
)
# These command only when an object follows: "Test the …", but not "Test files …".
VERBS_ALSO_NOUNS = Words(
    en="""alias assert audit base batch branch build bump cache call change check clean comment
        commit copy cover default deploy design document export file filter fix flag focus format
        gate group guard handle import index install label limit link lint list load lock log map
        mark match merge mirror mock model name note open order pair patch pin place plan point post
        prefix push query queue record reference release report request reserve return review route
        scope search set sort split start state stop store structure stub support sync tag target
        test throw track trigger type update upgrade version watch work"""
)
VERBS = Words(
    en="""add adhere aim annotate append apply ask assign assume attach avoid await be begin break
        catch centralize choose co-locate colocate combine compare configure confirm consider
        consolidate convert create declare define delegate delete derive describe destructure
        disable discuss drop edit emit enable encapsulate enforce ensure escalate escape exclude
        execute explain expose extend extract favor favour fetch follow forward generate give hide
        ignore implement include inherit initialize inject insert inspect invoke isolate keep lead
        lean leave let leverage look maintain make mention minimize modify move normalize omit opt
        optimize organize override parametrize pass pick prefer prepend preserve prevent prioritize
        propagate propose provide put raise re-run reach read rebase rebuild refactor regenerate
        register reject rely remember remove rename replace reply reproduce require rerun reset
        resolve respect respond restart restore restrict retry reuse rewrite run sanitize save send
        show simplify skip specify stay stick strive suffix suggest take tell think treat trust try
        understand use utilize validate verify wait wrap write""",
    pt="""certifique-se conferir confira corrigir corrija exigir exija expor exponha fazer faca ler
        leia lembre-se manter mantenha pedir peca ponha preferir prefira repetir repita seguir siga
        seja ser subir suba tenha""",
)
OBJECT_STARTS = Words(
    en="""a after against all an any as at before both by each early every everything existing first
        for from how if in it new on one only small that the them these this those to up what
        whether why with your"""
)
# Before one of these, any word that is none of `NOT_VERBS` is a verb: "Bring the …".
ARTICLES = Words(en="the an every each your", pt="o a os as um uma")
NOT_VERBS = Words(
    en="""above across against along alongside although among around behind below beneath beside
        between beyond despite down except hence inside near next once otherwise outside past per
        through throughout today toward under unless unlike until upon whenever wherever whether
        within always never often half twice later given overall therefore however instead rather
        second third"""
)
# After "Track work …", one of these shows that the first word was a verb.
CONTRASTS = Words(en="instead rather over before first not never only")
COPULAS = Words(
    en="is are was were has have live lives happens runs goes", pt="sao fica ficam esta"
)
SENTENCE_FILLERS = Words(
    en="please then also first finally just instead now so but and important note", pt="entao"
)
DECISION_HEADER = Words(
    en="""when | if | situation | scenario | case | condition | instead | don'?t | do | avoid | use
        prefer | rule | correct | wrong | bad | never | queue""",
    pt="""quando | se | situacao | cenario | caso | condicao | evite | evitar | usar | faca | regra
        certo | errado | destino | fila""",
)
ROUTING_HEADER = Words(
    en="""read | load | go to | see | docs? | documents? | files? | paths? | locations? | commands?
        skills? | agents? | description | purpose""",
    pt="leia | ler | arquivos? | caminho | comandos? | descricao",
)
BEFOREHAND = Words(en="before | first", pt="antes | primeiro")
WARNINGS = Words(
    en="gotchas? | pitfalls? | traps? | footguns? | mistakes | lessons | invariants?",
    pt="armadilhas? | pegadinhas? | erros | licoes | invariantes?",
)
ANNOUNCING = Words(
    en="following | these | below | follows", pt="seguintes? | abaixo | estas | estes"
)
# A numbered list under one of these is ranked, and no procedure.
PRINCIPLES = Words(
    en="principles? | guidelines? | conventions? | practices | standards | requirements",
    pt="principios? | diretrizes | convenc(?:ao|oes) | praticas | padroes | requisitos",
)
# A list after one of these says what something does or offers.
DESCRIBING_LEAD_IN = Words(
    en="will | can | that | which | it | they | benefits | features | criteria | you",
    pt="faz | vai | ira | pode | que | beneficios | vantagens | criterios",
)
# Under one of these, a plain order is a step.
PROCEDURE_TITLE = Words(
    en=r"""set(?:ting)? ?up | install\w* | ^\W*(?:adding|creating|updating|add|create)
        adding (?:a|new) | how to | steps? | troubleshooting | getting started | quick ?start
        cookbook | recipes? | playbook | checklist""",
    pt=r"""instala\w+ | configuracao inicial | ^\W*(?:como|adicionando|criando|adicionar|criar)
        passos? | solucao de problemas""",
)
