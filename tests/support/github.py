"""A stateful GitHub over HTTP, holding one repository. Subclass it and add `@route` methods."""

from datetime import UTC, datetime, timedelta
from itertools import count
from urllib.parse import quote, urlencode

from tests.support.stand_in import DROP, HANG, Reply, StandIn, route

__all__ = ["DROP", "HANG", "NOT_FOUND", "REPO", "GitHubStandIn", "Reply", "route"]

REPO = r"/repos/[^/]+/[^/]+"
NOT_FOUND = Reply(404, {"message": "Not Found"})
USER_LINKS = "avatar events followers following gists html organizations received_events repos"
PULL_LINKS = "comments commits diff issue patch review_comment review_comments statuses"
ROLES = {"maintain": "write", "triage": "read"}


class GitHubStandIn(StandIn):
    """State is kept in the shape of GitHub's replies, so it can go straight into an event."""

    def __init__(self, repository="acme/shop", *, private=False, prefix=""):
        super().__init__()
        self.repository, self.private, self.prefix = repository, private, prefix
        self.tokens = {"bot-token": "github-actions[bot]", "person-token": "maintainer"}
        self.permissions = {"maintainer": "write"}  # login -> role; anyone else may read
        self.issues = {}  # number -> issue, pull requests included
        self.comments = {}  # number -> list, oldest first
        self.events = {}  # number -> its labellings, oldest first
        self.pulls = {}
        self.labels = {}
        self.has_discussions = False
        self.graphql = lambda query, variables: {"errors": [{"message": "no GraphQL hook is set"}]}
        self.now = datetime.now(UTC)
        self._ids = count(1001)

    def env(self, token="bot-token"):
        env = {"GITHUB_API_URL": self.url, "GITHUB_REPOSITORY": self.repository}
        return {**env, "GITHUB_TOKEN": token} if token else env

    # What people do

    def add_issue(self, title, body="", *, author="reporter", number=None, labels=()):
        number = number or max(self.issues, default=0) + 1
        url = self._api(f"issues/{number}")
        self.comments[number], self.events[number] = [], []
        self.issues[number] = self._post(url, f"issues/{number}", body, author) | {
            "number": number,
            "title": title,
            "state": "open",
            "labels": [self.label(name) for name in labels],
            "comments": 0,
            "locked": False,
            "repository_url": self._api(""),
            **dict.fromkeys(["assignee", "closed_at", "milestone"]),
            **{f"{name}_url": f"{url}/{name}" for name in ("comments", "events", "labels")},
        }
        return self.issues[number]

    def edit_issue(self, number, **changes):
        changes["updated_at"] = self.tick()
        if "state" in changes:
            changes["closed_at"] = changes["updated_at"] if changes["state"] == "closed" else None
        self.issues[number].update(changes)
        self.pulls.get(number, {}).update(changes)
        return self.issues[number]

    def add_comment(self, number, body, *, author="reporter", minimized=False):
        comment = self._post(self._api("issues/comments"), f"issues/{number}", body, author)
        comment["url"] += f"/{comment['id']}"
        comment["html_url"] += f"#issuecomment-{comment['id']}"
        comment["issue_url"] = self.issues[number]["url"]
        comment["minimized"] = {"reason": "off-topic"} if minimized else None
        self.comments[number].append(comment)
        self.issues[number]["comments"] += 1
        self.issues[number]["updated_at"] = comment["created_at"]
        return comment

    def edit_comment(self, comment, body):
        comment.update(body=body, updated_at=self.tick())
        return comment

    def add_pull(self, title, body="", *, head="topic", base="main", author="maintainer"):
        issue = self.add_issue(title, body, author=author)
        number = issue["number"]
        url = self._api(f"pulls/{number}")
        issue["html_url"] = issue["html_url"].replace("/issues/", "/pull/")
        issue["pull_request"] = dict.fromkeys(["url", "html_url", "diff_url", "patch_url"], url)
        self.pulls[number] = issue | {
            "url": url,
            "head": self._branch(head),
            "base": self._branch(base),
            "merged": False,
            "draft": False,
            **dict.fromkeys(["merged_at", "merge_commit_sha", "auto_merge"]),
            **{f"{name}_url": f"{url}/{name}" for name in PULL_LINKS.split()},
        }
        del self.pulls[number]["pull_request"]
        return self.pulls[number]

    def label(self, name, color="ededed", description=None):
        """The repository's label of that name, made if need be."""
        made = self._node(self._api(f"labels/{quote(name, safe='')}")) | {
            "name": name,
            "color": color,
            "description": description,
            "default": False,
            **dict.fromkeys(["archived_at", "archived_by"]),
        }
        return self.labels.setdefault(name, made)

    def add_label(self, number, name, sender):
        if name not in self.label_names(number):
            self.issues[number]["labels"].append(self.label(name))
            event = {"event": "labeled", "actor": self.user(sender), "created_at": self.tick()}
            event |= dict.fromkeys(["commit_id", "commit_url", "performed_via_github_app"])
            event |= {"label": {"name": name, "color": "ededed"}, **self._node(self.url)}
            self.events[number].append(event)

    def label_names(self, number):
        return [label["name"] for label in self.issues[number]["labels"]]

    def user(self, login):
        url = f"{self.url}/users/{quote(login)}"
        links = [*USER_LINKS.split(), "starred", "subscriptions"]
        return {f"{name}_url": f"{url}/{name}" for name in links} | {
            "login": login,
            "id": sum(login.encode()),
            "node_id": f"U_{login}",
            "url": url,
            "type": "Bot" if login.endswith("[bot]") else "User",
            "gravatar_id": "",
            "site_admin": False,
        }

    def tick(self):
        """Each write happens a second after the one before."""
        self.now += timedelta(seconds=1)
        return self.now.strftime("%Y-%m-%dT%H:%M:%SZ")

    # The API

    def caller(self, request):
        return self.tokens.get(request.headers.get("Authorization", "").rpartition(" ")[2])

    def refuse(self, request):
        caller = self.caller(request)
        if not caller and ("Authorization" in request.headers or request.method != "GET"):
            return Reply(401, {"message": "Bad credentials"})
        parts = request.path.removeprefix(self.prefix).split("/")
        if parts[1] != "repos":
            return None
        if "/".join(parts[2:4]) != self.repository or (self.private and not caller):
            return NOT_FOUND
        number = parts[5] if len(parts) > 5 and parts[4] == "issues" else ""
        return NOT_FOUND if number.isdigit() and int(number) not in self.issues else None

    def page(self, request, items):
        size = min(int(request.query.get("per_page", 30)), 100)
        page = int(request.query.get("page", 1))
        following = f"{self.origin}{request.path}?{urlencode({**request.query, 'page': page + 1})}"
        headers = {"Link": f'<{following}>; rel="next"'} if page * size < len(items) else {}
        return Reply(200, items[(page - 1) * size : page * size], headers)

    @route("GET", "/user")
    def get_user(self, request):
        caller = self.caller(request)
        if not caller or caller.endswith("[bot]"):
            return Reply(403, {"message": "Resource not accessible by integration"})
        return Reply(200, self.user(caller))

    @route("GET", REPO)
    def get_repository(self, request):
        return Reply(200, self._branch("main")["repo"])

    @route("GET", REPO + "/issues")
    def list_issues(self, request):
        wanted = set(filter(None, request.query.get("labels", "").split(",")))
        issues = _in_state(request, self.issues.values())
        return self.page(request, [i for i in issues if wanted <= {*self.label_names(i["number"])}])

    @route("GET", REPO + r"/issues/(\d+)")
    def get_issue(self, request, number):
        return Reply(200, self.issues[int(number)])

    @route("GET", REPO + r"/issues/(\d+)/comments")
    def list_comments(self, request, number):
        return self.page(request, self.comments[int(number)])

    @route("POST", REPO + r"/issues/(\d+)/comments")
    def create_comment(self, request, number):
        body = request.body["body"]
        if self.issues[int(number)]["locked"]:
            return Reply(403, {"message": "Unable to create comment because issue is locked."})
        if len(body) > 65_536:
            return _invalid({"code": "custom", "message": "Body is too long"})
        return Reply(201, self.add_comment(int(number), body, author=self.caller(request)))

    @route("GET", REPO + r"/issues/comments/(\d+)")
    def get_comment(self, request, comment_id):
        found = [c for each in self.comments.values() for c in each if c["id"] == int(comment_id)]
        return Reply(200, found[0]) if found else NOT_FOUND

    @route("PATCH", REPO + r"/issues/comments/(\d+)")
    def update_comment(self, request, comment_id):
        reply = self.get_comment(request, comment_id)
        if reply is not NOT_FOUND:
            self.edit_comment(reply.body, request.body["body"])
        return reply

    @route("POST", REPO + r"/issues/(\d+)/labels")
    def add_labels(self, request, number):
        for name in request.body["labels"]:
            self.add_label(int(number), name, self.caller(request))
        return Reply(200, self.issues[int(number)]["labels"])

    @route("GET", REPO + r"/issues/(\d+)/events")
    def list_events(self, request, number):
        return self.page(request, self.events[int(number)])

    @route("DELETE", REPO + r"/issues/(\d+)/labels/(.+)")
    def remove_label(self, request, number, name):
        if name not in self.label_names(int(number)):
            return Reply(404, {"message": "Label does not exist"})
        labels = self.issues[int(number)]["labels"]
        labels.remove(self.labels[name])
        return Reply(200, labels)

    @route("GET", REPO + "/labels")
    def list_labels(self, request):
        return self.page(request, list(self.labels.values()))

    @route("GET", REPO + "/labels/(.+)")
    def get_label(self, request, name):
        return Reply(200, self.labels[name]) if name in self.labels else NOT_FOUND

    @route("POST", REPO + "/labels")
    def create_label(self, request):
        if request.body["name"] in self.labels:
            return _invalid({"resource": "Label", "code": "already_exists", "field": "name"})
        return Reply(201, self.label(**request.body))

    @route("GET", REPO + "/collaborators/([^/]+)/permission")
    def get_permission(self, request, login):
        role = self.permissions.get(login, "none" if self.private else "read")
        user = {**self.user(login), "role_name": role}
        return Reply(200, {"permission": ROLES.get(role, role), "role_name": role, "user": user})

    @route("GET", REPO + "/pulls")
    def list_pulls(self, request):
        head = request.query.get("head")
        pulls = _in_state(request, self.pulls.values())
        return self.page(request, [pull for pull in pulls if head in (None, pull["head"]["label"])])

    @route("GET", REPO + r"/pulls/(\d+)")
    def get_pull(self, request, number):
        return Reply(200, self.pulls[int(number)]) if int(number) in self.pulls else NOT_FOUND

    @route("POST", REPO + "/pulls")
    def create_pull(self, request):
        title, body, head, base = map(request.body.get, ("title", "body", "head", "base"))
        if any(p["state"] == "open" and p["head"]["ref"] == head for p in self.pulls.values()):
            return _invalid({"code": "custom", "message": "A pull request already exists"})
        author = self.caller(request)
        pull = self.add_pull(title, body, head=head, base=base, author=author)
        pull["draft"] = request.body.get("draft", False)
        return Reply(201, pull)

    @route("POST", "(?:/api)?/graphql")
    def run_graphql(self, request):
        return Reply(200, self.graphql(request.body["query"], request.body.get("variables", {})))

    def _api(self, path):
        return f"{self.url}/repos/{self.repository}/{path}".rstrip("/")

    def _node(self, url):
        number = next(self._ids)
        return {"id": number, "node_id": f"N_{number}", "url": url}

    def _post(self, url, page, body, author):
        return self._node(url) | {
            "html_url": f"https://github.com/{self.repository}/{page}",
            "body": body,
            "user": self.user(author),
            "author_association": "COLLABORATOR" if author in self.permissions else "NONE",
            **dict.fromkeys(["created_at", "updated_at"], self.tick()),
        }

    def _branch(self, name):
        owner = self.repository.partition("/")[0]
        repository = {
            "full_name": self.repository,
            "default_branch": "main",
            "private": self.private,
            "has_discussions": self.has_discussions,
        }
        return {"ref": name, "label": f"{owner}:{name}", "sha": "0" * 40, "repo": repository}


def _in_state(request, items):
    return [item for item in items if request.query.get("state", "open") in ("all", item["state"])]


def _invalid(error):
    return Reply(422, {"message": "Validation Failed", "errors": [error]})
