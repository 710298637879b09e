"""The compiled loops, against the same things done naively."""

import subprocess
import sys
from itertools import product
from pathlib import Path

import networkx as nx
import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from ilp.learn.relational.kernels.directory import Directory
from ilp.learn.relational.kernels.index import Index, is_acyclic
from ilp.learn.relational.kernels.pool import Pool
from ilp.learn.relational.kernels.table import Table
from ilp.words import Words

CODES = [3, -5, 1 << 40, (1 << 62) + 3]
MISSING = CODES[0]
quick = settings(derandomize=True, max_examples=30, deadline=None)
pairs = st.lists(st.tuples(*[st.sampled_from(CODES)] * 2), max_size=12)
seeds = st.integers(0, 1 << 30)


def matrix(rows, width=2):
    return np.array(rows, np.int64).reshape(len(rows), width)


def bits(rows):
    return sum(1 << row for row in set(rows))


def random_table(seed):
    """Return a table of three columns whose rows extend those of a pool, with each row's owner."""
    chance = np.random.default_rng(seed)
    owner = np.sort(chance.integers(150, size=int(chance.integers(1, 200))))
    cells = chance.choice([0, *CODES], (len(owner), 3))
    table = Table(owner, len(owner) // 2, MISSING)
    for column in cells.T:
        table.append(column, 0, 0)
    return table, cells.tolist(), owner.tolist()


def by_choice(pool):
    return {int(record[1]): pool.passing(test) for test, record in enumerate(pool.records())}


@quick
@given(pairs, pairs, st.sampled_from([(), (0,), (1,), (1, 0)]))
def test_an_index_joins_in_the_order_of_the_rows(facts, keys, places):
    index = Index(matrix(facts), places)
    left, right = index.expand(index.probe(matrix(keys)[:, places]))
    assert list(zip(left.tolist(), right.tolist(), strict=True)) == [
        (i, j)
        for (i, key), (j, fact) in product(enumerate(keys), enumerate(facts))
        if all(key[place] == fact[place] for place in places)
    ]


@quick
@given(st.lists(st.tuples(st.integers(1, 7), st.integers(1, 7)), max_size=7))
def test_cycles_are_found(edges):
    assert is_acyclic(matrix(edges)) == nx.is_directed_acyclic_graph(nx.DiGraph(edges))


@quick
@given(seeds, pairs)
def test_a_row_passes_if_an_extension_matches_with_known_values(seed, facts):
    table, cells, owner = random_table(seed)
    pool = Pool(150, False)
    pool.add_matches(table, Index(matrix(facts), (0, 1)), [[0, 1, 2], [1, 2]], 0, 0, 0, 0, 0)
    known = {fact for fact in facts if MISSING not in fact}
    expected = {
        choice: bits(owner[row] for row, values in enumerate(cells) if (values[a], values[b]) in known)
        for choice, (a, b) in enumerate(product([0, 1, 2], [1, 2]))
    }
    assert by_choice(pool) == {choice: rows for choice, rows in expected.items() if rows}


@quick
@given(seeds, st.lists(pairs, min_size=1, max_size=4), st.sampled_from([(0,), (1,), (0, 1)]))
def test_a_directory_answers_as_its_indexes_do(seed, tables, places):
    table, _, _ = random_table(seed)
    indexes = [Index(matrix(facts), places) for facts in tables]
    directory, choices = Directory(indexes), [[0, 1, 2]] * len(places)
    for number, index in enumerate(indexes):
        scanned, listed = Pool(150, True), Pool(150, True)
        scanned.add_matches(table, index, choices, 1, 0, 0, 0, 0)
        listed.add_listed(table, listed.listing(table, directory, choices, 1), number, 0, 0)
        assert (by_choice(listed), listed.work) == (by_choice(scanned), scanned.work)
        for columns in product(*choices):
            expected = table.match(index, columns, Words(table.rows))
            assert tuple(directory.tally(table, columns)[number]) == expected


@quick
@given(seeds, st.booleans())
def test_unknown_values_are_neither_equal_nor_different(seed, equal):
    table, cells, owner = random_table(seed)
    pool = Pool(150, False)
    pool.add_equalities(table, [[0], [1]], equal, 0, 0, 0)
    rows = [
        row for row, (a, b, _) in enumerate(cells) if {a, b}.isdisjoint({0, MISSING}) and (a == b) == equal
    ]
    assert by_choice(pool).get(0, 0) == bits(owner[row] for row in rows)


@quick
@given(seeds, st.sampled_from([0.02, 0.3, 1]))
def test_runs_are_counted_across_words(seed, share):
    table, _, _ = random_table(seed)
    chance, pool = np.random.default_rng(seed), Pool(150, False)
    pool.add_constants(table, 0, Index(matrix(CODES, 1), (0,)), 0, 0)
    ends = [*np.flatnonzero(chance.random(149) < share).tolist(), 149]
    live = np.flatnonzero(chance.random(int(chance.integers(151))) < 0.3).tolist()
    run = np.searchsorted(ends, range(150))
    expected = [
        len({run[row] for row in live if (pool.passing(test) >> row & 1) == wanted})
        for wanted in (1, 0)
        for test in range(pool.size)
    ]
    assert pool.count(bits(live), 0 if share == 1 else bits(ends)).tolist() == expected


@quick
@given(seeds)
def test_an_heir_keeps_each_set_of_rows_once(seed):
    table, _, owner = random_table(seed)
    parent, child = Pool(150, False), Pool(len(owner), True)
    for column in (0, 1, 0):
        parent.add_constants(table, column, Index(matrix(CODES, 1), (0,)), column, 0)
    child.inherit(parent, np.array(owner))
    expected = {
        bits(row for row, source in enumerate(owner) if parent.passing(test) >> source & 1)
        for test in range(parent.size)
    }
    assert sorted(child.passing(test) for test in range(child.size)) == sorted(expected)


def test_equal_tests_are_kept_at_their_lowest_cost():
    table, pool = Table(np.arange(9), 9, 0), Pool(9, True)
    table.append(np.arange(9), 0, 0)
    for cost in (7, 2, 5):
        for rows in range(1, 512):
            pool.add_rows(table, [0], np.flatnonzero([rows >> k & 1 for k in range(9)]), 0, cost)
    assert pool.records()[:, 2].tolist() == [2] * 511


def test_the_same_holds_uncompiled():
    command = [
        "-m",
        "tests.uncompiled",
        "pytest",
        "-q",
        "-p",
        "no:cacheprovider",
        __file__,
        "-k",
        "not uncompiled",
    ]
    done = subprocess.run(
        [sys.executable, *command], cwd=Path(__file__).parents[2], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout
