import random
import string
from base64 import b64encode

import pytest
from hypothesis import given
from hypothesis import strategies as st

from icm.text.secrets import find_secrets, mask_secrets


def noise(length, alphabet=string.ascii_letters + string.digits):
    return "".join(random.Random(length).choices(alphabet, k=length))


def pem(body, separator="\n"):
    return separator.join(
        ["-----BEGIN RSA " + "PRIVATE KEY-----", *body, "-----END RSA PRIVATE KEY-----"]
    )


LIVE = [
    ("GitHub token", "use {}.", "ghp_" + noise(36)),
    ("GitHub token", "TOKEN={}", "github_pat_" + noise(82)),
    ("AWS access key", "`{}`", "AKIA" + noise(16, string.ascii_uppercase + "234567")),
    ("Google API key", "?key={}&q=1", "AIza" + noise(35)),
    ("Anthropic key", "{}", "sk-ant-api03-" + noise(93)),
    ("OpenAI key", "'{}'", "sk-proj-" + noise(100)),
    ("Slack token", "{}", "xoxb-" + noise(12, string.digits) + "-" + noise(24)),
    ("Stripe key", "{}", "sk_live_" + noise(24)),
    ("JSON web token", "{}", f"eyJ{noise(30)}.eyJ{noise(60)}.{noise(43)}"),
    ("private key", "a\n{}\nb", pem([noise(64), noise(65), "Ab=="])),
    ("private key", '"key": "{}"', pem([noise(64), noise(65)], "\\n")),
    ("password in a URL", "postgres://app:{}@db.acme.io/app", "Tr0ub4dor&3"),
    ("authorization header", "curl -H 'Authorization: Bearer {}'", noise(40)),
    ("credential", "AWS_SECRET_ACCESS_KEY={}", noise(40)),
    ("credential", '"senha": "{}"', noise(32, string.hexdigits)),
]


@pytest.mark.parametrize(("kind", "frame", "value"), LIVE, ids=[case[0] for case in LIVE])
def test_a_credential_is_found_and_masked_whole(kind, frame, value):
    text = frame.format(value)
    [secret] = find_secrets(text)
    assert (secret.kind, text[secret.start : secret.end]) == (kind, value)
    assert mask_secrets(text) == frame.format(f"[masked {kind}]")


@pytest.mark.parametrize(
    "text",
    [
        "API_KEY=your_api_key_here",
        "SENHA=sua_senha_aqui",
        "token: ${{ secrets.GITHUB_TOKEN }}",
        "password = os.environ['DB_PASSWORD2']",
        "token = settings.oauth2_token",
        "postgres://postgres:postgres@localhost:5432/app",
        "https://user:password@api.acme.io",
        "redis://:${REDIS_PASSWORD}@cache.acme.io",
        "https://acme.io:8443/users/@me",
        "max_tokens: 4096000",
        "The token: something that the server returns",
        "task-abcdefghijklmnopqrstuvwxyz",
        pem(["MIIE..."]),
    ],
)
def test_placeholders_and_prose_are_left_alone(text):
    assert find_secrets(text) == []
    assert mask_secrets(text) == text


@pytest.mark.parametrize(
    "text",
    [
        "AKIA" + "IOSFODNN7EXAMPLE",
        "ghp_" + "x" * 36,
        "sk-" + "1234567890abcdef" * 3,
        "password=" + "hunter22",
        "token: 0x" + noise(40, string.hexdigits),
        "cache_key: " + noise(40),
    ],
)
def test_what_may_be_an_example_is_no_finding(text):
    assert find_secrets(text) == []


def test_masking_also_takes_a_typed_password():
    assert mask_secrets("password=" + "hunter22 fails") == "password=[masked credential] fails"


@given(st.lists(st.sampled_from([frame.format(value) for _, frame, value in LIVE]) | st.text()))
def test_no_finding_survives_masking(pieces):
    assert find_secrets(mask_secrets("\n".join(pieces))) == []


@pytest.mark.parametrize("form", ["postgres://app:{}@db:5432/x", "senha: {}", "DB_PASSWORD={}"])
@pytest.mark.parametrize("password", ["Xk29fLq8Zp", "Admin2024!", "Password77"])
def test_a_typed_password_is_masked_whatever_its_host_or_words(form, password):
    assert password not in mask_secrets(form.format(password))
    assert find_secrets(form.format(password)) == []


