"""The parts of a layer that could leave it, and which should go first.

It reads the document alone and estimates tokens, so that lint can ask on every run.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from itertools import accumulate

from msgspec import Struct

from icm.context.document import Block, Rule
from icm.context.model import Context, ContextFile
from icm.context.names import INDEX_NAME, role_of
from icm.context.wording import names_rules
from icm.repository import paths

Span = tuple[int, int]
"""The first and last of some lines."""

POINTER_TOKENS = 40

_FEWEST_TOKENS_SAVED = 60
# Aim below a budget, which leaves room for the estimate's error and for the next rules.
_AIM = 0.95
_PAGE_FILL = 0.9
_TOKEN = re.compile(r"\w{1,8}|[^\w\s]{1,3}")
_TAG_LINE = re.compile(r"\s*<(/?)(?!img|br|hr)[\w-]+(?: [^<>]*)?(?<!/)>(?:<summary>.*)?\s*")


class Section(Struct, frozen=True, eq=False):
    """Lines that stand under one heading and can be read apart from the rest."""

    headings: tuple[Block, ...]
    """Its own heading last, after those above it."""
    line: int
    end_line: int
    """Without its own heading, and without blank lines at the end."""
    is_whole: bool
    """All that the heading holds, subsections included."""

    @property
    def title(self) -> str:
        return plain_title(self.headings[-1].text)

    @property
    def span(self) -> Span:
        return self.line, self.end_line


class Outline:
    """A layer cut into sections."""

    def __init__(self, context: Context, file: ContextFile) -> None:
        self._imports = {found.text for found in context.imports.get(file.path, {}).values()}
        self._file = file
        self._document = document = file.document
        # Unscaled, a section weighs the same whatever else the file holds.
        self._sums = [0, *accumulate(len(_TOKEN.findall(line)) + 1 for line in document.lines)]
        self._scale = document.tokens / self._sums[-1]
        self._most_tokens = context.settings.budgets.skill * _PAGE_FILL - POINTER_TOKENS
        self._rule_lines = [rule.line for rule in file.rules]
        self.passages = list(self._passages())
        """The smallest stretches that make sense alone: a rule, a paragraph with its snippet."""
        self._passage_lines = [first for first, _ in self.passages]
        self._fixed_lines = sorted(self._find_fixed_lines())
        self._command_lines = sorted({r.line for r in document.references if r.form == "command"})
        self.sections = [found for found in self._sections() if self._can_leave(found)]
        """They overlap: a section holds its subsections."""

    def tokens(self, span: Span) -> int:
        return round(self._weight(span) * self._scale)

    def rules_in(self, span: Span) -> list[Rule]:
        return self._file.rules[_between(self._rule_lines, span)]

    def is_fixed(self, span: Span) -> bool:
        """Whether it holds a line that works only where it is."""
        return bool(self._fixed_lines[_between(self._fixed_lines, span)])

    def is_worth_a_pointer(self, section: Section) -> bool:
        return self._weight(section.span) >= POINTER_TOKENS + _FEWEST_TOKENS_SAVED

    def choose(self, budget: int, gone: Iterable[Span] = ()) -> list[Section]:
        """Sections for pages read on demand, until the file fits or none is left.

        `gone` leaves the file anyway. A section takes such lines along only as a last resort.
        """
        saved = {span: self.tokens(span) for span in gone}
        wanted = self._file.tokens - budget * _AIM
        chosen: list[Section] = []
        needs = {one: self._need(one) for one in self.sections if self._may_be_on_demand(one)}
        for may_absorb in (False, True):
            for need in sorted(set(needs.values())):
                options = [found for found in needs if needs[found] == need]
                while (excess := wanted - sum(saved.values())) > 0:
                    if not (best := self._best(options, saved, chosen, excess, may_absorb)):
                        break
                    chosen = [*(c for c in chosen if not holds(best.span, c.span)), best]
                    saved = {span: n for span, n in saved.items() if not holds(best.span, span)}
                    saved[best.span] = self.tokens(best.span) - POINTER_TOKENS
        # A large section that had to go may let small ones stay.
        for section in sorted(chosen, key=lambda found: saved[found.span]):
            if sum(saved.values()) - saved[section.span] >= wanted:
                chosen.remove(section)
                del saved[section.span]
        return chosen

    def _best(
        self,
        options: list[Section],
        saved: dict[Span, int],
        chosen: list[Section],
        excess: float,
        may_absorb: bool,
    ) -> Section | None:
        """The smallest that is enough, or else the largest."""
        gains = {}
        spans, on_demand = sorted(saved), {section.span for section in chosen}
        firsts, lasts = [span[0] for span in spans], [span[1] for span in spans]
        for section in options:
            met = spans[bisect_left(lasts, section.line) : bisect_right(firsts, section.end_line)]
            if all(holds(section.span, s) and (may_absorb or s in on_demand) for s in met):
                gain = self.tokens(section.span) - POINTER_TOKENS - sum(saved[s] for s in met)
                if gain > 0 and section.span not in met:
                    gains[section] = gain
        if enough := [section for section in gains if gains[section] >= excess]:
            return min(enough, key=lambda section: (not section.is_whole, gains[section]))
        return max(gains, key=gains.__getitem__, default=None)

    def _need(self, section: Section) -> int:
        """From 0 to 3: how much of it is rules or commands, which most tasks need."""
        titles = [heading.text for heading in section.headings[-2:] if heading.level > 1]
        if any(names_rules(title) or _is_stressed(title) for title in titles):
            return 3
        rules = sum(self._weight((r.line, r.end_line)) for r in self.rules_in(section.span))
        lines = self._command_lines[_between(self._command_lines, section.span)]
        commands = sum(self._weight((line, line)) for line in lines)
        share = (rules + commands / 2) / self._weight(section.span)
        if share > 0.5:
            return 2
        return 1 if rules or share > 0.1 else 0

    def _may_be_on_demand(self, section: Section) -> bool:
        """The file's own list of rules stays loaded."""
        is_rule_list = names_rules(section.headings[-1].text, strictly=True)
        if self._must_stay_loaded(section.span) or (is_rule_list and self.rules_in(section.span)):
            return False
        return self.is_worth_a_pointer(section)

    def _must_stay_loaded(self, span: Span) -> bool:
        rules = self.rules_in(span)
        return self.is_fixed(span) or any(rule.cited or rule.constraints for rule in rules)

    def _can_leave(self, section: Section) -> bool:
        lines = self._document.lines[section.line - 1 : section.end_line]
        tags = [tag[1] for line in lines if (tag := _TAG_LINE.fullmatch(line))]
        is_balanced = tags.count("/") * 2 == len(tags)
        return bool(lines) and is_balanced and not self.is_fixed(section.span)

    def _sections(self) -> Iterator[Section]:
        document = self._document
        ends = {heading.line: heading.end_line for heading in document.headings}
        blocks = [block for block in document.blocks if block.kind == "heading"]
        above: list[Block] = []
        for block, following in zip(blocks, [*blocks[1:], None], strict=False):
            above = [*(outer for outer in above if outer.level < block.level), block]
            whole = self._trimmed((block.end_line + 1, ends[block.line]))
            own = self._trimmed(
                (whole[0], min(following.line - 1, whole[1]) if following else whole[1])
            )
            is_title = block is blocks[0] and ends[block.line] >= blocks[-1].line
            fits = self._fits(whole) and not is_title
            if fits:
                yield Section(tuple(above), *whole, is_whole=True)
            if not fits or own != whole or self._must_stay_loaded(own):
                # The paragraph below the title says what the file is.
                opening = (
                    document.blocks[document.blocks.index(block) + 1 :][:1] if is_title else []
                )
                runs = self._runs(own, skipped=sum(one.kind == "paragraph" for one in opening))
                yield from (Section(tuple(above), *run, is_whole=False) for run in runs)

    def _runs(self, span: Span, skipped: int) -> Iterator[Span]:
        """The passages of a span, in runs that each fit a page."""
        run: Span | None = None
        for passage in self.passages[_between(self._passage_lines, span)][skipped:]:
            is_free = self._fits(passage) and not self._must_stay_loaded(passage)
            if run and is_free and self._fits((run[0], passage[1])):
                run = run[0], passage[1]
                continue
            if run:
                yield run
            run = passage if is_free else None
        if run:
            yield run

    def _passages(self) -> Iterator[Span]:
        document = self._document
        inside_rules = {
            n for rule in document.rules for n in range(rule.line + 1, rule.end_line + 1)
        }
        blocks = [block for block in document.blocks if block.parent < 0]
        first = None
        for previous, block in zip([None, *blocks], blocks, strict=False):
            if first and previous and block.kind != "heading":
                if block.line in inside_rules or self._continues(previous, block):
                    continue
            if first:
                yield self._trimmed((first, block.line - 1))
            first = None if block.kind == "heading" else block.line
        if first:
            yield self._trimmed((first, len(document.lines)))

    def _continues(self, previous: Block, block: Block) -> bool:
        if "comment" in (previous.kind, block.kind) or block.kind == "code":
            return True
        lead = self._document.blocks[block.lead_in].text if block.lead_in >= 0 else ""
        is_introduced = block.kind != "paragraph" and lead.rstrip("*_ ").endswith(":")
        return is_introduced or (previous.kind == "item" and block.info[:1].isdigit())

    def _find_fixed_lines(self) -> Iterator[int]:
        document = self._document
        home = paths.parent(self._file.path)
        for part in document.read_only:
            if part.kind != "history":
                yield from range(part.line, part.end_line + 1)
        yield from (d.line for d in document.directives if d.action in ("budget", "ignore-file"))
        for found in document.references:
            # A pointer to another layer is how the agent gets there.
            may_point = found.form == "link" or (found.form == "code" and "/" in found.target)
            if found.text in self._imports or (
                may_point and _needs_a_pointer(f"{home}/{found.target}")
            ):
                yield found.line
        # A link's definition must stay in one file with its uses.
        labels = re.findall(r"^ {0,3}(\[[^\[\]\n]+\]):", document.text.lower(), re.MULTILINE)
        for number, line in enumerate(document.lines, 1):
            if labels and "]" in line and any(label in line.lower() for label in labels):
                yield number

    def _trimmed(self, span: Span) -> Span:
        first, last = span
        while last >= first and self._document.lines[last - 1].strip() in ("", "---", "***"):
            last -= 1
        return first, last

    def _fits(self, span: Span) -> bool:
        return max(self._weight(span), self.tokens(span)) <= self._most_tokens

    def _weight(self, span: Span) -> int:
        return self._sums[span[1]] - self._sums[span[0] - 1]


def plain_title(text: str) -> str:
    """Without comments, emphasis or links."""
    return " ".join(re.sub(r"<!--[^<>]*-->|[*`\[\]]|(?<=\])\([^()]*\)", "", text).split())


def _is_stressed(title: str) -> bool:
    """It has a word in capitals that is too long for an acronym, such as CRITICAL."""
    return any(word.isupper() for word in re.findall(r"\b[^\W\d_]{7,}\b", title))


def _needs_a_pointer(path: str) -> bool:
    """A rule file is left out: its agent finds it by its own frontmatter."""
    role = role_of(path)
    return (role is not None and role.kind == "layer") or paths.name(path) == INDEX_NAME


def holds(outer: Span, inner: Span) -> bool:
    return outer[0] <= inner[0] and inner[1] <= outer[1]


def overlap(one: Span, other: Span) -> bool:
    return one[0] <= other[1] and other[0] <= one[1]


def _between(lines: list[int], span: Span) -> slice:
    return slice(bisect_left(lines, span[0]), bisect_right(lines, span[1]))
