"""How well the mastery model predicts children's answers.

    python benchmarks/mastery.py FILE [FILE ...] [--predictions | --cross-validate]

A file is a CSV of ``pupil,order,a,b,correct,ms,league``, one row an answer. The rows may come
in any order: a pupil's answers are taken by ``order``.
"""

import argparse
import csv
import math
import sys
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import date
from pathlib import Path
from random import Random
from statistics import fmean
from typing import NamedTuple

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from games.cards import NUMBERS
from games.leagues import League
from lessons.curriculum.evidence.mastery import TUNING, Mastery, Tuning
from lessons.curriculum.evidence.observations import Observation
from lessons.curriculum.facts import Fact
from lessons.curriculum.kinds.fact import Arithmetic

COLUMNS = ("pupil", "order", "a", "b", "correct", "league")
# The files hold one sitting, and the chance does not depend on the day.
DAY = date(2000, 1, 1)
FOLDS = 5


class Row(NamedTuple):
    pupil: str
    order: float
    fact: Fact
    right: bool


def read(path: Path) -> list[Row]:
    # A name need only differ from the others, so any code page will do.
    with path.open(encoding="utf-8-sig", errors="surrogateescape", newline="") as file:
        header = file.readline().lower()
        delimiter = max(",;\t", key=header.count)
        names = [name.strip() for name in next(csv.reader([header], delimiter=delimiter))]
        reader = csv.DictReader(file, names, restval="", delimiter=delimiter)
        if missing := [name for name in COLUMNS if name not in names]:
            raise ValueError(f"{path}: no column {', '.join(missing)}")
        filled = (cells for cells in reader if any(cells[name].strip() for name in COLUMNS))
        rows = [_row(cells, f"{path}, line {reader.line_num + 1}") for cells in filled]
    if not rows:
        raise ValueError(f"{path}: no answers")
    return rows


def _row(cells: dict[str, str], place: str) -> Row:
    pupil, order, a, b, correct, league = (cells[name].strip() for name in COLUMNS)
    try:
        fact = Fact(League(league.lower()), int(a), int(b))
        if fact.head not in NUMBERS or fact.tail not in NUMBERS or correct not in ("0", "1"):
            raise ValueError("a and b must be 1 to 9, and correct 0 or 1")
        if not math.isfinite(float(order)):
            raise ValueError("order must be a number")
        return Row(pupil, float(order), fact, correct == "1")
    except ValueError as error:
        raise ValueError(f"{place}: {error}") from None


def in_time(rows: Sequence[Row]) -> list[tuple[int, Row]]:
    return sorted(enumerate(rows), key=lambda numbered: numbered[1].order)


def model(rows: Sequence[Row], tuning: Tuning = TUNING) -> list[float]:
    """In file order, the chance that the product gave before it saw each answer."""
    states: dict[tuple[str, League], Mastery] = {}
    chances = [0.0] * len(rows)
    for index, row in in_time(rows):
        key = row.pupil, row.fact.league
        state = states.get(key) or Mastery(row.fact.league, tuning=tuning)
        chances[index] = state.chance(row.fact)
        # The files do not say what a child who was wrong had in mind.
        typed = row.fact.value + (not row.right)
        states[key] = state.after(Observation(Arithmetic.of(row.fact), typed, DAY))
    return chances


def running_average(rows: Sequence[Row]) -> list[float]:
    right, answers = Counter[str](), Counter[str]()
    chances = [0.0] * len(rows)
    for index, row in in_time(rows):
        chances[index] = (right[row.pupil] + 4) / (answers[row.pupil] + 5)
        right[row.pupil] += row.right
        answers[row.pupil] += 1
    return chances


def losses(rows: Sequence[Row], chances: Sequence[float]) -> list[float]:
    return [-math.log(p if row.right else 1 - p) for row, p in zip(rows, chances, strict=True)]


