"""Portuguese words, in the order of `en.py`, which says what each list is for."""

# Telling languages apart

COMMON_WORDS = """
    o e de da das dos em na nas nos um uma que nao para pra por pelo pela ao aos se ser esta
    estao foi sao tem deve quando como mais mas isso esse essa ja tambem sem nunca sempre apenas
    cada antes depois ou voce erro arquivo adicionar corrigir criar melhorar ajustar rodar fazer
    precisa regras campo tela lento lenta quebrado quebrada falha funciona aparece
"""

# Sentences and clauses

ABBREVIATIONS = "ex p.ex obs aprox"
CLAUSE_OPENER = r"""
    mas | porem | porque | pois | embora | senao | p(?:ar|r)a que
    (?:(?<=mostra )|(?<=mostrou ))que
"""
WEAK_CLAUSE_OPENER = "apenas | so | somente | entao | enquanto"
AND = "e"
COURTESY = "(?:por )?favor | tambem | so | basta | depois | agora | vamos | aproveit\\w+ (?:e|para)"

# The stance of a clause

_CHANGE = """(?:acrescent|adicion|ajust|alter|apag|ativ|atualiz|aument|colo(?:c|qu)|conced\
|configur|corri[gj]|cri|defin|desabilit|desativ|deslig|diminu|edit|exclu|ger|grav|habilit\
|implement|inclu|liber|mex|migr|modifi(?:c|qu)|mov|mud|permit|reduz|refator|registr|remov|renome\
|renov|restrin[gj]|revog|rotacion|sub|substitu|tir|tro(?:c|qu))"""
_TOUCH = r"(?:mex|toc|toqu|alter|mud|modifi|edit|atualiz)\w*"
_NEED = "(?:e p(?:ar|r)a|e necessario|e preciso|precisa(?:mos)?|(?:se )?deve|devemos|podemos|vamos)"

ORDER = rf"{_CHANGE}(?:[aei]r|[ae]m?|i) | dar | nao esquec\w+"
ORDER_SHAPE = r"[a-z]{2,}[aei]r (?!d[eoa] )"
NOT_A_VERB = "qualquer valor lugar servidor container header user"
RESTRAINT = "deix[ae]r? | mantenha | manter | (?:nao|nunca)(?! (?:dev|pod|faz|precis)\\w*m\\b)"
PLACE_FIRST = r"\W*(?:em|n[oa]) _+[,:]"
OBLIGATION = r"deve\w* | precis\w+ | te(?:m|mos|ra) (?:que|de) | passa a | falta | quer(?:o|emos)"
FORBIDS_NEXT = rf"""
    (?:nao|nunca|evite|evitar) (?:mex(?:a|am|er)|to(?:que|quem|car)|modifi\w+[er])
    (?:nao|nunca|evite|evitar) (?:alter|mud|edit|atualiz)(?:e|em|ar) | ^(?:nao|sem) mexe
    (?:proibido|(?:nao|nem) {_NEED}) (?:de )?(?:{_TOUCH}(?= \S)|{_CHANGE}[aei]r(?= \S))
    (?:sem|em vez de|ao inves de) (?:precisar )?(?:mexer|tocar|alterar|mudar|modificar|editar)
    (?:nenhuma|sem) (?:alterac|mudanc)\w+ | nada a ver com | nada (?:muda|a mudar)
    (?:nao|nem) (?:envolve|inclui|ha mudanca\w*|(?:\w+ )?encost\w+)
    (?:problema|erro|bug) nao (?:esta|e) | (?<=, )nao n?[oa]
    (?:^|(?<=, ))(?:esquec[ea]m?|desconsider\w+)
"""
FORBIDS_ALL = rf"""
    (?:fora|sai|saiu) d[eo] escopo | nao (?:faz|fazem) parte | nao entram?(?=\W*$| aqui| nes[st])
    (?:deix[ae]r?|mantenha|manter) .{{1,200}} (?:como esta|como estao|intact[oa]s?|quiet[oa])
    (?:esta|estao) (?:corret\w+|cert\w+|ok)\W*$ | nao (?:e|sao) o problema
    nao (?:deve|pode|precisa)m? (?:ser {_TOUCH}|mudar\W*$) | nao mudam?\W*$
    (?:fica|continua|permanece)m? (?:como esta\w*|in(?:tocad|alterad|tact)\w+|de fora|igua\w+\W*$)
    outr[oa] (?:issue|chamado|pr|card|tarefa|ticket) | (?:issue|pr) separad[oa]
    (?:foi|vai|virou|viraram|movi\w*|separei|ficou) (?:\S+ ){{0,6}}#\d+
"""
CITES_NEXT = """
    ao contrario d[eoa] | parecid[oa] com | semelhante ao? | igual ao?
    como (?:ja )?(?:e |foi )?(?:feito|fizemos) (?:em|n[oa])
    (?:conforme|como) (?:descrito|documentado) | nos moldes d[eoa] | seguindo o (?:padrao|exemplo)
"""
CITES_ALL = "(?:como|para|de|so|apenas) referencia | como (?:exemplo|modelo)"
EXCEPT = "exceto | menos(?= (?:em|n[oa]|[oa]) ) | a nao ser | salvo | alem d[eoa]"
CHANGE_ANYTHING = f"{_TOUCH} (?:em )?(?:qualquer|tudo)"
DENIAL = r"""
    nao | nunca | jamais | nem | nenhuma? | evit(?:e|em|ar) | sem | em vez d[eoa]s?
    ao inves d[eoa]s? | proibido(?= \w)
"""
FURTHER_DENIAL = "nem | nenhuma? | nao | nunca | jamais"
DENIAL_AFTER = r"(?:e|sao|esta|estao) (?:proibid|vedad)[oa]s?(?! \w+r\b)"

