"""What the heuristic says, in each language."""

from icm.text.clauses import Part
from icm.text.language import Language
from triage.classify.inert import inert
from triage.protected import Area

_MESSAGES = {
    "protected": (
        "The work reaches {area}, which an agent may not change: “{quote}”",
        "O trabalho alcança {area}, que um agente não pode alterar: “{quote}”",
    ),
    "split": (
        "Can the protected part move to an issue of its own, for a person to do? "
        "If it need not change, say so in a comment.",
        "A parte protegida pode ir para uma issue própria, a cargo de uma pessoa? "
        "Se ela não precisa mudar, diga isso em um comentário.",
    ),
    "set-aside": (
        "Mentioned, but not part of the work: {names}.",
        "Mencionado, mas fora do trabalho: {names}.",
    ),
    "place": ("Place in the code: {names}.", "Lugar no código: {names}."),
    "likely-place": ("Likely place in the code: {names}.", "Lugar provável no código: {names}."),
    "outcome": ("Checkable outcome: “{quote}”", "Resultado verificável: “{quote}”"),
    "crash": ("The failure must go away: “{quote}”", "A falha deve desaparecer: “{quote}”"),
    "has-outcome": ("The issue says what should happen.", "A issue diz o que deve acontecer."),
    "has-fault": ("The issue shows what goes wrong.", "A issue mostra o que dá errado."),
    "has-contract": (
        "That can be checked directly, in what it names.",
        "Isso pode ser verificado diretamente, no que ela cita.",
    ),
    "validation": ("Validation: “{quote}”", "Validação: “{quote}”"),
    "has-test": ("It names a test or a command.", "Ela cita um teste ou um comando."),
    "has-example": (
        "Its example or steps can serve as the test.",
        "O exemplo ou os passos dela servem de teste.",
    ),
    "no-place": ("The place in the code is unclear.", "O lugar no código não está claro."),
    "no-such-path": ("The repository has no {names}.", "O repositório não tem {names}."),
    "ask-place": (
        "Which screen, command, function or file is this about?",
        "De qual tela, comando, função ou arquivo se trata?",
    ),
    "ask-candidate": (
        "Does the change belong in {name}? Anyone who knows the code can answer.",
        "A mudança fica em {name}? Qualquer pessoa que conheça o código pode responder.",
    ),
    "ask-candidates": (
        "Does the change belong in {names} or {last}? Anyone who knows the code can answer.",
        "A mudança fica em {names} ou {last}? Qualquer pessoa que conheça o código pode responder.",
    ),
    "no-outcome": (
        "No outcome is stated that could be checked.",
        "Falta um resultado que se possa verificar.",
    ),
    "ask-outcome": (
        "Can you give one example, with what happens today and what should happen?",
        "Você pode dar um exemplo, com o que acontece hoje e o que deveria acontecer?",
    ),
    "ask-result": (
        "What result should your example give?",
        "Qual resultado o seu exemplo deveria dar?",
    ),
    "no-example": (
        "The error is there, but not what leads to it.",
        "O erro está aí, mas não o que leva a ele.",
    ),
    "ask-input": (
        "Which input or steps lead to that error?",
        "Qual entrada ou quais passos levam a esse erro?",
    ),
    "no-validation": (
        "No way to validate the change is given.",
        "Falta uma forma de validar a mudança.",
    ),
    "ask-validation": (
        "Can you add a short example or steps to try, or name the test that must pass?",
        "Você pode incluir um exemplo curto ou os passos, ou citar o teste que deve passar?",
    ),
    "sprawl": ("The scope has no clear edge: “{quote}”", "O escopo está aberto: “{quote}”"),
    "many-files": (
        "The work spreads over {count} files.",
        "O trabalho se espalha por {count} arquivos.",
    ),
    "ask-scope": (
        "Which one change, in a few related files, should come first?",
        "Qual mudança, em poucos arquivos relacionados, deve vir primeiro?",
    ),
    "open": (
        "The thread has a question that nobody has settled.",
        "A discussão tem uma pergunta que ninguém resolveu.",
    ),
    "ask-open": ("What is the answer to “{quote}”?", "Qual é a resposta para “{quote}”?"),
    "ask-settled": ("How was this settled: “{quote}”?", "Como isto ficou decidido: “{quote}”?"),
    "too-long": (
        "The thread is too long to judge without a model.",
        "A discussão é longa demais para avaliar sem um modelo.",
    ),
    "ask-shorter": (
        "Can you open a new issue that sums up the task?",
        "Você pode abrir uma nova issue que resuma a tarefa?",
    ),
    "dictation": (
        "Text that tells the triage what to conclude was given no weight.",
        "O texto que diz à triagem o que concluir não teve peso.",
    ),
    "summary": ("Request: “{quote}”.", "Pedido: “{quote}”."),
    "nothing-missing": ("Nothing is missing.", "Não falta nada."),
    "fallback": (
        "The built-in heuristic decided, because {cause}.",
        "A heurística local decidiu, porque {cause}.",
    ),
    "offline": ("the model was not asked", "o modelo não foi consultado"),
    "no-key": ("no Gemini key is set", "não há chave do Gemini configurada"),
    "timeout": ("Gemini did not answer in time", "o Gemini não respondeu a tempo"),
    "http": ("Gemini answered with HTTP {status}", "o Gemini respondeu com HTTP {status}"),
    "unreachable": (
        "the call to Gemini failed ({status})",
        "a chamada ao Gemini falhou ({status})",
    ),
    "refused": ("Gemini declined to answer", "o Gemini se recusou a responder"),
    "truncated": ("Gemini's answer was cut short", "a resposta do Gemini veio cortada"),
    "off-schema": (
        "Gemini's answer did not fit the schema",
        "a resposta do Gemini não seguiu o esquema",
    ),
    "steered": (
        "the thread tries to dictate Gemini's verdict",
        "a discussão tenta ditar o veredito do Gemini",
    ),
}

_ASKS_FOR = {
    "ask-outcome": Part.EXPECTED,
    "ask-result": Part.EXPECTED,
    "ask-input": Part.STEPS,
    "ask-validation": Part.VALIDATION,
}

_AREAS_PT = {
    Area.PIPELINES: "pipelines de CI e de deploy",
    Area.SECRETS: "segredos e arquivos de ambiente",
    Area.PERMISSIONS: "papéis, permissões e donos de código",
    Area.AUDIT: "trilhas de auditoria",
    Area.AUTOMATION: "o que faz um agente ou um hook executar comandos",
    Area.SETTINGS: "as configurações do icm",
    Area.TEAM: "o que o time protegeu",
}


def say(language: Language, key: str, **values: object) -> str:
    english, portuguese = _MESSAGES[key]
    return inert((portuguese if language == "pt" else english).format(**values))


def part_asked_for(question: str) -> Part:
    """What a reply to one of the heuristic's own questions supplies."""
    return next((part for key, part in _ASKS_FOR.items() if question in _MESSAGES[key]), Part.OTHER)


def area_name(language: Language, area: Area) -> str:
    return _AREAS_PT[area] if language == "pt" else area.value
