"""A stateful Jira over HTTP: Cloud (version 3, documents) or Data Center (version 2, wiki text)."""

from base64 import b64encode
from itertools import count

from tests.support.stand_in import Reply, StandIn, route

API = r"/rest/api/[23]"
NOT_FOUND = Reply(404, {"errorMessages": ["No such issue, or no permission."], "errors": {}})
EMAIL, TOKEN = "maintainer@example.com", "jira-token"
CLOUD_ID = "00000000-0000-4000-8000-000000000001"
PAGE_SIZE = 50  # fewer than icm asks for, as a server may choose


class JiraStandIn(StandIn):
    def __init__(self, *, cloud=True):
        super().__init__()
        self.cloud = cloud
        self.prefix = "" if cloud else "/jira"
        self.cards = {}
        self.has_gateway = False  # set it only with the client's gateway pointed at a stand-in
        self.base_url = None
        self.comments = {}
        self._ids = count(10001)

    def env(self):
        env = {"JIRA_URL": self.url, "JIRA_API_TOKEN": TOKEN}
        return {**env, "JIRA_EMAIL": EMAIL} if self.cloud else env

    def rich_text(self, text):
        """A plain paragraph in this deployment's format; a document passes through."""
        if not self.cloud or not isinstance(text, str):
            return text
        paragraph = {"type": "paragraph", "content": [{"type": "text", "text": text}]}
        return {"type": "doc", "version": 1, "content": [paragraph]}

    def user(self, name, *, app=False):
        if self.cloud:
            kind = "app" if app else "atlassian"
            return {"accountId": f"id-{name}", "displayName": name, "accountType": kind}
        return {"name": name.lower(), "key": name.lower(), "displayName": name}

    def add_card(self, key, summary, description=None, **fields):
        self.comments[key] = []
        self.cards[key] = {
            "summary": summary,
            "description": self.rich_text(description),
            "reporter": self.user("Reporter"),
            "labels": [],
            "resolution": None,
            **fields,
        }

    def add_comment(self, key, body, *, author="Reporter", app=False, **extra):
        comment = {
            "id": str(next(self._ids)),
            "author": self.user(author, app=app),
            "body": self.rich_text(body),
            **dict.fromkeys(["created", "updated"], "2026-03-02T10:00:00.000+0000"),
            **extra,
        }
        self.comments[key].append(comment)
        return comment

    def refuse(self, request):
        if request.path.endswith(("/serverInfo", "/tenant_info")):
            return None
        if "/api/3/" in request.path and not self.cloud:
            return Reply(404, b"<html>Dead link</html>")
        basic = f"Basic {b64encode(f'{EMAIL}:{TOKEN}'.encode()).decode()}"
        if request.headers.get("Authorization") == (basic if self.cloud else f"Bearer {TOKEN}"):
            return None
        return NOT_FOUND if self.cloud else Reply(401, {"errorMessages": ["Log in."], "errors": {}})

    @route("GET", API + "/serverInfo")
    def get_server_info(self, request):
        deployment = "Cloud" if self.cloud else "Server"
        return Reply(200, {"baseUrl": self.base_url or self.url, "deploymentType": deployment})

    @route("GET", "/_edge/tenant_info")
    def get_tenant(self, request):
        return Reply(200, {"cloudId": CLOUD_ID}) if self.has_gateway else NOT_FOUND

    @route("GET", API + r"/project/(\w+)")
    def get_project(self, request, project):
        is_known = any(key.startswith(f"{project}-") for key in self.cards)
        return Reply(200, {"key": project}) if is_known else NOT_FOUND

    @route("GET", API + r"/issue/([\w-]+)")
    def get_issue(self, request, key):
        if key not in self.cards:
            return NOT_FOUND
        wanted = request.query["fields"].split(",")
        fields = {name: value for name, value in self.cards[key].items() if name in wanted}
        names = {name: name.replace("_", " ").capitalize() for name in fields}
        return Reply(200, {"id": "10000", "key": key, "fields": fields, "names": names})

    @route("GET", API + r"/issue/([\w-]+)/comment")
    def get_comments(self, request, key):
        start, comments = int(request.query.get("startAt", 0)), self.comments[key]
        page = {"startAt": start, "maxResults": PAGE_SIZE, "total": len(comments)}
        shown = comments[start : start + PAGE_SIZE]
        if request.query.get("expand") != "properties":
            shown = [{k: v for k, v in each.items() if k != "properties"} for each in shown]
        return Reply(200, {**page, "comments": shown})

    @route("POST", API + r"/issue/([\w-]+)/comment")
    def post_comment(self, request, key):
        body = request.body["body"]
        if not isinstance(body, dict if "/api/3/" in request.path else str):
            return Reply(400, {"errorMessages": [], "errors": {"comment": "Body is not valid"}})
        properties = request.body.get("properties", [])
        return Reply(201, self.add_comment(key, body, author="Maintainer", properties=properties))
