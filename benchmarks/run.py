"""Time the public calls, beside their peers. docs/performance.md explains the method."""

import argparse
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from peers import MiniSat, RowMinlex, Tdoku

import sudokumath as sm
from sudokumath.examples import INKALA
from sudokumath.pencil.deduction import FAMILIES

Call = Callable[[], Any]
ONE_THREAD: Any = {"threads": 1, "progress": False}


def race(calls: list[Call], clock: Callable[[], float] = time.process_time) -> list[float]:
    """Each call's best time. They take turns, at least three times and for about two seconds."""
    times: list[list[float]] = []
    while len(times) < 3 or np.sum(times[1:]) < 2:
        times.append([])
        for call in calls:
            start = clock()
            call()
            times[-1].append(clock() - start)
    return list(np.min(times, axis=0))


def duration(seconds: float) -> str:
    scale, unit = next(
        u for u in [(1, "s"), (1e3, "ms"), (1e6, "µs"), (1e9, "ns")] if seconds * u[0] >= 1
    )
    return f"{seconds * scale:.3g} {unit}"


def report(
    work: str, ours: Call, per: int = 1, peer: str = "", theirs: Call | None = None, **how: Any
) -> None:
    """Print a row of the table. Two calls that are raced must first give the same answers."""
    if theirs and (expected := theirs()) is not None and not np.array_equal(ours(), expected):
        raise SystemExit(f"{work}: {peer} disagrees")
    mine, *other = race([ours, theirs] if theirs else [ours], **how)
    versus = f"{peer} {duration(other[0] / per)} | {other[0] / mine:.1f}×" if other else " | "
    print(f"| {work} | {duration(mine / per)} | {versus} |", flush=True)