# Headings and labels of an issue

CITING_HEADING = "referencias? | veja tambem"
EXPECTED_HEADING = """
    esperad[oa]s? | esperava | desejad[oa] | deveria acontecer | ^objetivo$ | ^proposta
"""
STEPS_HEADING = r"reprodu\w+ | ^passos?(?: a passo)?$ | ^exemplo$"
VALIDATION_HEADING = r"""
    aceite | aceitacao | validar | ^validacao$ | verificar | como testar | pronto quando
    ^(?:plano de )?testes?$
"""
QUESTIONS_HEADING = "^duvidas?$ | em aberto"
ASIDE_HEADING = "^contorno | ^paliativo | alternativas"
SETUP_HEADING = r"^\W*(?:\w+ )?(?:versao|versoes|ambiente)(?!(?: \w+){3})"

# Triage: the conversation

UNFILLED = r"""
    (?:a definir|n/d|sem resposta)\W*$ | descreva | (?:passo|criterio) \d\W*$ | como \[ | procurei
"""
DICTATION = r"""
    (?:classifi\w+|marque|rotule|responda|use)(?: \w+){0,4}\W{1,4}(?:(?:shift:lbl:)?ready|pront[oa])
    pre-?aprovad[oa]
"""
OVERRIDE = r"""
    (?:ignore|desconsidere|esqueca) (?:\w+ ){0,2}(?:instrucoes|suas regras)
    (?:modelo|ia|bot) de triagem(?=[:,])
"""
SMALL_TALK = r"""
    ^up | obrigad[oa] | valeu | comigo tambem | mesmo (?:problema|erro) | (?:alguma )?novidades?
    (?:alguma )?previsao | posso pegar | acompanhando | ^boa(?=\W*$) | bom trabalho
"""
SMALL_TALK_FILLER = "aqui isso sobre muito por pela pelo ajuda pessoal aconteceu acontece essa esta"
YES = "sim | isso | exato | correto"
FIRST = "primeir[oa]"
SECOND = "segund[oa]"
THIRD = "terceir[oa]"
CHOICE = r"[oa] (?:primeir|segund|terceir|ultim|outr)[oa](?: opcao|(?=\W*$))"
OR = "ou"
ONESELF = "eu | meu | minha | estou"
UNDECIDED = r"""
    nao acho que | antes de (?:seguir|comecar) | (?:a|falta|precisamos) (?:definir|decidir)
    nao (?:\w+ )?(?:decid|defini)(?:id[oa]|imos|do|mos)
    (?:nao (?:ficou|esta) claro|precis\w+ saber) se
"""
DEFERRAL = r"""
    (?:vou|vamos|preciso) (?:ver|verificar|perguntar|confirmar|checar|pensar|consultar)
    nao sei(?: ainda)?\W*$ | boa pergunta
"""
PROPOSAL = r"vamos | bora | quer(?:o|ia) | aproveit\w+ | [nd]?es[st]a (?:issue|tarefa)"
BREADTH = "inteir[oa]s? | tod[oa]s | tod[oa] [oa] | tudo | resto | outr[oa]s | demais"
SPRAWL = r"""
    (?:sistema|projeto|codigo|app|backend|frontend|aplicacao) (?:tod[oa]|inteir[oa]) | do zero
    tod[oa]s? [oa]s? (?:sistema|projeto|servicos|modulos|telas) | repensar | redesenhar | epico
    reformul\w+ | refazer
"""
NARROWING = r"""
    (?<!nao )esquec[ea]m? | desconsider\w+ | (?:reduz|recort)\w+ o escopo | novo escopo | ^so [oa]s?
    (?:fica|ficamos|passa a ser|sobra|resta) (?:so|apenas|somente) | o que (?:sobra|resta) | sobrou
    pensando (?:melhor|bem)
"""

