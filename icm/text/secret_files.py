"""Files that exist to hold secrets. No pattern can tell their values, so they stay out whole."""

import re
from functools import cache

from icm.text.words.secrets import SECRETS_FOLDER, SECRETS_NAME, TEMPLATE_NAME

_DATA = "ya?ml|jsonc?|toml|ini|cfg|conf|properties|xml|csv|txt|tf|hcl|sql|enc"
_PROSE = (".md", ".mdx", ".rst", ".adoc")


def is_secret_file(path: str) -> bool:
    """Whether a file is named as a secret, or is data in a folder of them. Templates are not."""
    name = path.lower().rpartition("/")[2]
    if _is_harmless(name):
        return False
    is_data = "." not in name[1:] or re.search(rf"\.(?:{_DATA})$", name)
    return bool(_secret_name().fullmatch(name) or (is_data and _secret_folder().search(path)))


def is_among_secrets(path: str) -> bool:
    """A secret file, a folder of them, or anything inside either but templates and prose."""
    *folders, name = path.lower().split("/")
    if is_secret_file(path):
        return True
    is_inside = _secret_folder().search(f"{path}/") or any(f.startswith(".env") for f in folders)
    return bool(is_inside) and not _is_harmless(name)


def _is_harmless(name: str) -> bool:
    return name.endswith(_PROSE) or not TEMPLATE_NAME.set.isdisjoint(re.split("[-.]", name))


@cache
def _secret_name() -> re.Pattern[str]:
    return re.compile(
        rf"""\.env(?:[.-].*)? | .*\.env | \.(?:envrc|flaskenv|dev\.vars|sops\.ya?ml)
        | [._]netrc | \.(?:npmrc|pypirc|htpasswd|pgpass|my\.cnf|s3cfg|dockercfg|vault-token)
        | .*\.(?:pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx|tfvars(?:\.json)?|tfstate(?:\.backup)?)
        | id_(?:rsa|dsa|ecdsa|ed25519) | kubeconfig | service[-_]account.*\.json | vault\.ya?ml
        | (?:sealed|external)secret.*\.ya?ml | .*\.ya?ml\.enc
        | (?:.*[-_.])?{SECRETS_NAME.regex}(?:(?:\..*)?\.(?:{_DATA}))?""",
        re.VERBOSE,
    )


@cache
def _secret_folder() -> re.Pattern[str]:
    return re.compile(rf"(?i)(?:^|/)(?:\.?{SECRETS_FOLDER.regex}|\.aws|\.ssh|\.kube)/")
