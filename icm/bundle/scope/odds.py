"""The chance that a task changes something in each area: a logistic model of the evidence."""

from collections import defaultdict
from collections.abc import Iterable
from math import log, sqrt, tanh

from icm.bundle.scope.areas import Area, Areas
from icm.bundle.scope.places import Places
from icm.bundle.scope.weights import WEIGHTS, weighted_sum
from icm.bundle.search.terms import split_words, stem
from icm.repository import paths

Shares = dict[int, float]
Touched = frozenset[int]

_HALF_TRUSTED_COMMITS = 30
_SAMPLED_FILES = 2000
_RARE_IN_PATHS = 4


def estimate_chances(places: Places, areas: Areas) -> dict[Area, tuple[float, str]]:
    """For each area, the chance and what it mostly rests on."""
    if not areas.all:
        return {}
    trust = len(places.tasks.all) / (len(places.tasks.all) + _HALF_TRUSTED_COMMITS)
    best: dict[int, str] = {}
    for path in filter(places.reason, reversed(places.chances)):
        best |= dict.fromkeys(areas.holding(path), path)
    chances = {}
    for at, (area, signals) in enumerate(zip(areas.all, area_signals(places, areas), strict=True)):
        log_odds = trust * weighted_sum(signals, WEIGHTS.layers)
        log_odds += (1 - trust) * weighted_sum(signals, WEIGHTS.layers_without_history)
        chance = (1 + tanh(log_odds / 2)) / 2
        if places.mentions.forbids(area.folder):
            chances[area] = (0.0, "the thread rules its folder out")
        elif at in best:
            chances[area] = (chance, f"{chance:.0%} likely; best match {best[at]}")
        elif has_history(places) or signals["named"]:
            chances[area] = (chance, f"{chance:.0%} likely; no file there matches well")
        else:
            chances[area] = (0.0, "nothing in the task points here")
    return chances


def has_history(places: Places) -> bool:
    return len(places.tasks.all) >= _HALF_TRUSTED_COMMITS


def area_signals(places: Places, areas: Areas) -> list[dict[str, float]]:
    tasks, files = places.tasks.all, places.index.files
    touched = [areas.holding_any(task.files) for task in tasks]
    size = _shares((areas.holding(path), 1) for path in files[:: len(files) // _SAMPLED_FILES + 1])
    usual = _shares(zip(touched, (task.weight for task in tasks), strict=True), size, 3)
    lately = _shares(((each, (1 + age / 20) ** -2) for age, each in enumerate(touched)), usual, 3)
    words = _word_lift(places, touched, usual)
    together = _changed_together(places, touched, areas)
    named: Shares = defaultdict(float)
    for path, sure in (places.mentions.frames | places.mentions.written).items():
        for at in areas.holding(path):
            named[at] = min(1, named[at] + sure)
    best: Shares = {}
    for path, row in places.signals.items():
        fit = row.get("path", 0) + row.get("passage", 0)
        for at in areas.holding(path):
            best[at] = max(best.get(at, 0), fit / 2)
    return [
        {
            "bias": 1,
            "lately": _logit(lately[at]),
            "words": words[at],
            "best": best.get(at, 0),
            "together": _logit(together[at]),
            "named": named[at],
            "folder": _folder_named(places, area),
        }
        for at, area in enumerate(areas.all)
    ]


def _word_lift(places: Places, touched: list[Touched], usual: Shares) -> Shares:
    """How much likelier than usual the title's words have made each area, as in naive Bayes."""
    lift: Shares = defaultdict(float)
    subject, tasks = places.query.subject, places.tasks
    for using in filter(None, map(tasks.matches.counts.get, subject)):
        given_word = _shares(
            ((touched[at], tasks.all[at].weight) for at in sorted(using)), usual, 1
        )
        for at, share in given_word.items():
            lift[at] += (_logit(share) - _logit(usual[at])) / sqrt(len(subject))
    return lift


def _changed_together(places: Places, touched: list[Touched], areas: Areas) -> Shares:
    """Where the likely files are, and where their commits also went: to tests and docs, mostly."""
    together: Shares = defaultdict(float)
    tasks, total = places.tasks.all, sum(places.chances.values())
    for path, chance in places.chances.items():
        own = places.tasks.by_file.get(path, ())
        past = ((touched[at], tasks[at].weight / sqrt(len(tasks[at].files))) for at in own)
        for at, share in (_shares(past, {}, 0.15) | dict.fromkeys(areas.holding(path), 1)).items():
            together[at] += share * chance / total
    return together


def _folder_named(places: Places, area: Area) -> float:
    """How much of the folder's own name the task uses, unless every path has that word."""
    name, query = [stem(word) for word in split_words(paths.name(area.folder))], places.query
    forms = query.forms()
    used = sum(
        min(1, query.weights[term] * places.search.in_paths.rarity(term) / _RARE_IN_PATHS)
        for term in filter(None, map(forms.get, name))
    )
    return min(1, used / max(len(name), 1))


def _shares(
    examples: Iterable[tuple[Touched, float]], prior: Shares | None = None, prior_weight: float = 0
) -> Shares:
    """For each area, the weighted share of the examples that touch it."""
    total = prior_weight
    sums = defaultdict(float, {at: share * prior_weight for at, share in (prior or {}).items()})
    for touched, weight in examples:
        total += weight
        for at in touched:
            sums[at] += weight
    return defaultdict(float, {at: weight / total for at, weight in sums.items()})


def _logit(share: float) -> float:
    return log((share + 0.01) / (1.01 - share))