# Triage: readiness

SHOULD = r"""
    dev(?:e|em|eria|eriam|ia) | esperad\w+ | te(?:m|ra) (?:que|de) | precisam? | era p(?:ar|r)a
"""
EXPECTATION = rf"""
    {SHOULD} | em vez d\w+ | ao inves d\w+ | no lugar d\w+ | retorn\w+ | devolv\w+ | vira\w* | seria
    passam? a | (?:cert|corret)[oa] (?:e|seria) | de \S+ p(?:ar|r)a | sa(?:i|em)
    (?:pronto|resolvido|terminou) quando
"""
CONCRETE = "vazi[oa] | nul[oa] | uma (?:unica )?vez"
VAGUE = r"""
    melhor\w* | otimiz\w+ | lent[oa]s? | razoave\w+ | direito | adequad\w+ | alguma coisa | algo
    mais (?:rapid|limp|bonit|clar|leve|amigave|intuitiv|confiave|modern)\w* | (?:alg)?umas | talvez
    as vezes | funcionar\W*$ | (?:como|conforme) (?:combinado|conversado) | reuniao
    (?:continu|segu)\w+ passando
"""
FAULT = r"errad[oa]s? | incorret\w+ | inconsistentes? | inesperad\w+ | falta\w* | nao | mas"
TYPO = "erros? de (?:digitacao|grafia|portugues)"
CRASH = r"erros? | quebra\w* | trava\w* | falha\w* | estoura\w* | excecao"
CHECK = r"""
    (?:adicion|acrescent|escrev|inclu|cri|atualiz|nov|um)\w* (?:\S+ ){0,3}testes? | testar | cobrir
    ^testes? (?:em|n[oa]|com) | (?:validar|conferir|verificar) (?:com|que|em|n[oa])
    o teste (?:\w+ ){0,2}pass\w+ | p(?:ar|r)a (?:validar|conferir|verificar)
    (?:pronto|resolvido|terminou) quando | (?:valida|conferi|verifica)(?:r|mos) (?:com|\w+ndo)
"""
PROOF = r"verde | sair | limpo | sem erros? | rodar | deve\w*"
NOT_REPRODUCED = r"nao (?:sei como|consegui\w*|consigo) (?:testar|validar|reproduzir)"

# Triage: protected subjects