def auc(rows: Sequence[Row], chances: Sequence[float]) -> float:
    """How often a right answer was given a higher chance than a wrong one. A tie is half."""
    scored = list(zip(rows, chances, strict=True))
    wrong = sorted(p for row, p in scored if not row.right)
    below = [bisect_left(wrong, p) + bisect_right(wrong, p) for row, p in scored if row.right]
    return fmean(below) / 2 / len(wrong) if wrong and below else math.nan


def gain(rows: Sequence[Row], chances: Sequence[float]) -> float:
    return 1 - sum(losses(rows, chances)) / sum(losses(rows, running_average(rows)))


def resampled_gains(rows: Sequence[Row], rng: Random) -> list[float]:
    """The gain on other groups of children like these, drawn pupil by pupil."""
    ours, theirs = defaultdict[str, float](float), defaultdict[str, float](float)
    for totals, chances in (ours, model(rows)), (theirs, running_average(rows)):
        for row, loss in zip(rows, losses(rows, chances), strict=True):
            totals[row.pupil] += loss
    draws = (rng.choices(list(ours), k=len(ours)) for _ in range(1000))
    return [1 - sum(ours[p] for p in draw) / sum(theirs[p] for p in draw) for draw in draws]


def report(files: dict[Path, list[Row]]) -> None:
    for path, rows in files.items():
        print(f"{path.name}: {len(rows)} answers of {len({row.pupil for row in rows})} pupils")
        for name, chances in ("running average", running_average(rows)), ("model", model(rows)):
            loss = fmean(losses(rows, chances))
            print(f"  {name:16} log loss {loss:.4f}  AUC {auc(rows, chances):.3f}")
        print(f"  the model's log loss is {gain(rows, model(rows)):.1%} lower")
    rng = Random(0)
    draws = zip(*(resampled_gains(rows, rng) for rows in files.values()), strict=True)
    means = sorted(map(fmean, draws))
    mean = fmean(gain(rows, model(rows)) for rows in files.values())
    print(f"mean: {mean:.1%} lower (95% interval over pupils: {means[25]:.1%} to {means[-26]:.1%})")


def fit(files: Sequence[Sequence[Row]]) -> Tuning:
    """Climb one number at a time, from plain Elo's values rather than the shipped ones."""

    def score(tuning: Tuning) -> float:
        return fmean(gain(rows, model(rows, tuning)) for rows in files)

    best = Tuning(start=1.5, first_step=0.5, reach_step=0.1, fact_step=0.3)
    for name in Tuning._fields * 2:
        tries = [getattr(best, name) + change for change in (0, -0.2, -0.1, 0.1, 0.2)]
        best = max((best._replace(**{name: value}) for value in tries if value > 0.01), key=score)
    return best


def cross_validate(files: Sequence[Sequence[Row]]) -> None:
    """Predict each fifth of the pupils with numbers fitted to the other four fifths."""
    pupils = list(dict.fromkeys(row.pupil for rows in files for row in rows))
    fold_of = {pupil: index % FOLDS for index, pupil in enumerate(pupils)}
    tunings = [
        fit([[row for row in rows if fold_of[row.pupil] != fold] for rows in files])
        for fold in range(FOLDS)
    ]
    gains = []
    for rows in files:
        by_fold = [model(rows, tuning) for tuning in tunings]
        gains.append(gain(rows, [by_fold[fold_of[row.pupil]][i] for i, row in enumerate(rows)]))
    print("held-out gains:", *(f"{each:.1%}" for each in gains), f"mean {fmean(gains):.1%}")


def main() -> None:
    parser = argparse.ArgumentParser(description="Check the mastery model on children's answers.")
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--predictions", action="store_true", help="print each row's chance")
    mode.add_argument("--cross-validate", action="store_true", help="refit, holding pupils out")
    options = parser.parse_args()
    try:
        files = {path: read(path) for path in options.files}
    except (OSError, ValueError, csv.Error) as error:
        sys.exit(str(error))
    if options.predictions:
        print(*(f"{p:.6f}" for rows in files.values() for p in model(rows)), sep="\n")
    elif options.cross_validate:
        cross_validate(list(files.values()))
    else:
        report(files)


if __name__ == "__main__":
    main()
