"""The steps of the search for the smallest program."""

from ilp.learn.relational.optimal.settings import BetterProgram, LengthSearched
from ilp.show.accounts import Account, Listing, Mark
from ilp.show.traces import describe
from ilp.syntax.writer import format_clause


@describe.register
def _better_program(step: BetterProgram) -> Account:
    title = f"best so far, of size {step.size}"
    errors = f"positives missed: {step.missed}, negatives covered: {step.negatives}"
    clauses = "\n".join(f"  {format_clause(clause, one_line=True)}" for clause in step.clauses)
    return Account(
        f"{title} ({errors}; work: {step.work:,})",
        [Listing(clauses, is_prolog=True)],
        title=title,
        mark=Mark.CHOSEN,
        guide="A program's size counts its literals, heads too. From here on only better ones are sought.",
    )


@describe.register
def _length_searched(step: LengthSearched) -> Account:
    counts = f"skeletons: {step.skeletons}, clauses kept: {step.kept}, negatives used: {step.counterexamples}"
    return Account(
        f"searched the bodies of length {step.length} ({counts})",
        title=f"bodies of length {step.length}",
        guide="Shorter bodies are searched first. A clause is kept if a smallest program might need it.",
    )