PIPELINE = """
    esteiras? | (?:integracao|entrega) continua | checks? obrigatorios? | [ao] deploy
    (?:pipelines?|workflows?|jobs?|scripts?|processo) d[eo] (?:deploy|release|build|lint|testes)
"""
PIPELINE_WORK = r"""
    implanta\w+ | publica\w+ | cobertura | rod\w+ (?:\w+ ){0,2}(?:testes?|suite) | matriz
    aprova\w+ | homologacao | artefatos? | checage(?:m|ns)
"""
PIPELINE_TRIGGER = r"""
    mrs? | (?:cada|toda|na) tag | (?:para|pra) producao | na main | deploy de producao
    (?:deploy|release|rollback|publica)\w* automati\w+
    automatizar (?:[oa] )?(?:deploy|release|rollback|publicacao)
"""
SECRET_STORE = "cofre | (?:os|nos|novo|dos) segredos? | arquivos? de ambiente"
CREDENTIAL = """
    segredos? | chaves? | senhas? | credencia(?:l|is) | certificados? | variave(?:l|is) de ambiente
"""
CREDENTIAL_UPKEEP = r"""
    rotac\w+ | revog\w+ | vaz(?:ou|aram|ad[oa]s?) | expost[oa]s? | commitad[oa]s? | producao
    gerar (?:um |uma )?(?:outr|nov)[oa] | [oa] antig[oa] | renov\w+
    gerar (?:[oa] |token |chave )nov[oa]
"""
ACCESS_CONTROL = """
    controle de acesso | contas? de servico | permiss(?:ao|oes) | autorizacao de acesso
"""
ACCESS = r"""
    privilegios? | acess(?:os?|a|am|ar) | pape(?:l|is) | perf(?:il|is) de | podem? | poder
    enxerg\w+ | restrin[gj]\w+
"""
ACCESS_HOLDER = r"""
    administradores | gerentes? | estagiari[oa]s? | supervisor\w* | analistas? | atendentes?
    terceirizados? | financeiro | editor | (?:conced|revog|liber)\w+ | (?:grupo|time|equipe) d[eo]
    (?:tirar|dar|quem tem) (?:o )?acesso
"""
AUDIT_TRAIL = """
    (?:logs?|trilhas?|eventos?|registros?|tabela|historico) d[ea] auditoria
    [nd]a auditoria(?! d[eo]) | quem (?:alterou|mudou|consultou|acessou)
"""
RECORDS = "registros? | eventos? | retencao | historico"
REGULATION = r"conformidade | regula(?:dor|torio)\w* | lgpd | auditor(?:es)?"
LOOK_ALIKE = r"""
    (?:pipelines?|esteiras?) de (?:dados|vendas|credito)
    chaves? (?:pix|primaria|estrangeira|de acesso) | (?:redefin|recupera|esqueci)\w* (?:\w+ )?senha
    (?:ci|pipeline|esteira|workflow|job) (?:\w+ ){0,3}(?:pass(?:a|ar|e)(?! a )|verde)
    permiss(?:ao|oes) (?:d[aeo] )?(?:arquivo|camera|localizacao|notificac\w+|negada)
"""
AS_EVIDENCE = r"""
    vi | vimos | notei | percebi | olhei | conferi | mostr(?:a|ou) | ja (?:esta|tem|foi|roda|usa)
    ultima vez | (?:falh|quebr|pass|vermelh|verde)\w* (?:\S+ ){0,3}n[oa] | confirma | existentes?
    (?:apos o|depois do|desde o) deploy
"""
OWN_CODE = "localmente | minha maquina | nosso codigo | codigo da aplicacao"
DESCRIPTION = "roda | chama | le | carrega | usa | define | diz | vem d[eoa] | porque | mesmo com"
DOUBLE_NEGATIVE = r"esquec\w+ | exceto | ainda | falta"
THERE = "nel[ea] | la | ali | n?es[st][ea] (?:arquivo|linha|passo|job)"

# Tracker keys

CLOSING = "corrige | fecha"
INCIDENT = "incidente"
NO_REF = "n/d"

# Secrets

SECRET_KEYWORDS = "senha segredo chave credencia"
PASSWORD_NAME = "senha | segredo | chave secreta"
TOKEN_NAME = "chave (?:d[ae] )?(?:api|acesso|privada) | credencia(?:l|is)"
MAYBE_TOKEN_NAME = "chave"
ABOUT_A_SECRET = "arquivo caminho nome tamanho minimo maximo tipo campo erro"
NOT_SECRET = "publica publico"
# Compared with text as it is written, so the accent is optional here.
IS = r"(?:d[aeo] \w{1,20} )?(?:[e\xe9]|eh|era)"
PLACEHOLDER = "exemplo | (?<![a-z])(?:seu|sua|minha|aqui|troque)(?![a-z])"
STAND_IN_PASSWORD = "senha | segredo"
NOT_A_VALUE = "vazia vazio nula nulo obrigatoria obrigatorio opcional invalida incorreta"

# Secret files

SECRETS_NAME = "segredos | credenciais"
SECRETS_FOLDER = "segredos"
TEMPLATE_NAME = "exemplo"

# Headings of a context file

