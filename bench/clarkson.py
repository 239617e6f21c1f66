"""A peer: Clarkson's method for the essential reports, in floating point, on a warm-started HiGHS.

It reads what `lovasz export reports --format ine` writes, and prints the count and the seconds that it took to find it.
"""

import sys
import time
from fractions import Fraction
from pathlib import Path

import highspy  # type: ignore[import-not-found]
import numpy as np
import numpy.typing as npt

TOLERANCE = 1e-7


def read_losses(path: Path) -> npt.NDArray[np.float64]:
    """A report's row has its loss at the last label, and then how much more it loses at each of the others."""
    size, *lines = path.read_text().split("\nbegin\n")[1].split("\nend")[0].splitlines()
    labels = int(size.split()[1]) - 1
    rows = np.array([[float(Fraction(cell)) for cell in line.split()] for line in lines[:-labels]])
    return np.column_stack([rows[:, 1:-1] + rows[:, :1], rows[:, 0]])


def count_essential(losses: npt.NDArray[np.float64]) -> int:
    """Seeks a p at which a report beats all that are known to be essential. The best report at that p is essential too."""
    labels = losses.shape[1]
    columns = np.arange(labels + 1, dtype=np.int32)
    solver = highspy.Highs()
    for option, value in {"output_flag": False, "presolve": "off", "threads": 1, "simplex_strategy": 1}.items():
        solver.setOptionValue(option, value)
    solver.addVars(labels + 1, np.zeros(labels + 1), np.append(np.ones(labels), losses.max() + 1))
    solver.addRow(1, 1, labels, columns[:-1], np.ones(labels))

    essential: set[int] = set()
    for v, own in enumerate(losses):
        solver.changeColsCost(labels + 1, columns, np.append(own, -1))
        while v not in essential:
            solver.run()
            if solver.getObjectiveValue() > -TOLERANCE:
                break
            risks = losses @ solver.getSolution().col_value[:labels]
            best = min(np.flatnonzero(risks <= risks.min() + TOLERANCE / 10), key=lambda w: tuple(losses[w]))
            essential.add(int(best))
            solver.addRow(0, highspy.kHighsInf, labels + 1, columns, np.append(losses[best], -1))
    return len(essential)


if __name__ == "__main__":
    matrix = read_losses(Path(sys.argv[1]))
    start = time.perf_counter()
    print(count_essential(matrix), time.perf_counter() - start)