def solver(name: str, puzzles: sm.Grids, tdoku: Tdoku | None) -> None:
    count = partial(sm.count_each, puzzles, limit=2, progress=False)
    theirs = tdoku.counter(puzzles, 2) if tdoku and puzzles.box == (3, 3) else None
    report(f"`count_each`, {name}", partial(count, threads=1), len(puzzles), "tdoku", theirs)
    report(
        f"the same, every core, {name}",
        count,
        len(puzzles),
        "one thread",
        partial(count, threads=1),
        clock=time.perf_counter,
    )
    texts = [str(puzzle) for puzzle in puzzles[:: max(1, len(puzzles) // 300)]]
    report(
        f"`count_solutions` on a string, {name}",
        lambda: [sm.count_solutions(text, limit=2) for text in texts],
        len(texts),
        "MiniSat",
        partial(lambda peer: [peer.count(text) for text in texts], MiniSat(puzzles.box)),
    )
    report(f"`solve` on a string, {name}", lambda: [sm.solve(text) for text in texts], len(texts))


def many_solutions(puzzles: sm.Grids, tdoku: Tdoku | None) -> None:
    loose = sm.Grids([puzzle.without(puzzle.clues()[:3]).cells for puzzle in puzzles[:2000]])
    for limit in 2, 1000:
        ours = partial(sm.count_each, loose, limit=limit, **ONE_THREAD)
        theirs = tdoku and tdoku.counter(loose, limit)
        report(
            f"`count_each`, three clues removed, limit {limit}", ours, len(loose), "tdoku", theirs
        )
    one = INKALA.without(INKALA.clues()[:3])
    report(
        "All the solutions of one puzzle, each",
        lambda: [sm.count_solutions(one, progress=False)],
        sm.count_solutions(one, progress=False),
        "tdoku",
        tdoku and tdoku.counter(sm.Grids([one.cells]), 10**12),
    )


def generator(puzzles: sm.Grids, tdoku: Tdoku | None) -> None:
    grids = sm.Grids([grid.cells for grid in sm.solve_each(puzzles[:2000]) if grid])
    ours = partial(sm.generate, len(grids), seed=2, **ONE_THREAD)
    report("`generate`, 9 × 9", ours, len(grids), "tdoku", tdoku and tdoku.minimiser(grids))


def time_rules(puzzles: sm.Grids) -> None:
    some = puzzles[:300]
    for name, families in ("without chains", FAMILIES[:-1]), ("with chains", FAMILIES):
        list_steps = partial(sm.deductions, families=families)
        report(f"`deductions`, {name}", lambda f=list_steps: [[*f(p)] for p in some], len(some))
    report("`grade_puzzle`", lambda: [sm.grade_puzzle(p) for p in some], len(some))


def time_puzzles_to_order() -> None:
    """Against qqwing, if it is installed. It is a command, so both are timed by the wall clock."""

    def run_qqwing(count: int, *options: str) -> None:
        command = ["qqwing", "--generate", str(count), "--one-line", *options]
        subprocess.run(command, check=True, capture_output=True)

    for count, options, qqwing_options in [
        (30, {"clue_symmetry": "rotational"}, ["--symmetry", "rotate180"]),
        (1000, {"clue_symmetry": "rotational"}, ["--symmetry", "rotate180"]),
        (200, {"difficulty": "locked candidates"}, ["--difficulty", "intermediate"]),
        (200, {"difficulty": "subsets"}, ["--difficulty", "intermediate"]),
        (30, {"difficulty": "fish"}, []),
    ]:
        ours = partial(sm.generate, count, seed=2, **options, **ONE_THREAD)
        has_peer = qqwing_options and shutil.which("qqwing")
        theirs = partial(run_qqwing, count, *qqwing_options) if has_peer else None
        work = f"`generate({count})`, {', '.join(options.values())}"
        report(work, ours, count, "qqwing", theirs, clock=time.perf_counter)


def time_canonical_forms(puzzles: sm.Grids, peer: RowMinlex | None) -> None:
    grids = sm.random_grids(2000, seed=1)
    theirs = partial(peer.find_forms, grids.compact_cells) if peer else None
    ours = partial(sm.canonical_each, grids, **ONE_THREAD)
    report("`canonical_each`, full grids", ours, len(grids), "rowminlex", theirs)
    report(
        "`canonical_each`, puzzles", partial(sm.canonical_each, puzzles, **ONE_THREAD), len(puzzles)
    )


def time_single_calls(puzzles: sm.Grids) -> None:
    """Time each over 300 inputs, since repeating one would train the branch predictor."""
    some = list(puzzles[:300])
    grids = list(sm.random_grids(len(some), seed=1))
    seeds = range(len(some))
    for work, function, inputs in [
        ("`canonical`, a puzzle", sm.canonical, some),
        ("`count_automorphisms`, a full grid", sm.count_automorphisms, grids),
        ("`generate(1)`", lambda seed: sm.generate(1, seed=seed), seeds),
        ("`random_grids(1)`", lambda seed: sm.random_grids(1, seed=seed), seeds),
        ("`is_minimal`", sm.is_minimal, some),
        ("`shuffled`", lambda seed: sm.symmetry.shuffled(INKALA, seed), seeds),
    ]:
        report(work, lambda f=function, xs=inputs: [*map(f, xs)], len(inputs))
    with TemporaryDirectory() as directory:
        save = partial(sm.display.save, Path(directory, "boards.pdf"), some[:60])
        report("`save` to PDF, each board", save, 60)


def reading(puzzles: sm.Grids) -> None:
    lines = [f"{puzzle}\n" for puzzle in puzzles]
    with TemporaryDirectory() as folder:
        for count in 50_000, 1_000_000:
            path = Path(folder, "puzzles.txt")
            path.write_text("".join(lines * (count // len(lines))))
            report(f"`read_puzzles`, {count:,} lines", partial(sm.read_puzzles, path))


def start_up() -> None:
    def python(code: str, cache: str | None) -> None:
        with TemporaryDirectory() as empty:
            settings = os.environ | {"NUMBA_CACHE_DIR": cache or empty}
            subprocess.run([sys.executable, "-c", code], env=settings, check=True)

    solve = f"import sudokumath as sm; sm.solve('{INKALA}')"
    with TemporaryDirectory() as kept:
        for work, code, cache in [
            (
                "Start Python, import and parse",
                f"import sudokumath as sm; sm.parse('{INKALA}')",
                kept,
            ),
            ("Start Python and solve, compiling", solve, None),
            ("Start Python and solve, cached", solve, kept),
        ]:
            report(work, partial(python, code, cache), clock=time.perf_counter)


def theorems(puzzles: sm.Grids) -> None:
    report("`count_grids((3, 3))`", partial(sm.count_grids, (3, 3)))
    report("`count_essential_grids((3, 3))`", partial(sm.count_essential_grids, (3, 3)))
    report("`count_latin_squares(9)`", partial(sm.count_latin_squares, 9))
    report("`count_grids((2, 5))`", partial(sm.count_grids, (2, 5)))
    report("`random_grids(20000)`", partial(sm.random_grids, 20_000, seed=1), 20_000)
    grids = sm.solve_each(puzzles[:4])
    report(
        "`find_puzzles(grid, 16)`, random grids",
        lambda: [sm.find_puzzles(grid, 16, **ONE_THREAD) for grid in grids],
        len(grids),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "files", nargs="*", type=Path, help="time the solver alone, on these puzzles"
    )
    parser.add_argument("--tdoku", type=Tdoku, metavar="LIBRARY", help="a shared library of tdoku")
    parser.add_argument(
        "--rowminlex", type=RowMinlex, metavar="LIBRARY", help="a shared library of gridchecker's"
    )
    files, tdoku, rowminlex = vars(parser.parse_args()).values()
    print("| Work | Time | Peer | Speed-up |\n|---|--:|--:|--:|")
    for path in files:
        solver(path.stem, sm.read_puzzles(path), tdoku)
    if not files:
        puzzles = sm.generate(25_000, seed=1)
        solver("generated 9 × 9", puzzles, tdoku)
        solver("generated 16 × 16", sm.generate(20, box=(4, 4), seed=1), tdoku)
        many_solutions(puzzles, tdoku)
        generator(puzzles, tdoku)
        time_canonical_forms(puzzles, rowminlex)
        time_single_calls(puzzles)
        time_rules(puzzles)
        time_puzzles_to_order()
        reading(puzzles)
        start_up()
        theorems(puzzles)


if __name__ == "__main__":
    main()
