"""The Python in the docs runs as it stands, and a type checker sees the types."""

import doctest
import re
import subprocess
import sys
from pathlib import Path


def blocks(top, language, page="python.md"):
    return re.findall(rf"```{language}\n(.*?)```", (top / "docs" / page).read_text(), re.DOTALL)


def test_the_sessions_print_what_is_shown(top):
    shown = "".join(blocks(top, "pycon") + blocks(top, "pycon", "training.md"))
    sessions = doctest.DocTestParser().get_doctest(shown, {}, "python.md", None, 0)
    failed, attempted = doctest.DocTestRunner().run(sessions)
    assert failed == 0 and attempted > 5


def test_the_pytorch_example_runs(top):
    (example,) = blocks(top, "python")
    names = {}
    exec(example, names)
    assert names["reports"].shape == (8, 1, 32, 32) and names["card"].links[0].iou > 0.5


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
lovasz.sweep("certify", "jaccard", k=numpy.arange(2, 4), threads=numpy.int64(1))
name: str = lovasz.link("sign", numpy.zeros((2, 2)), k=numpy.int32(2)).answer.link
lovasz.score("jaccard", batches=((numpy.zeros((1, 2)), [[0, 1]]) for _ in range(2)), classes=numpy.int64(2))
""")
    done = subprocess.run([sys.executable, "-m", "mypy", "--strict", "use.py"], capture_output=True, text=True)
    assert re.findall(r"^use.py:(\d+): error", done.stdout, re.MULTILINE) == ["8", "9", "10"], done.stdout