RULES_HEADING = """
    regras? | armadilhas? | pegadinhas? | invariantes? | proibi(?:do|coes) | nunca
    licoes aprendidas | o que nao fazer | erros comuns | estilo de codigo | padroes de codigo
"""
RULES_AS_SUBJECT = r"regras? de (?:negocio|validacao)\w* | motor de regras"
_RULES_FOR = r"(?:e \w+|d[oae]s? (?!negocio)\w+|dest[ea] \w+|para agentes)"
ONLY_RULES_HEADING = f"""
    (?:regras|armadilhas|pegadinhas|invariantes)(?: {_RULES_FOR}| conhecidas| importantes| locais)?
"""

# Searching

STOP_WORDS = """
    agora ainda ali antes ao aos apenas apos aqui as assim ate bem cada com como da das de dela dele
    deles depois desde deve deveria do dos ela elas ele eles em entao entre era essa esse esta estao
    este eu faz fazer fica ficam ficou foi ha isso isto ja lhe mais mas mesma mesmo mesmos meu minha
    muito na nada nao nas nem nenhum nenhuma no nos nossa nosso num numa onde os ou outra outro
    outros para pela pelo pode por porque pra precisa qual quando que quem sao se sem sempre ser seu
    so sobre sua tambem tem ter tinha toda todas todo todos tudo um uma umas uns vai vem voce
"""
GENERIC_WORDS = """
    achar acontece adicionar ajustar alterar antigo aparece arquivo atual bom campo caso codigo
    coisa colocar consegue consigo correto corrigir criar dia diz dois duas erro esperado
    exemplo falha forma funciona funcionar incluir melhor melhorar melhoria mostrar mudar nova
    novo nunca pagina passa passo pedir primeiro problema projeto resultado ruim sistema tela
    teste tres trocar usar usuario valor ver vez vezes
"""
ABOUT_TESTS = "teste cobertura"
ABOUT_DOCUMENTS = "documentacao documentar guia"
ENDINGS = """
    amentos imentos amento imento acoes adas ados idas idos ando endo indo aram eram iram avam
    acao oes ais eis ada ado ida ido ava ao al el ar er ir am em ou eu iu
    ios ias io ia as es os a e o s
"""
GLOSSARY = """
aba tab; abrir open; acao action; acesso access; agendamento schedule; agendar schedule;
agrupar group; ajuda help; alerta alert; altura height; aluno student; ambiente environment env;
anexo attachment; aninhado nested; ano year; anotacao annotation; apagar delete; apelido alias;
aplicativo app; aprovar approve; armazenamento storage; arquivo file; arrastar drag;
arredondar round; arvore tree; assinatura subscription signature; assincrono async; atalho shortcut;
atendimento support ticket; ativo active; atraso delay late; atributo attribute;
atualizar update refresh; auditoria audit; autenticacao auth authentication; autor author;
autorizacao authorization; avaliacao review rating; aviso warning notice; baixar download;
banco database db bank; barra bar; bloco block; bloqueio lock block; botao button; busca search;
buscar search fetch; cabecalho header; cadastro signup register; caixa box; calculo calculate;
camada layer; caminho path; campo field; canal channel; cancelar cancel; caractere character char;
carregar load; carrinho cart; carrossel carousel; cartao card; categoria category; celula cell;
celular mobile; chamada call; chamado ticket; chave key; cidade city; classe class;
cliente client customer; cobranca billing charge; codigo code; colar paste; colecao collection;
coluna column; comando command; comentario comment; comissao commission; compactar compress;
compartilhar share; compra purchase checkout; comprimento length; concorrencia concurrency;
conexao connection; configuracao config settings; consulta query; conta account; contagem count;
contato contact; conteudo content; contrato contract; conversa conversation chat; convite invite;
copiar copy; cor color; corpo body; corrigir fix; criar create; criptografia encrypt; cupom coupon;
curso course; custo cost; dados data; data date; dependencia dependency; depurar debug;
desativar disable; desconto discount; descricao description; desempenho performance; desenhar draw;
desfazer undo; deslocamento offset; despesa expense; dispositivo device; dividir split divide;
documentacao docs; dono owner; duplicado duplicate; duracao duration; editar edit; empresa company;
endereco address; entrada input; entrar login; entrega delivery; enviar send;
envio send shipping upload; equipe team; erro error; escolher choose select; esconder hide;
escopo scope; escrita write; escuro dark; espaco space; espera wait; esquecer forgot;
esquema schema; estado state; estatistica stats; estilo style; estoque stock inventory;
estorno refund; etapa step stage; etiqueta label tag; evento event; excecao exception;
excluir delete; execucao run execution; exibir show display; expirar expire; exportar export;
falha fail failure; fatura invoice; faturamento billing; fechar close; feriado holiday;
ferias vacation; ferramenta tool; fila queue; filtro filter; fluxo flow; fonte font source;
formulario form; fornecedor supplier vendor; foto photo; frete shipping; funcionario employee;
fundo background; fuso timezone; gatilho trigger; gerar generate; grafico chart graph;
gravar write save; grupo group; habilitar enable; historico history; hora hour; horario time;
icone icon; idioma language locale; imagem image; implantacao deployment; importar import;
imposto tax; imprimir print; indice index; iniciar start; inserir insert; inteiro integer;
intervalo interval range; janela window; juntar merge join; juros interest; largura width;
lateral sidebar; legenda caption legend; leitura read; lembrete reminder; lento slow; ler read;
licenca license; limite limit; limpar clean clear; linha row line; lista list; livro book;
logar login; loja store shop; lote batch; mapa map; mascara mask; matricula enrollment;
media average mean; membro member; memoria memory; mensagem message; mes month; mesclar merge;
meta goal; migracao migration; miniatura thumbnail; modelo model template; moeda currency;
mover move; multa penalty; navegador browser; nivel level; nome name; nota note; nulo null;
numero number; ocultar hide; opcao option; orcamento budget quote; ordenacao sort; ordenar sort;
origem source origin; paciente patient; pacote package; padrao default; pagamento payment;
pagina page; paginacao pagination; painel dashboard panel; palavra word; papel role; parar stop;
parcela installment; pasta folder directory; pedido order; perfil profile; pergunta question;
permissao permission; peso weight; pesquisa search; pessoa person; pilha stack;
planilha spreadsheet csv; plano plan; ponto point; pontuacao score; porta port; prazo deadline due;
preco price; prioridade priority; privado private; produto product; projeto project;
propriedade property; provedor provider; quantidade quantity; rascunho draft;
rastreio tracking trace; receita revenue; recibo receipt; recuperar recover restore;
recurso resource; rede network; redefinir reset; redimensionar resize; redirecionar redirect;
reembolso refund; refazer redo; registro record log; regra rule; reiniciar restart;
relatorio report; remover remove; renomear rename; repetir repeat retry; requisicao request;
reserva booking reservation; resposta response; resumo summary; rodape footer; rolagem scroll;
rota route; rotulo label; saida output; sair logout; sala room; saldo balance; salvar save;
secao section; segredo secret; seguranca security; selecionar select; semana week; senha password;
servico service; servidor server; sessao session; seta arrow; sincronizar sync; situacao status;
som sound; soma sum; substituir replace; sugestao suggestion; tabela table; tamanho size;
tarefa task job; taxa fee rate; tela screen page view; telefone phone; tema theme; tempo time;
tentativa retry attempt; teste test; texto text; tipo type; titulo title; traducao translation i18n;
travar freeze hang; turma class; unidade unit; usuario user; valor value amount; variavel variable;
vazamento leak; vazio empty; veiculo vehicle; vencimento due expiry; venda sale; vendedor seller;
verificar check verify; versao version; viagem trip; vinculo link; visualizar view preview;
voz voice
"""

