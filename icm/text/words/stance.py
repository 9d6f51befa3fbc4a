"""Words that say whether a clause asks for a thing, rules it out or only cites it."""

from icm.text.words import Words

# The stance of a clause

_CHANGE_EN = (
    "(?:add|adjust|allow|bump|chang|configur|correct|creat|delet|disabl|drop|edit|enabl|extend"
    "|fix|giv|grant|implement|includ|increas|lower|mak|migrat|modify|mov|pin|put|rais|reduc"
    "|refactor|regenerat|remov|renam|renew|replac|restrict|revok|rewrit|rotat|set|skip|split|stop"
    "|stor|swap|switch|touch|turn|updat|upgrad|writ)"
)
_TOUCH_EN = r"(?:touch|chang|modif|edit|alter|updat|rewrit|refactor)\w*"
NOT_EN = r"(?:(?:\w+n'|(?:do|does|did|is|are|was|ca|wo|has|have|\w+ould|must)n)t|not|never|cannot)"
_CHANGE_PT = (
    "(?:acrescent|adicion|ajust|alter|apag|ativ|atualiz|aument|colo(?:c|qu)|conced|configur"
    "|corri[gj]|cri|defin|desabilit|desativ|deslig|diminu|edit|exclu|ger|grav|habilit|implement"
    "|inclu|liber|mex|migr|modifi(?:c|qu)|mov|mud|permit|reduz|refator|registr|remov|renome|renov"
    "|restrin[gj]|revog|rotacion|sub|substitu|tir|tro(?:c|qu))"
)
ORDER = Words(
    en=f"{_CHANGE_EN}e? | don'?t forget | do not forget",
    pt=rf"{_CHANGE_PT}(?:[aei]r|[ae]m?|i) | dar | nao esquec\w+",
)
ORDER_SHAPE = Words(
    en=r"""[a-z-]+(?<![^s]s)(?<!ed)(?<!ly)(?<!ing) (?:(?:the|an?|it|them|this|that) |[_"\d])""",
    pt=r"[a-z]{2,}[aei]r (?!d[eoa] )",
)
NOT_A_VERB = Words(
    en="after under inside during unlike given see note today maybe version line",
    pt="qualquer valor lugar servidor container header user",
)
# Opens a clause as an order does, but asks for no change.
RESTRAINT = Words(
    en="leave | keep | do not | don'?t | never",
    pt="deix[ae]r? | mantenha | manter | (?:nao|nunca)(?! (?:dev|pod|faz|precis)\\w*m\\b)",
)
PLACE_FIRST = Words(en=r"\W*(?:(?:in|on|under) )?_+[,:]", pt=r"\W*(?:em|n[oa]) _+[,:]")
OBLIGATION = Words(
    en=f"""should | must | needs? | ha(?:s|ve) to | ought to | (?:want|like) to | gets an?
        (?:will|'ll|to|can) (?:also )?{_CHANGE_EN}e?
        (?:requires?|means?|by) {_CHANGE_EN}[ptn]?ing""",
    pt=r"deve\w* | precis\w+ | te(?:m|mos|ra) (?:que|de) | passa a | falta | quer(?:o|emos)",
)
_NEED_PT = (
    "(?:e p(?:ar|r)a|e necessario|e preciso|precisa(?:mos)?|(?:se )?deve|devemos|podemos|vamos)"
)
_TOUCH_PT = r"(?:mex|toc|toqu|alter|mud|modifi|edit|atualiz)\w*"
# Rules out what follows it.
FORBIDS_NEXT = Words(
    en=rf"""
    (?:^|(?<=[,:(] )|(?<=\()|please |and |we |you )(?:do not|don'?t|never) (?:\w+ or )?{_TOUCH_EN}
    (?:we|you|i) (?:can'?t|cannot|may not|won'?t|will not|(?:'re |are )?not going to) {_TOUCH_EN}
        let'?s not {_TOUCH_EN} | ^(?:won'?t|will not) {_TOUCH_EN}
        (?:must|should) ?n[o']t (?:\w+ or )?{_TOUCH_EN}(?= \S)
        (?:no need|{NOT_EN} (?:need|have|want)) to (?:{_TOUCH_EN}|{_CHANGE_EN}e?)
        {NOT_EN} (?:require|need|involve|call for) (?:any )?(?:{_TOUCH_EN}|work)
        (?:without|avoid|instead of|rather than) (?:{_TOUCH_EN}|{_CHANGE_EN}[ptn]?ing)
        (?:keep|stay) (?:out of|away from) | hands off
        (?:^|(?<=, ))(?:please )?(?:ignore|forget|never mind)
        (?:bug|problem|fault|cause|issue) (?:is not|isn'?t) in | (?:^|(?<=, ))not (?:in|the)
        (?<=, )not | no (?:changes?|edits?)(?: \w+){{0,2}} (?:to|in) | {_TOUCH_EN} nothing
        nothing (?:to {_TOUCH_EN} )?(?:in|under)(?= \S+ (?:should|must|may|needs|has|changes))
        (?:we|i)(?: won'?t|'re not| will not)(?: be)? {_CHANGE_EN}\w*
        (?:is|are) not an?(?= \S+ change) | nothing to {_TOUCH_EN} | unrelated to | not related to
        nothing to do with""",
    pt=rf"""(?:nao|nunca|evite|evitar) (?:mex(?:a|am|er)|to(?:que|quem|car)|modifi\w+[er])
        (?:nao|nunca|evite|evitar) (?:alter|mud|edit|atualiz)(?:e|em|ar) | ^(?:nao|sem) mexe
        (?:proibido|(?:nao|nem) {_NEED_PT}) (?:de )?(?:{_TOUCH_PT}(?= \S)|{_CHANGE_PT}[aei]r(?= \S))
        (?:sem|em vez de|ao inves de) (?:precisar )?(?:mexer|tocar|alterar|mudar|modificar|editar)
        (?:nenhuma|sem) (?:alterac|mudanc)\w+ | nada a ver com | nada (?:muda|a mudar)
        (?:nao|nem) (?:envolve|inclui|ha mudanca\w*|(?:\w+ )?encost\w+)
        (?:problema|erro|bug) nao (?:esta|e) | (?<=, )nao n?[oa]
        (?:^|(?<=, ))(?:esquec[ea]m?|desconsider\w+)""",
)
# Rules out its whole clause. Some must end it, or they describe a fault: "stays the same in".
FORBIDS_ALL = Words(
    en=rf"""out[ -]of[ -]scope | (?:not|no longer) (?:in scope|part of this) | off[ -]limits
        non-goals? | (?:must|should|need|is|are) ?(?:not|n't|never)(?: to)? be {_TOUCH_EN}
        untouched | leave .{{1,200}} (?:alone|as is|as it is|as they are) | leave (?:it|them)\W*$
        (?:is|are|looks?) (?:already )?(?:fine|correct|ok)\W*$
        (?:is|are) ?n[o']t (?:the (?:cause|problem)|affected|involved)
        (?:is|are) (?:all )?(?:unaffected|irrelevant)
        (?:stays?|remains?|keep .{{1,200}}) (?:exactly )?(?:unchanged|as (?:it )?is|as they are)
        (?:stays?|remains?|keep .{{1,200}}) the same\W*$ | stays?\W*$ | needs? no change
        {NOT_EN} (?:need to |have to )?change\W*$ | no (?:\S+ ){{1,5}}changes?
        keep .{{1,80}} out of | (?:is|are|was) (?:rejected|dropped) | (?:do|handle) .{{1,80}} myself
        (?:separate|another|its own|follow-up) (?:issue|ticket|pr|card|task) | separately
        (?:moved?|split|tracked|handled) (?:\S+ ){{0,6}}(?:to|in|into) #\d+ | now #\d+
        out of bounds""",
    pt=rf"""(?:fora|sai|saiu) d[eo] escopo | nao (?:faz|fazem) parte
        nao entram?(?=\W*$| aqui| nes[st])
        (?:deix[ae]r?|mantenha|manter) .{{1,200}} (?:como esta|como estao|intact[oa]s?|quiet[oa])
        (?:esta|estao) (?:corret\w+|cert\w+|ok)\W*$ | nao (?:e|sao) o problema
        nao (?:deve|pode|precisa)m? (?:ser {_TOUCH_PT}|mudar\W*$) | nao mudam?\W*$
    (?:fica|continua|permanece)m? (?:como esta\w*|in(?:tocad|alterad|tact)\w+|de fora|igua\w+\W*$)
        outr[oa] (?:issue|chamado|pr|card|tarefa|ticket) | (?:issue|pr) separad[oa]
        (?:foi|vai|virou|viraram|movi\w*|separei|ficou) (?:\S+ ){{0,6}}#\d+""",
)
# What follows is an example or a source, and not the work.
CITES_NEXT = Words(
    en=r"""similar(?:ly)? to | like (?:in|we do|the one) | as (?:we do |we did |is done |done )?in
        same (?:\w+ ){0,2}as | modell?ed (?:on|after) | follow(?:ing)? the (?:pattern|example)
        as (?:described|documented|explained) in | according to | unlike""",
    pt="""ao contrario d[eoa] | parecid[oa] com | semelhante ao? | igual ao?
        como (?:ja )?(?:e |foi )?(?:feito|fizemos) (?:em|n[oa])
        (?:conforme|como) (?:descrito|documentado) | nos moldes d[eoa]
        seguindo o (?:padrao|exemplo)""",
)
CITES_ALL = Words(
    en="""for (?:reference|context|background|comparison|an example)
        (?:as|only) an? (?:reference|example|model|guide)""",
    pt="(?:como|para|de|so|apenas) referencia | como (?:exemplo|modelo)",
)
EXCEPT = Words(
    en="except | apart from | other than",
    pt="exceto | menos(?= (?:em|n[oa]|[oa]) ) | a nao ser | salvo | alem d[eoa]",
)
CHANGE_ANYTHING = Words(
    en=f"{_TOUCH_EN} (?:anything|everything|whatever)", pt=f"{_TOUCH_PT} (?:em )?(?:qualquer|tudo)"
)
# Says no to what follows it, in a rule or in any other statement.
DENIAL = Words(
    en=rf"""{NOT_EN} | no | nobody | nor | avoid | without | instead of | rather than
        (?<=\w )over(?= \S+$)""",
    pt=r"""nao | nunca | jamais | nem | nenhuma? | evit(?:e|em|ar) | sem | em vez d[eoa]s?
        ao inves d[eoa]s? | proibido(?= \w)""",
)
# Adds to an earlier denial, where any other would cancel it.
FURTHER_DENIAL = Words(en="nor | no | not | never", pt="nem | nenhuma? | nao | nunca | jamais")
# Says no to what stands before it.
DENIAL_AFTER = Words(
    en="(?:is|are) (?:forbidden|prohibited|banned|disallowed|not allowed|not permitted)",
    pt=r"(?:e|sao|esta|estao) (?:proibid|vedad)[oa]s?(?! \w+r\b)",
)

# A rule turned into its opposite

EMPHASIS_WORDS = Words(en="always must should shall do", pt="sempre deve devem")
