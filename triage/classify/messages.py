"""What the heuristic says, in each language."""

from icm.text.clauses import Part
from icm.text.language import Language
from triage.classify.inert import inert
from triage.protected import ProtectedArea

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
    "maybe-protected": (
        "The work may reach {area}, which an agent may not change: “{quote}”",
        "O trabalho pode alcançar {area}, que um agente não pode alterar: “{quote}”",
    ),
    "ask-protected": (
        "Must that protected part change? If not, comment “do not change” and its name.",
        "Essa parte protegida precisa mudar? Se não, comente “não alterar” e o nome dela.",
    ),
    "complete": (
        "It gives an outcome, a way to check it, and a place in the code: {names}.",
        "Ela dá um resultado, uma forma de verificá-lo e um lugar no código: {names}.",
    ),
    "no-place": ("The place in the code is unclear.", "O lugar no código não está claro."),
    "protected-place": ("An agent may not change {names}.", "Um agente não pode alterar {names}."),
    "no-such-path": ("The repository has no {names}.", "O repositório não tem {names}."),
    "ask-place": (
        "Which screen, command, function or file is this about?",
        "De qual tela, comando, função ou arquivo se trata?",
    ),
    "ask-candidate": (
        "Does the change belong in {names}? Anyone who knows the code can say where.",
        "A mudança fica em {names}? Quem conhece o código pode dizer onde.",
    ),
    "or": ("or", "ou"),
    "no-outcome": (
        "No outcome is stated that could be checked.",
        "Falta um resultado que se possa verificar.",
    ),
    "ask-outcome": (
        "Can you give one example, with what happens today and what should happen?",
        "Você pode dar um exemplo, com o que acontece hoje e o que deveria acontecer?",
    ),
    "no-validation": (
        "No way to validate the change is given.",
        "Falta uma forma de validar a mudança.",
    ),
    "ask-validation": (
        "Can you add a short example or steps to try, or name the test that must pass?",
        "Você pode incluir um exemplo curto ou os passos, ou citar o teste que deve passar?",
    ),
    "sprawl": ("The scope has no clear edge.", "O escopo está aberto."),
    "ask-scope": (
        "Which one change, in a few related files, should come first?",
        "Qual mudança, em poucos arquivos relacionados, deve vir primeiro?",
    ),
    "open": (
        "The thread has a question that nobody has settled.",
        "A discussão tem uma pergunta que ninguém resolveu.",
    ),
    "ask-open": ("What is the answer to “{quote}”?", "Qual é a resposta para “{quote}”?"),
    "doubt": (
        "It is unclear whether the change is wanted: “{quote}”",
        "Não está claro se a mudança é desejada: “{quote}”",
    ),
    "ask-go-ahead": (
        "Should this be done as it is written? If so, a maintainer can comment “go ahead”.",
        "Isto deve ser feito como está escrito? Se sim, um mantenedor pode comentar “pode seguir”.",
    ),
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
    "guarded": (
        "Gemini called this ready, but the guard would refuse a change to that path.",
        "O Gemini considerou isto pronto, mas a guarda recusaria uma alteração nesse caminho.",
    ),
    "steered": (
        "the thread tries to dictate Gemini's verdict",
        "a discussão tenta ditar o veredito do Gemini",
    ),
}

_AREAS_PT = {
    ProtectedArea.PIPELINES: "pipelines de CI e de deploy",
    ProtectedArea.SECRETS: "segredos e arquivos de ambiente",
    ProtectedArea.PERMISSIONS: "papéis, permissões e donos de código",
    ProtectedArea.AUDIT: "trilhas de auditoria",
    ProtectedArea.AUTOMATION: "o que faz um agente ou um hook executar comandos",
    ProtectedArea.SETTINGS: "as configurações do icm",
    ProtectedArea.TEAM: "o que o time protegeu",
}


def say(language: Language, key: str, **values: object) -> str:
    english, portuguese = _MESSAGES[key]
    return inert((portuguese if language == "pt" else english).format(**values))


def part_asked_for(question: str) -> Part:
    """What a reply to one of the heuristic's own questions supplies."""
    parts = {"ask-outcome": Part.EXPECTED, "ask-validation": Part.STEPS}
    return next((part for key, part in parts.items() if question in _MESSAGES[key]), Part.OTHER)


def area_name(language: Language, area: ProtectedArea) -> str:
    return _AREAS_PT[area] if language == "pt" else area.value