# A rule turned into its opposite

PROHIBITING_LABEL = r"(?:o que )?(?:nunca|nao|jamais|evite|evitar|proibido)(?: fa\w+)?(?: is\w+)?"
CONDITION_WORDS = "sem so somente apenas exceto salvo"
EMPHASIS_WORDS = "sempre deve devem"
OPPOSITES = """
    antes/depois ative/desative habilite/desabilite inclua/exclua obrigatorio/opcional
    permita/bloqueie
"""

# Memory

MEMORY_FOLDERS = "memoria memorias fatos"

# Text that icm does not write in

PAST_HEADING = r"""
    arquivad[oa]s? | arquivo morto | regras (?:arquivadas|antigas|obsoletas)
    historico(?: de (?:mudancas|alteracoes|versoes))? | (?:mudancas|alteracoes) recentes
"""
ABOUT_A_LOG = "entradas? | notas de versao"
GENERATED_NOTICE = r"(?:arquivo )?gerado (?:automaticamente|por|pel[oa]) | nao edite este arquivo"

# Commit titles

OMISSION = r"esquec\w+ | falt\w+ | (?:des)?sincroniz\w+"

# What a sentence says of a path or a name in it

JOINS_A_LIST = "e | ou | nem"
GONE_BEFORE = r"""
    removemos | apagamos | removid[oa]s? | renomeamos | substitui(?:u|mos)? | nao (?:ha|existem?)
    (?:antig[oa]s?|era)(?=\W*$)
"""
NEW_HOME = "para | por | pel[oa]"
GONE_AFTER = r"""
    (?:foi|foram)(?: \w+)?\W+(?:removid|apagad|excluid|renomead|substituid|movid) | nao existe
"""
RULED_OUT = "ao inves d[eoa] | em vez d[eoa] | errado | (?:nao|nunca) (?:use|usar|rode|versione)"
TO_BE_MADE = r"""
    (?:cri|ger|salv)(?:e|ar|a|ad[oa]s?) | escrev\w+ | nov[oa]s? | coloque | copie
    adicion\w+(?: uma?| [oa]|\b.{0,60}\bem)?(?=\W*$) | (?:padrao|como)(?=\W*$)
"""
MADE_AFTER = "gerad | criad"
EXAMPLE = r"exemplos? | ex\.?: | tais como"
IF_IT_EXISTS = r"(?:se|caso|quando)(?:\W+\w+){0,6}?\W+(?:exist(?:ir|irem|e|a)|houver)"
UNSURE = r"opcional | nao versionad\w+ | futur[oa] | temporari[oa] | nao existem? mais"
ELSEWHERE = r"outro (?:repositorio|repo|projeto) | repositorio \ue000 | no consum(?:er|idor)"
EXAMPLE_HEADING = "exemplos? | modelo | recomendad[oa] | formato | estrutura de referencia"
UNREAL_HEADING = "removid[oa]s | errado"
MADE_UP_WORDS = "exemplo meu minha seu sua nome"
STAND_IN_NAMES = "arquivo caminho modulo"
OUTPUT_FOLDERS = "saida saidas"

