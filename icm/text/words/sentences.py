"""Words that tell languages apart, and that divide sentences into clauses."""

from icm.text.words import Words

# Telling languages apart

# Only this language has them: "a", "as", "do" and "no" are Portuguese too.
COMMON_WORDS = Words(
    en="""the and of to is are was were be been it this that with for from not when should must on
        in we you i if but have has does don doesn can will never always only every before after add
        fix make run an or at by into than then there what which please""",
    pt="""o e de da das dos em na nas nos um uma que nao para pra por pelo pela ao aos se ser esta
        estao foi sao tem deve quando como mais mas isso esse essa ja tambem sem nunca sempre apenas
        cada antes depois ou voce erro arquivo adicionar corrigir criar melhorar ajustar rodar fazer
        precisa regras campo tela lento lenta quebrado quebrada falha funciona aparece""",
)

# Sentences and clauses

ABBREVIATIONS = Words(en="e.g i.e etc vs cf approx incl", pt="ex p.ex obs aprox")
CLAUSE_OPENER = Words(
    en=r"""but | however | because | so that | whereas | (?:al)?though | otherwise
        (?:(?<=shows )|(?<=showed ))that""",
    pt=r"""mas | porem | porque | pois | embora | senao | p(?:ar|r)a que
        (?:(?<=mostra )|(?<=mostrou ))que""",
)
# Opens a clause only after a comma.
WEAK_CLAUSE_OPENER = Words(
    en="only | just | then | so | while", pt="apenas | so | somente | entao | enquanto"
)
AND = Words(en="and", pt="e")
COURTESY = Words(
    en="please | also | just | then | so | now | let's | (?:can|could) (?:we|you|someone)",
    pt="(?:por )?favor | tambem | so | basta | depois | agora | vamos | aproveit\\w+ (?:e|para)",
)
STOP_WORDS = Words(
    en="""a about again all also am an and another any are as at be because been before being both
        but by can cannot could did do does doesn doing don each else even ever every few for from
        get gets got had has have he her here him his how i if in into is isn it its just like me
        more most much my no nor not now of off on one only or other our out over please same she
        should since so some still such than thanks that the their them then there these they this
        those to too up us very via was we were what when where which while who why will with
        without would yet you your""",
    pt="""agora ainda ali antes ao aos apenas apos aqui as assim ate bem cada com como da das de
        dela dele deles depois desde deve deveria do dos ela elas ele eles em entao entre era essa
        esse esta estao este eu faz fazer fica ficam ficou foi ha isso isto ja lhe mais mas mesma
        mesmo mesmos meu minha muito na nada nao nas nem nenhum nenhuma no nos nossa nosso num numa
        onde os ou outra outro outros para pela pelo pode por porque pra precisa qual quando que
        quem sao se sem sempre ser seu so sobre sua tambem tem ter tinha toda todas todo todos tudo
        um uma umas uns vai vem voce""",
)