PASSWORD, LETTERS, KEY = "Md4up7Zz!q", "madeuplettrz", noise(32)
# `@@` stands for the value. A setting gives its value away even when that is only letters.
SETTINGS = r"""
    DB_PASS=@@
    export MYSQL_ROOT_PASSWORD='@@'
    PGPASSWORD=@@ psql -h db
    SENHA_BANCO=@@
    JWT_SECRET=@@
    docker run -e SMTP_PWD=@@ app
    POSTGRES_PASSWORD: @@
    password: @@
    spring.datasource.password=@@
    Server=db;User Id=sa;Pwd=@@;Encrypt=true
    jdbc:mysql://db/app?user=app&password=@@&ssl=true
    mongodb+srv://app:@@@cluster.acme.io/app
    amqp://me@acme.io:@@@queue:5672
    app:@@@tcp(db:3306)/app
    jdbc:oracle:thin:app/@@@db:1521
    db.acme.io:5432:app:app:@@
    {"user":"ana","password":"@@"}
    {"body":"{\"password\":\"@@\"}"}
    {\\\"clientSecret\\\":\\\"@@\\\"}
    {&quot;senha&quot;:&quot;@@&quot;}
    "password": “@@”
    'password' => '@@',
    os.environ["DB_PASSWORD"] = "@@"
    {"name": "DB_PASSWORD", "value": "@@"}
    <wsse:Password Type="text">@@</wsse:Password>
    <senha><![CDATA[@@]]></senha>
    <add key="ClearTextPassword" value="@@" />
    curl -s -X POST -u admin:@@ https://api.acme.io
    curl --user "admin:@@" https://api.acme.io
    mysql -h db -uroot -p@@ app
    mysqldump -u root -p'@@' app
    sshpass -p @@ ssh app@host
    docker login -u ana -p @@ registry.acme.io
    redis-cli -h cache -a @@ ping
    sqlcmd -S db -U sa -P "@@"
    app --db-password=@@
    java -Djavax.net.ssl.keyStorePassword=@@ -jar app.jar
    &lt;password&gt;@@&lt;/password&gt;
    <property name="connection.password">@@</property>
    <name>password</name> <value>@@</value>
    echo @@ | docker login --password-stdin
    smbclient -U ana%@@ //files/share
    CREATE USER app IDENTIFIED BY '@@';
"""
PROSE = """
    The password is @@, and it fails.
    A senha é @@.
    a senha do banco é @@
    the password for staging is @@
    requests.get(url, auth=("ana", "@@"))
    Uid=sa;Pwd={@@};
    **Senha:** @@
    Password: `@@`
    | password | @@ |
    app --password @@ --verbose
    ENV DB_PASSWORD @@
    machine acme.io login ana password @@
    ALTER USER app WITH PASSWORD '@@';
    define('DB_PASSWORD', '@@');
    login.setPassword("@@");
    LoginRequest(user=ana, password=@@)
"""
TOKENS = r"""
    SECRET_KEY_BASE=@@
    APP_KEY=base64:@@=
    MAILGUN_KEY=@@
    CHAVE_API=@@
    X-Api-Key: @@
    API key: @@
    {"x-api-key":["@@"]}
    {"cookies":{"session":"@@"}}
    Authorization: Token @@
    'Authorization': 'Bearer 12|@@'
    //registry.acme.io/:_authToken=@@
    "auth": "@@"
    aws configure set aws_secret_access_key @@
    https://acme.io/hook?access_token=@@&page=2
    https://acme.io/blob?sv=2024&sig=@@%3D
    next=%2Fcb%3Ftoken%3D@@%26a%3D1
    https://@@@errors.acme.io/42
    AccountName=a;AccountKey=@@==;EndpointSuffix=b
    Cookie: theme=dark; remember=@@; lang=pt
    Set-Cookie: shop=@@; Path=/; HttpOnly
    curl -b 'shop=@@' https://acme.io
    /cart;jsessionid=@@
    {"msg":"failed\nghp_@@0000"}
    url=%20glpat-@@
"""


def forms(lines, *values):
    return [(line.strip(), value) for line in lines.strip().splitlines() for value in values]


@pytest.mark.parametrize(
    ("form", "value"),
    [*forms(SETTINGS, PASSWORD, LETTERS, KEY), *forms(PROSE, PASSWORD, KEY), *forms(TOKENS, KEY)],
)
def test_a_pasted_credential_is_masked(form, value):
    masked = mask_secrets(form.replace("@@", value, 1))
    assert not any(value[at : at + 4] in masked for at in range(len(value) - 3)), masked
    assert mask_secrets(masked) == masked