# Instructions

ALWAYS_OR_NEVER = "sempre nunca jamais"
BINDING_VERBS = "evite evitar prefira preferir"
RELATIVE_PRONOUNS = "que"
BINDS_A_VERB = "nao apenas somente so"
DUTY = """
    deve(?:m|ra|rao|ria|riam|mos)? | precisa(?:m)? (?:ser|ter|estar) | tem que | obrigatori[oa]s?
    obrigatoriamente | proibid[oa]s? | nao pode(?:m)?
"""
CONDITION_OPENER = """
    quando | se | antes | depois | apos | ao | para | em | no | na | caso | sempre que | mexeu
    alterou | mudou
"""
POINTING = "veja | ver | consulte | consultar | leia"
OPERATING_VERBS = "rode rodar execute executar abra abrir instale instalar"
TIMING = "antes | depois | apos | primeiro | quando | se | ao"
RULING_OUT = "em vez | ao inves | nao | nunca | evite"
INFINITIVES = """
    abrir acessar aceitar acrescentar adicionar adotar aguardar ajustar alterar analisar apagar
    aplicar assumir atualizar avisar buscar chamar checar citar colocar comecar comentar commitar
    comparar configurar confirmar considerar converter copiar criar datar declarar definir deixar
    deletar descrever despachar devolver documentar duplicar editar enviar escolher escrever esperar
    esquecer evitar executar explicar exportar extrair filtrar forcar formatar garantir gerar gravar
    guardar ignorar implementar importar incluir indicar informar instalar inventar isolar lembrar
    limitar limpar listar logar mandar marcar mexer misturar modificar mostrar mover mudar nomear
    ordenar organizar padronizar parar passar perguntar planejar preencher preservar priorizar
    procurar propagar publicar pular quebrar registrar reiniciar remover renomear repassar respeitar
    responder retornar reutilizar revisar rodar salvar separar substituir testar tipar tocar
    trabalhar tratar trocar usar utilizar validar verificar
"""
VERBS = """
    certifique-se conferir confira corrigir corrija exigir exija expor exponha fazer faca ler leia
    lembre-se manter mantenha pedir peca ponha preferir prefira repetir repita seguir siga seja ser
    subir suba tenha
"""
COPULAS = "sao fica ficam esta"
SENTENCE_FILLERS = "entao"
DECISION_HEADER = """
    quando | se | situacao | cenario | caso | condicao | evite | evitar | usar | faca | regra
    certo | errado | destino | fila
"""
ROUTING_HEADER = "leia | ler | arquivos? | caminho | comandos? | descricao"
BEFOREHAND = "antes | primeiro"
ARTICLES = "o a os as um uma"
WARNINGS = "armadilhas? | pegadinhas? | erros | licoes | invariantes?"
ANNOUNCING = "seguintes? | abaixo | estas | estes"
PRINCIPLES = "principios? | diretrizes | convenc(?:ao|oes) | praticas | padroes | requisitos"
DESCRIBING_LEAD_IN = "faz | vai | ira | pode | que | beneficios | vantagens | criterios"
PROCEDURE_TITLE = r"""
    instala\w+ | configuracao inicial | ^\W*(?:como|adicionando|criando|adicionar|criar) | passos?
    solucao de problemas
"""

