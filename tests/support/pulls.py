"""The GitHub stand-in's pull requests: branches in a real remote, reviews, checks and logs."""

import re

from tests.support.github import NOT_FOUND, REPO, GitHubStandIn, Reply, route

_PAGE = 100


class PullsStandIn(GitHubStandIn):
    """Set `remote` to a Repo, and each pull request follows its branch there."""

    def __init__(self):
        super().__init__()
        self.remote = None
        self.threads = {}  # number -> review threads, as GraphQL gives them but for paging
        self.reviews = {}
        self.checks = {}  # commit -> check runs
        self.statuses = {}
        self.logs = {}  # a job's id -> its log
        self.annotations = {}  # a check run's id -> their messages
        self.workflow_runs = []

    # What people and CI do

    def add_pull(self, *args, **options):
        pull = super().add_pull(*args, **options)
        self.threads[pull["number"]], self.reviews[pull["number"]] = [], []
        return self._followed(pull)

    def add_thread(self, number, body, *, author="maintainer", path="src/cart.py", line=2):
        thread = {"id": f"T_{next(self._ids)}", "isResolved": False, "isOutdated": False}
        thread |= {"path": path, "line": line, "originalLine": line, "comments": []}
        thread |= {"startLine": None, "originalStartLine": None, "diffSide": "RIGHT"}
        self.threads[number].append(thread)
        self.add_to_thread(thread, body, author=author)
        return thread

    def add_to_thread(self, thread, body, *, author="maintainer"):
        comment = self._written(body, author, "SUBMITTED", "publishedAt")
        comment["pullRequestReview"] = {"submittedAt": comment["publishedAt"]}
        thread["comments"].append(comment | {"diffHunk": "@@ -1,2 +1,2 @@\n+    return total"})
        return thread["comments"][-1]

    def add_review(self, number, body, *, author="maintainer", state="CHANGES_REQUESTED"):
        self.reviews[number].append(self._written(body, author, state, "submittedAt"))
        return self.reviews[number][-1]

    def add_check(self, number, name, log=None, *, conclusion="failure", app="github-actions"):
        check = {"id": next(self._ids), "name": name, "status": "completed", "app": {"slug": app}}
        check |= {"conclusion": conclusion, "completed_at": self.tick()}
        check["output"] = {"title": None, "summary": None, "text": None, "annotations_count": 0}
        self.checks.setdefault(self.head(number), []).append(check)
        if log is not None:
            self.logs[check["id"]] = log
        return check

    def head(self, number):
        return self._followed(self.pulls[number])["head"]["sha"]

    def replies(self, number):
        """What the bot has said in each review thread."""
        return [
            [c["body"] for c in thread["comments"] if c["author"]["login"] == "github-actions"]
            for thread in self.threads[number]
        ]

    # The API

    @route("GET", REPO + r"/pulls/(\d+)")
    def get_pull(self, request, number):
        pull = self.pulls.get(int(number))
        return Reply(200, self._followed(pull)) if pull else NOT_FOUND

    @route("GET", REPO + r"/pulls/(\d+)/files")
    def list_files(self, request, number):
        pull = self._followed(self.pulls[int(number)])
        if not self.remote or not pull["head"]["sha"].strip("0"):
            return Reply(200, [])
        diff = self.remote.git("diff", "--no-renames", f"main...{pull['head']['sha']}")
        files = []
        for name, rest in re.findall(r"(?ms)^diff --git a/(\S+) (.*?)(?=^diff --git|\Z)", diff):
            file = {"filename": name, "status": "added" if "new file" in rest else "modified"}
            file |= {"sha": "0" * 40, "additions": 1, "deletions": 0, "changes": 1}
            file |= dict.fromkeys(["blob_url", "raw_url", "contents_url"], self.url)
            files.append(file | {"patch": rest[rest.find("@@") :].rstrip()})
        return self.page(request, files)

    @route("POST", REPO + r"/pulls/(\d+)/comments/(\d+)/replies")
    def create_reply(self, request, number, first):
        for thread in self.threads[int(number)]:
            if thread["comments"][0]["fullDatabaseId"] == first:
                reply = self.add_to_thread(
                    thread, request.body["body"], author=self.caller(request)
                )
                return Reply(201, {"id": int(reply["fullDatabaseId"]), "body": reply["body"]})
        return NOT_FOUND

    @route("GET", REPO + r"/commits/(\w+)/check-runs")
    def list_checks(self, request, commit):
        return self._under(request, "check_runs", self.checks.get(commit, []))

    @route("GET", REPO + r"/commits/(\w+)/status")
    def get_status(self, request, commit):
        return self._under(request, "statuses", self.statuses.get(commit, []))

    @route("GET", REPO + r"/check-runs/(\d+)/annotations")
    def list_annotations(self, request, check):
        messages = self.annotations.get(int(check), ["Unused name."])
        return Reply(
            200, [{"path": "src/cart.py", "start_line": 2, "message": m} for m in messages]
        )

    @route("GET", REPO + "/actions/runs")
    def list_workflow_runs(self, request):
        return self._under(request, "workflow_runs", self.workflow_runs)

    @route("PATCH", REPO + r"/pulls/(\d+)")
    def update_pull(self, request, number):
        self.edit_issue(int(number), **request.body)
        return self.get_pull(request, number)

    @route("GET", REPO + r"/actions/jobs/(\d+)/logs")
    def get_log(self, request, job):
        if int(job) not in self.logs:
            return NOT_FOUND
        return Reply(302, None, {"Location": f"{self.url}/logs/{job}"})

    @route("GET", r"/logs/(\d+)")
    def download_log(self, request, job):
        return Reply(200, self.logs[int(job)].encode(), {"Content-Type": "text/plain"})

    def answer_about_reviews(self, query, variables):
        """The `data` for a query about a pull request's reviews, or None for any other."""
        if mutation := re.search("convertPullRequestToDraft|markPullRequestReadyForReview", query):
            [pull] = [pull for pull in self.pulls.values() if pull["node_id"] == variables["id"]]
            pull["draft"] = "Draft" in mutation[0]
            return {mutation[0]: {"clientMutationId": None}}
        if "node(id" in query:
            [thread] = [
                t for each in self.threads.values() for t in each if t["id"] == variables["id"]
            ]
            comments = _connection(thread["comments"], variables)
            return {"node": {"__typename": "PullRequestReviewThread", "comments": comments}}
        if "reviewThreads" in query:
            threads = self.threads[variables["number"]]
            paged = [
                thread | {"comments": _connection(thread["comments"], {})} for thread in threads
            ]
            return {"repository": {"pullRequest": {"reviewThreads": _connection(paged, variables)}}}
        if "reviews(" in query:
            reviews = _connection(self.reviews[variables["number"]], variables)
            return {"repository": {"pullRequest": {"reviews": reviews}}}
        return None

    def actor(self, login):
        return {"login": login.removesuffix("[bot]"), "__typename": self.user(login)["type"]}

    def _written(self, body, author, state, shown):
        return {
            "fullDatabaseId": str(next(self._ids)),
            "author": self.actor(author),
            "body": body,
            "state": state,
            "isMinimized": False,
            "lastEditedAt": None,
            **dict.fromkeys(["createdAt", shown], self.tick()),
        }

    def _followed(self, pull):
        if self.remote:
            refs = dict(reversed(line.split()) for line in self.remote.git("show-ref").splitlines())
            for end in (pull["head"], pull["base"]):
                end["sha"] = refs.get(f"refs/heads/{end['ref']}", end["sha"])
        return pull

    def _under(self, request, key, items):
        page = self.page(request, items)
        return Reply(200, {"total_count": len(items), key: page.body}, page.headers)


def _connection(nodes, variables):
    start = int(variables.get("after") or 0)
    page = {"hasNextPage": start + _PAGE < len(nodes), "endCursor": str(start + _PAGE)}
    return {"pageInfo": page, "nodes": nodes[start : start + _PAGE]}
