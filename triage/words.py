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