@pytest.mark.parametrize(
    ("text", "masked"),
    [
        ("Pwd=Md4up7Zz;User Id=sa", "Pwd=[masked credential];User Id=sa"),
        ("DB_PASS=a&b;c,9#x\nHOST=db", "DB_PASS=[masked credential]\nHOST=db"),
        ('"password": "made up \\" words"}', '"password": "[masked credential]"}'),
        ("- name: DB_PASS\n  value: Md4up7Zz", "- name: DB_PASS\n  value: [masked credential]"),
        ("password: |\n  Md4up7Zz", "password: |\n  [masked credential]"),
        ("redis://:p@ss/w0rd@cache/0", "redis://:[masked password in a URL]@cache/0"),
        (f"token={noise(900)} next", "token=[masked credential] next"),
        ("curl x \\\n  -u a:Md4up7Zz", "curl x \\\n  -u a:[masked password]"),
        (f"Set-Cookie: a={KEY}; SameSite=Lax", "Set-Cookie: a=[masked cookie]; SameSite=Lax"),
    ],
)
def test_the_whole_value_goes_and_nothing_else(text, masked):
    assert mask_secrets(text) == masked


ORDINARY = """
    Password: argon2id, never bcrypt.
    Senha: mínimo de 8 caracteres.
    Password: 12-character minimum
    Use the design token: `text-gray-500`.
    token: color-blue-2xl
    The token is base64url.
    The password is hashed with PBKDF2-SHA256.
    def login(user, password: str, token=None):
    connect(password=db_pw, token=auth2.token)
    password = getpass2()
    password VARCHAR(255) NOT NULL
    "password": "Enter your password"
    fields = ["password", "address2"]
    PASSWORD_MIN_LENGTH=12
    DB_PASSWORD_FILE=/run/secrets/db1
    DB_PASSWORD: the one that Compose creates
    PWD=/home/app/v2
    secretName: tls-2024
    First pass: phase2
    bypass=cache1
    docker run -u 1000:1000 -p 8080:80 mysql
    mysql -u root -p app_development
    http://localhost:3000/users/ana@acme.io
    Authorization: Bearer YOUR_TOKEN
    Set-Cookie: theme=dark; Domain=accounts.staging.acme.io
    cache_key = "9f8b1c2d3e4f5a6b7c8d"
    hf_hub_download_with_retries_v2
"""


@pytest.mark.parametrize("text", ORDINARY.strip().splitlines())
def test_ordinary_words_stay_readable(text):
    assert mask_secrets(text) == text


PIECES = [*"\"'\\=:@/ \n<>;İ-", "password", "token", "://", "ghp_", "curl -u ", "Cookie: ", KEY]


@given(st.lists(st.sampled_from(PIECES)).map("".join))
def test_any_text_gives_spans_in_order(text):
    edges = [edge for secret in find_secrets(text) for edge in (secret.start, secret.end)]
    assert edges == sorted(edges) and all(0 <= edge <= len(text) for edge in edges)
    assert mask_secrets(text).count("\n") == text.count("\n")


HOOK_KEY = "q7Lr2Vx9Kd4Tn8Wb3Ys6Hm1P"


@pytest.mark.parametrize(
    "text",
    [
        f"POST https://chat.acme.dev/hooks/{HOOK_KEY} failed",
        f"https://rocket.acme.dev:3000/api/v1/webhooks/incoming/{HOOK_KEY}",
        f"https://hook.eu1.automate.io/{HOOK_KEY}",
        f'"ALERT_WEBHOOK": "https://notify.acme.dev/v2/{HOOK_KEY}"',
        f"(host='chat.acme.dev'): Max retries exceeded with url: /hooks/{HOOK_KEY}",
        f"Max retries exceeded with url: /services/T02AB3CD4EF/B05GH6JK7LM/{HOOK_KEY}",
        f"x-vercel-protection-bypass: {HOOK_KEY}",
        f"https://shop.acme.dev/?x-vercel-protection-bypass={HOOK_KEY}&a=1",
        f"headers = {{'X-WAF-Bypass': '{HOOK_KEY}'}}",
    ],
)
def test_a_webhook_or_a_bypass_header_is_masked(text):
    assert HOOK_KEY not in mask_secrets(text)


@pytest.mark.parametrize(
    "text",
    [
        "src/hooks/useOAuth2TokenRefreshV2Flow.ts and web/hooks/cart/useAddToCartWithRetryLogic",
        "https://docs.github.com/en/webhooks/webhook-events-and-payloads",
        "POST /api/webhooks/stripe/payment_intent_succeeded",
        "x-vercel-protection-bypass: $BYPASS_SECRET, and cache_bypass: true",
    ],
)
def test_what_only_lies_near_a_hook_is_left(text):
    assert mask_secrets(text) == text


def test_a_key_that_only_encodes_words_is_masked_but_not_certain():
    line = f'encryption_key="{b64encode(b"a-key-for-the-unit-tests-only").decode()}"'
    assert find_secrets(line) == [] and "masked" in mask_secrets(line)
