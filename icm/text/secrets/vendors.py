"""Tokens that say whose they are, by how they begin."""

import re
from collections.abc import Iterator

from icm.text.secrets.values import Secret, is_token, looks_generated, offsets

_PLAIN = "[A-Za-z0-9]"
_HEX = "[0-9a-fA-F]"
_URL_SAFE = r"[\w-]"
_BASE64 = "[A-Za-z0-9+/=]"

# The kind, its prefixes, the characters that follow, and the fewest that a real token has.
_TOKENS = (
    ("GitHub token", "ghp_ gho_ ghu_ ghs_ ghr_", _PLAIN, 36),
    ("GitHub token", "github_pat_", r"\w", 60),
    ("GitLab token", "glpat- gldt- glrt- glptt- glcbt- gloas- glsoat- glft-", r"[\w.-]", 20),
    ("GitLab token", "glagent- glimt- glffct- GR1348941", _URL_SAFE, 20),
    ("Atlassian token", "ATATT3 ATCTT3", r"[\w=-]", 100),
    ("AWS access key", "AKIA ASIA ABIA ACCA", "[A-Z0-9]", 16),
    ("AWS Bedrock key", "ABSK bedrock-api-key-", _BASE64, 100),
    ("Alibaba Cloud key", "LTAI", _PLAIN, 20),
    ("Google API key", "AIza", _URL_SAFE, 35),
    ("Google OAuth secret", "GOCSPX-", _URL_SAFE, 28),
    ("Google OAuth secret", "ya29. 1//0", r"[\w.-]", 50),
    ("DigitalOcean token", "dop_v1_ doo_v1_ dor_v1_", _HEX, 64),
    ("Fly.io token", "fo1_ fm1a_ fm1r_ fm2_", r"[\w+/=-]", 43),
    ("Heroku key", "HRKU-", _URL_SAFE, 36),
    ("OpenShift token", "sha256~", _URL_SAFE, 43),
    ("Pulumi token", "pul-", _HEX, 40),
    ("Vault token", "hvs. hvb.", _URL_SAFE, 24),
    ("Doppler token", "dp.pt. dp.st. dp.sa.", r"[\w.]", 40),
    ("1Password token", "ops_eyJ", r"[\w+/=-]", 100),
    ("age key", "AGE-SECRET-KEY-1", "[A-Z0-9]", 58),
    ("Anthropic key", "sk-ant-", _URL_SAFE, 40),
    ("OpenAI key", "sk-proj- sk-svcacct- sk-admin-", _URL_SAFE, 40),
    ("OpenRouter key", "sk-or-v1-", _HEX, 64),
    ("OpenAI key", "sk-", _PLAIN, 48),
    ("Groq key", "gsk_", _PLAIN, 48),
    ("xAI key", "xai-", _PLAIN, 70),
    ("Perplexity key", "pplx-", _PLAIN, 48),
    ("Hugging Face token", "hf_ api_org_", _PLAIN, 34),
    ("Slack token", "xoxa- xoxb- xoxe- xoxo- xoxp- xoxr- xoxs- xapp-", "[A-Za-z0-9-]", 30),
    ("Slack webhook", "hooks.slack.com/", r"[\w/]", 50),
    ("Discord webhook", "api/webhooks/", r"[\w/-]", 80),
    ("Teams webhook", "webhook.office.com/webhookb2/", r"[\w@/-]", 100),
    ("Meta token", "EAA", _PLAIN, 100),
    ("Stripe key", "sk_live_ rk_live_ whsec_", _PLAIN, 20),
    ("Square token", "sq0atp- sq0csp-", _URL_SAFE, 22),
    ("Shopify token", "shpat_ shpca_ shppa_ shpss_", _HEX, 32),
    ("Mercado Pago token", "APP_USR-", "[0-9a-f-]", 60),
    ("SendGrid key", "SG.", r"[\w.-]", 66),
    ("Brevo key", "xkeysib-", _URL_SAFE, 80),
    ("npm token", "npm_", _PLAIN, 36),
    ("PyPI token", "pypi-AgE", _URL_SAFE, 50),
    ("RubyGems key", "rubygems_", _HEX, 48),
    ("Clojars token", "CLOJARS_", _PLAIN, 60),
    ("Docker token", "dckr_pat_ dckr_oat_", _URL_SAFE, 27),
    ("Artifactory key", "AKCp cmVmdGtu", _PLAIN, 56),
    ("Databricks token", "dapi", _HEX, 32),
    ("PlanetScale token", "pscale_tkn_ pscale_pw_ pscale_oauth_", _URL_SAFE, 32),
    ("Supabase key", "sbp_ sb_secret_", _URL_SAFE, 30),
    ("Grafana token", "glsa_ glc_ eyJrIjoi", r"[\w+/=]", 40),
    ("Sentry token", "sntrys_ sntryu_", r"[\w+/=]", 64),
    ("New Relic key", "NRAK- NRII-", _URL_SAFE, 27),
    ("Dynatrace token", "dt0c01.", "[A-Za-z0-9.]", 89),
    ("Sonar token", "squ_ sqp_ sqa_", _HEX, 40),
    ("Sourcegraph token", "sgp_", r"\w", 40),
    ("Linear key", "lin_api_", _PLAIN, 40),
    ("Notion token", "ntn_", _PLAIN, 46),
    ("Postman key", "PMAK-", "[0-9a-f-]", 59),
    ("Prefect key", "pnu_ pnb_", _PLAIN, 36),
    ("token", "sk_test_ rk_test_", _PLAIN, 10_000),  # never certain: a test key opens nothing
)
_BY_PREFIX = {prefix: row for row in _TOKENS for prefix in row[1].split()}
_SHORTEST_LOOK_ALIKE = 16
# A token starts a word, or follows an escape: `\n`, `\u003d`, `%3D` or a terminal's colour.
_BOUNDARY = r"(?:^|[^A-Za-z0-9+]|\\[nrt]|\\u\w{4}|%[0-9A-F]{2}|\[[\d;]{1,4}m)\Z"


def vendor_tokens(text: str, _lowered: str) -> Iterator[Secret]:
    """Tokens with a vendor's prefix. A short one or an example is masked, but is not certain."""
    for prefix in filter(text.__contains__, _BY_PREFIX):
        kind, _, characters, fewest = _BY_PREFIX[prefix]
        yield from _tokens(text, kind, prefix, characters, fewest)


def _tokens(text: str, kind: str, prefix: str, characters: str, fewest: int) -> Iterator[Secret]:
    rest = re.compile(rf"(?a){characters}*[A-Za-z0-9_=+/-](?<={characters})")
    end = 0
    for start in offsets(text, prefix):
        if start < end or not re.search(_BOUNDARY, text[max(start - 6, 0) : start]):
            continue
        if not (found := rest.match(text, start + len(prefix))):
            continue
        end, value = found.end(), found[0]
        is_inside_data = prefix.isalnum() and (len(value) > 4 * fewest or text[start - 1] == "/")
        is_varied = looks_generated(value) or re.fullmatch("[A-Z0-9]+|[A-Za-z]+", value)
        if len(value) >= fewest and is_varied and not is_inside_data:
            yield Secret(start, end, kind, is_token(value))
        elif not prefix.isalnum() and len(value) >= _SHORTEST_LOOK_ALIKE and looks_generated(value):
            yield Secret(start, end, kind)