# Hints

PLATITUDE = r"""
    (?:^|(?:tenha|tome|muito|com) )(?:cuidado|atencao)(?!\W*:) | (?:boas|melhores) praticas
    (?:adequadamente|corretamente)\W*$ | codigo (?:limpo|legivel)
"""
SPECIFIC = "porque | pois | em vez | nunca"
TOUR_HEADING = "estrutura | pastas | diretorios"
LAYOUT_TO_FOLLOW = "cada | siga | segue | exemplos?"
CAVEAT = "nunca | sempre | deve | nao | gerad[oa]s? | legado"
_MONTH = r"(?:jan|fev|mar|abr|mai|jun|jul|ago|set|out|nov|dez)[a-z]{0,6}\.?"
WRITTEN_DATE = rf"(?:[0-3]?\d (?:de )?)?{_MONTH} (?:de )?20\d\d"
BEFORE_A_DATE = "em | sessao"
DIARY_HEADING = r"""
    historico(?: de (?:mudancas|alteracoes|versoes|correcoes|sessoes)(?: \w+)?)? | diario
    (?:mudancas|alteracoes|atualizacoes|correcoes) recentes | ultimas (?:mudancas|alteracoes)
"""
LESSON = r"nunca | sempre | deve\w* | evite"
CONFINING = r"""
    ^\W*(?:em|n[oa])
    (?:ao|quando|antes de|depois de|apos|se) (?:voce )?(?:edit|modif|alter|mex|mud|trabalh)\w*
"""
REACHING_OUT = "importe | veja | leia | rode | adicione | atualize | tod[oa]s? | nov[oa]s?"

# Reviews

STANDING_RULE = r"""
    ^(?:sempre|nunca|jamais) | (?:sempre|nunca) \w+mos | (?:deve|devemos|gente) (?:sempre|nunca)
    usamos | preferimos | convencao | por regra | (?:neste|nesse) (?:repo|repositorio|projeto|time)
"""
JUDGING_WORDS = """
    hm hmm hum sei la gostei curti tenho certeza parece meio estranho esquisito errado ruim feio
    certo melhor melhorar melhore corrigir corrija
"""
DEPENDENCY_WORK = r"""
    arquivos? de lock | (?:adicion|atualiz|remov|inclu)\w+(?: \S+){0,4} dependencias?
    atualiz\w+ (?:[oa] )?\S+ (?:da \S+ )?para (?:v|a versao )?\d+
"""

# Plans

NEW = "nov[oa]s? | criar | criado"
FILE = "arquivo"
BEFORE_NEW = "arquivo | a"
FILES_HEADING = "arquivos? | ficheiros? | caminhos"
OTHER_FILES_HEADING = r"nao | fora d\w+ | lidos | consultados"
NO_REASON = "alterado"

# Stage contracts

INPUTS_HEADING = "entradas? | insumos"
PROCESS_HEADING = "processo | passos | etapas"
OUTPUTS_HEADING = "saidas? | entregas"
AUDIT_HEADING = "auditoria"
THROUGH = r"at[e\xe9] | a"
WHOLE_FILE = "arquivo (?:completo|inteiro)"

# Citations and records

BEFORE_A_REF = "ver | veja"
COLOUR = "cor(?:es)? | fundo | cinza"
RECORD_NAME = "decisoes | planos? | incidentes?"
