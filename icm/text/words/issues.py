"""Words in the headings and labels of an issue."""

from icm.text.words import Words

CITING_HEADING = Words(en="references? | see also | prior art", pt="referencias? | veja tambem")
EXPECTED_HEADING = Words(
    en=r"""expect(?:ed|ation)?s? | desired | should (?:have )?happen\w* | solution you'?d like
        ^goal$ | ^propos(?:al|ed) | ^wanted$""",
    pt="esperad[oa]s? | esperava | desejad[oa] | deveria acontecer | ^objetivo$ | ^proposta",
)
STEPS_HEADING = Words(
    en=r"repro(?:duc\w+)? | ^steps$ | what i did | command used | ^(?:minimal )?example$",
    pt=r"reprodu\w+ | ^passos?(?: a passo)?$ | ^exemplo$",
)
VALIDATION_HEADING = Words(
    en=r"""acceptance | verif(?:y|ied|ication) | validat(?:e|ion)$ | done when | definition of done
        ^(?:how to )?test(?:s|ing| plan)?$""",
    pt=r"""aceite | aceitacao | validar | ^validacao$ | verificar | como testar | pronto quando
        ^(?:plano de )?testes?$""",
)
QUESTIONS_HEADING = Words(en="(?:open|unresolved) questions?", pt="^duvidas?$ | em aberto")
ASIDE_HEADING = Words(en="^workarounds? | alternatives", pt="^contorno | ^paliativo | alternativas")
SETUP_HEADING = Words(
    en=r"^\W*(?:\w+ )?(?:versions?|environment|platform|system info\w*)(?!(?: \w+){3})",
    pt=r"^\W*(?:\w+ )?(?:versao|versoes|ambiente)(?!(?: \w+){3})",
)
