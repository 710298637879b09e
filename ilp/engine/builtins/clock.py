"""Time, dates, statistics and chance."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
lazy from calendar import timegm

from ilp.engine import errors, nested
from ilp.engine.builtins import options
from ilp.engine.builtins.registry import Builtins, Result
from ilp.engine.machine import Machine
from ilp.logic.terms import String, Struct, Term, Var, make_list
from ilp.syntax.writer import write_term

BUILTINS = Builtins()

_NAP = 0.01  # seconds between looks at the budget
_INFERENCES_A_NAP = 100_000


class _Stopwatch:
    """When an engine first asked, and what each key of statistics/2 last gave."""

    def __init__(self, engine: object) -> None:
        self.start = time.monotonic() - time.process_time()
        self.last: dict[str, int] = {}


@BUILTINS.det("get_time/1")
def get_time(m: Machine) -> Result:
    return (time.time(),)


@BUILTINS.det("sleep/1")
def sleep(m: Machine, seconds: Term) -> Result:
    """Where the program is not trusted, sleeping uses up inferences too, so that any budget ends it."""
    end = time.monotonic() + options.real(seconds)
    while (left := end - time.monotonic()) > 0:
        time.sleep(min(left, _NAP))
        if m.engine.sandbox or m.engine.isolated:
            m.fuelled += _INFERENCES_A_NAP
        nested.check_budget(m)
    return True


@BUILTINS.det("statistics/2")
def statistics(m: Machine, key: Term) -> Result:
    watch = m.engine.part(_Stopwatch)
    cpu, heap, stack = time.process_time(), 8 * m.h, 8 * m.top()
    totals = {
        "runtime": int(1000 * cpu),
        "system_time": 0,
        "walltime": int(1000 * (time.monotonic() - watch.start)),
        "real_time": int(time.time()),
    }
    name = options.atom(key)
    if name in totals:
        since, watch.last[name] = totals[name] - watch.last.get(name, 0), totals[name]
        return (make_list([totals[name], since]),)
    values: dict[str, Term] = {
        "cputime": cpu,
        "process_cputime": cpu,
        "inferences": m.inferences(),
        "globalused": heap,
        "localused": stack,
        "trailused": 8 * m.tr,
        "stack": heap + stack,
        "stack_limit": 8 * m.memory,
        "predicates": len(m.engine.resolver.defined),
        "global_stack": make_list([heap, 8 * m.memory - heap]),
        "local_stack": make_list([stack, 8 * m.memory - stack]),
        **dict.fromkeys(("memory", "core"), make_list([heap + stack, 0])),
    }
    return (values[options.one_of(name, "statistics_key", values)],)


@contextmanager
def _as_date(culprit: Term) -> Iterator[None]:
    try:
        yield
    except OverflowError, ValueError, OSError:
        raise errors.domain_error("date", culprit) from None


@BUILTINS.det("stamp_date_time/3")
def stamp_date_time(m: Machine, stamp: Term, date: Term, zone: Term) -> Result:
    """The zone is `local`, `'UTC'`, or the seconds west of Greenwich."""
    seconds = options.real(stamp)
    with _as_date(stamp):
        place: tuple[Term, ...]
        if isinstance(zone, Var) or zone == "local":
            parts = time.localtime(seconds)
            place, zone = (-parts.tm_gmtoff, parts.tm_zone, "true" if parts.tm_isdst else "false"), "local"
        else:
            west = 0 if zone == "UTC" else options.integer(zone)
            parts, place = time.gmtime(seconds - west), (west, "UTC" if zone == "UTC" else "-", "-")
    return Struct("date", (*parts[:5], parts[5] + seconds % 1, *place)), zone


@BUILTINS.det("date_time_stamp/2")
def date_time_stamp(m: Machine, date: Term) -> Result:
    return (_stamp(date),)


def _stamp(date: Term) -> float:
    if not (isinstance(date, Struct) and date.name == "date" and len(date.args) in (3, 9)):
        raise errors.type_error("time", date)
    year, month, day, hour, minute, second, west, *_ = (*date.args, 0, 0, 0, 0)
    years, months = divmod(12 * options.integer(year) + options.integer(month) - 1, 12)
    fields = (years, months + 1, options.integer(day), options.integer(hour), options.integer(minute), 0)
    with _as_date(date):
        whole = (
            time.mktime((*fields, 0, 0, -1))
            if isinstance(west, Var)
            else timegm(fields) + options.integer(west)
        )
        return whole + options.real(second)


@BUILTINS.det("$time_text/3")
def time_text(m: Machine, template: Term, when: Term) -> Result:
    """The directives are those of C's `strftime`, and `%+` for the whole date."""
    pattern = options.words(template).replace("%+", "%a %b %d %H:%M:%S %Y")
    with _as_date(when):
        west = (*when.args, *[0] * 7)[6] if isinstance(when, Struct) else None
        seconds = _stamp(when) if isinstance(when, Struct) else options.real(when)
        parts = time.gmtime(seconds - west) if isinstance(west, int) else time.localtime(seconds)
        return (String(time.strftime(pattern, parts)),)


@BUILTINS.det("set_random/1")
def set_random(m: Machine, option: Term) -> Result:
    match option:
        case Struct("seed", ("random",)):
            m.engine.generator = None
        case Struct("seed", (seed,)):
            m.engine.random().seed(write_term(seed))
        case _:
            raise errors.type_error("random_option", option)
    return True
