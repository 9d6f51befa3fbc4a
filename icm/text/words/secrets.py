"""Words in the names of secrets and of the files that hold them."""

from icm.text.words import Words

# Secrets

# Each of the three lists of names below has one of these in every entry.
SECRET_KEYWORDS = Words(
    en="pass pw secret token key credential auth salt sig sess sid",
    pt="senha segredo chave credencia",
)
# A name is compared as its words with spaces between them: `dbPassword` as "db password".
PASSWORD_NAME = Words(
    en=r"""\w*passw(?:or)?d | pass ?(?:phrase|code) | (?:db|store|key|require|ssh)?pass$ | pwd?$
        \w*secret$ | secret ?key""",
    pt="senha | segredo | chave secreta",
)
TOKEN_NAME = Words(
    en=r"""\w*token | secrets? | credentials? | auth$ | authorization$ | salt$ | \w+ bypass$
    (?:api|access|private|account|app|master|encryption|signing|license|subscription|auth) ?key""",
    pt="chave (?:d[ae] )?(?:api|acesso|privada) | credencia(?:l|is)",
)
MAYBE_TOKEN_NAME = Words(en=r"key | sig | signature | \w*sess(?:ion)? ?(?:id)?$ | sid$", pt="chave")
# The last word of a name that holds something about a secret, and not the secret.
ABOUT_A_SECRET = Words(
    en="""file path dir url uri endpoint name names ref arn length len size min max count limit type
        kind mode method field label header prefix pattern regex format policy algorithm hasher
        encoder provider store ttl timeout expiry expires expiration at in version env var error
        required enabled prompt""",
    pt="arquivo caminho nome tamanho minimo maximo tipo campo erro",
)
NOT_SECRET = Words(en="public publishable existing", pt="publica publico")
# Compared with text as it is written, so the accent is optional here.
IS = Words(
    en=r"(?:(?:for|of) (?:the )?\w{1,20} )?(?:is|was)",
    pt=r"(?:d[aeo] \w{1,20} )?(?:[e\xe9]|eh|era)",
)
PLACEHOLDER = Words(
    en=r"""example | sample | placeholder | redacted | masked | dummy | fake
        change.?(?:me|this|it) | replace | (?<![a-z])(?:your|my|here|insert)(?![a-z])
        your[a-z]{0,9}(?:key|token|pass)""",
    pt="exemplo | (?<![a-z])(?:seu|sua|minha|aqui|troque)(?![a-z])",
)
STAND_IN_PASSWORD = Words(
    en="pass | pwd | secret | token | ^(?:admin|root|test|guest|postgres|user)",
    pt="senha | segredo",
)
NOT_A_VALUE = Words(
    en="""true false null none undefined empty string text bytes boolean number optional required
        hidden filtered hashed encrypted unset invalid incorrect inherit read write value""",
    pt="vazia vazio nula nulo obrigatoria obrigatorio opcional invalida incorreta",
)

# Secret files

SECRETS_NAME = Words(en="secrets? | credentials", pt="segredos | credenciais")
SECRETS_FOLDER = Words(en="secrets", pt="segredos")
TEMPLATE_NAME = Words(en="example sample template dist", pt="exemplo")
