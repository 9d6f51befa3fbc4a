import pytest

from icm.text.secret_files import is_secret_file
from triage.protected import ProtectedArea, Protection

SECRET = """
    .env api/.env.production prod.tfvars terraform.tfstate .pgpass service-account.json k.p12
    secrets/db.txt .aws/credentials config/credentials/live.yml.enc k8s/Segredos.yaml
"""
ORDINARY = ".env.example secrets.sample.yml secrets/README.md secret_santa.py app/credentials.py"


@pytest.mark.parametrize("path", SECRET.split())
def test_the_bundle_and_the_guard_agree(path):
    assert is_secret_file(path)
    assert Protection().area(path) is ProtectedArea.SECRETS


@pytest.mark.parametrize("path", ORDINARY.split())
def test_look_alikes(path):
    assert not is_secret_file(path)
    assert Protection().area(path) is None


def test_code_among_secrets_may_be_read_but_not_changed():
    assert not is_secret_file("app/secrets/loader.py")
    assert Protection().area("app/secrets/loader.py") is ProtectedArea.SECRETS
