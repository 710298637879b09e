"""A learner's search as a section, with an entry for each step."""

from collections.abc import Sequence

from ilp.show.accounts import Account, Grid, Listing, Mark, Row
from ilp.show.report.page import Block, Entry, Section, Sentence, left_out, note
from ilp.show.traces import accounts

MOST_STEPS = 1000
_LAST_STEPS = 100  # of a longer search, which often ends with its result


def search_section(steps: Sequence[object], why_none: str) -> Section:
    """Return the steps of a search, or else say why there are none."""
    numbers = list(range(len(steps)))
    del numbers[MOST_STEPS - _LAST_STEPS : -_LAST_STEPS]
    told = accounts(steps[number] for number in numbers)
    which = f"the first {MOST_STEPS - _LAST_STEPS} and the last {_LAST_STEPS}"
    notes = left_out(len(numbers), len(steps), "steps", which) if steps else [why_none]
    return Section("Search", notes, [step_entry(n + 1, each) for n, each in zip(numbers, told, strict=True)])


def step_entry(number: int, account: Account) -> Entry:
    """Lay out one step, which links reach as `step-<number>`."""
    blocks: list[Block] = [Listing(account.subject, is_prolog=True)] if account.subject else []
    blocks += [account.heading] if account.heading else []
    blocks += [_with_verdicts(part) if isinstance(part, Grid) else part for part in account.parts]
    if account.verdict:
        blocks.append(
            Sentence([account.verdict], Mark.HEADER if account.mark is Mark.PLAIN else account.mark)
        )
    blocks += [note(account.guide)] if account.guide else []
    title = f"{number}. {account.title or account.heading}"
    return Entry(f"step-{number}", f"Step {number}", title, blocks, account.mark)


def _with_verdicts(grid: Grid) -> Grid:
    """Say in words what became of each candidate, which the text leaves to the verdict below."""

    def worded(row: Row) -> Row:
        if row.mark not in (Mark.CHOSEN, Mark.BARRED):
            return row
        *cells, remark = row.cells
        return Row((*cells, ": ".join(filter(None, (row.mark, remark)))), row.mark)

    return grid._replace(rows=list(map(worded, grid.rows)))
