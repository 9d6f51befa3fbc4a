"""Words that the bot looks for in reviews and tasks."""

from icm.text.words import Words

# Puts a correction as something that holds beyond this change.
STANDING_RULE = Words(
    en="""^(?:please )?(?:always|never) | (?:we|should|must) (?:always|never) | convention
        as a rule | we (?:don'?t use|do not use|only|use|prefer)
        in this (?:repo|repository|codebase|project|team)""",
    pt=r"""^(?:sempre|nunca|jamais) | (?:sempre|nunca) \w+mos
        (?:deve|devemos|gente) (?:sempre|nunca) | usamos | preferimos | convencao | por regra
        (?:neste|nesse) (?:repo|repositorio|projeto|time)""",
)
# A sentence with no other word of substance judges a change, and does not say what would be better.
JUDGING_WORDS = Words(
    en="""hm hmm hmmm sure convinced fan love look looks feel feels seem seems bit kind odd weird
        strange wrong bad ugly right better improve fix""",
    pt="""hm hmm hum sei la gostei curti tenho certeza parece meio estranho esquisito errado ruim
        feio certo melhor melhorar melhore corrigir corrija""",
)
DEPENDENCY_WORK = Words(
    en=r"""lock ?files? | (?:add|bump|upgrade|update|remove|drop)\w*(?: \S+){0,4} dependenc(?:y|ies)
        (?:bump|upgrade) \S+ (?:from \S+ )?to (?:v|version )?\d+""",
    pt=r"""arquivos? de lock | (?:adicion|atualiz|remov|inclu)\w+(?: \S+){0,4} dependencias?
        atualiz\w+ (?:[oa] )?\S+ (?:da \S+ )?para (?:v|a versao )?\d+""",
)
# A comment made of these two lists alone, with a word of the first, asks for nothing.
PRAISE = Words(
    en="thanks thank thx lgtm nice great good perfect excellent awesome neat love better cleaner",
    pt="obrigado obrigada valeu otimo otima bom boa perfeito excelente show adorei melhor legal",
)
AROUND_PRAISE = Words(
    en="""a all and catch exactly fixing for i is it job looks lot me much now really s so that the
        this to very wanted what work works you""",
    pt="""a agora assim bem correcao demais e esta ficou funciona funcionou isso mesmo muito o pela
        pelo por rapida rapido trabalho""",
)
# Nouns here, and requests when they stand alone.
THE_WORK = Words(en="(?:the|that) (?:quick )?(?:fix|change|update)", pt="(?:pelo|o) ajuste")
