"""The page on Python runs as it stands, and a type checker sees the types."""

import doctest
import re
import subprocess
import sys
from pathlib import Path


def blocks(top, language):
    return re.findall(rf"```{language}\n(.*?)```", (top / "docs/python.md").read_text(), re.DOTALL)


def test_the_sessions_print_what_is_shown(top):
    sessions = doctest.DocTestParser().get_doctest("".join(blocks(top, "pycon")), {}, "python.md", None, 0)
    failed, attempted = doctest.DocTestRunner().run(sessions)
    assert failed == 0 and attempted > 5


def test_the_pytorch_example_runs(top):
    (example,) = blocks(top, "python")
    names = {}
    exec(example, names)
    assert names["card"].comparison.slopes.compared > 0 and names["card"].links[0].iou > 0.5


def test_mypy_sees_the_types_of_the_installed_module():
    Path("use.py").write_text("""from fractions import Fraction
import lovasz, numpy
answer = lovasz.calibrate(lambda errors: Fraction(len(errors), 2), k=3, link="best", given=["dominant:1/2"])
assert answer.regret is not None
constant: Fraction = answer.regret.upper
risk: Fraction = lovasz.score("jaccard", scores=numpy.zeros((2, 2)), labels=[[0, 1], [1, 0]], ignore=255).hinge.risk
count: int = lovasz.certify({(0,): 1.5}, dist={"+": 1}).reports.essential_count
wrong: str = answer.calibrated
answer.calibrate
lovasz.reports("jaccard", size=3)
""")
    done = subprocess.run([sys.executable, "-m", "mypy", "--strict", "use.py"], capture_output=True, text=True)
    assert re.findall(r"^use.py:(\d+): error", done.stdout, re.MULTILINE) == ["8", "9", "10"], done.stdout
