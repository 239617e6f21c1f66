"""Has lovasz-kernel check what `--plain-certificate` writes: compare_kernel.py LOVASZ KERNEL.

For each command, the kernel must accept the file, and must agree with the command's own answer under every key that
both have. It must then refuse the file once any one count, constant, risk or property in it is changed.
"""

import copy
import itertools
import json
import random
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path
from typing import Any

# The keys that lead to one value in a JSON document.
Place = tuple[str | int, ...]

FILES: dict[str, Any] = {
    "local.json": {
        "rules": [
            {"if": ["m[2] >= 1/3"], "keep": 2},
            {"order": [2, 1], "if": ["m[1] - m[2] >= 1/3"], "keep": 1},
            {"if": ["u[1] - m[2] >= 1/3"], "report": "+0"},
            {"if": ["u[1] + m[2] <= -1/3"], "report": "-0"},
            {"keep": 0},
        ]
    },
    "gaps.json": {
        "rules": [
            {"if": ["m[3] > 1/5"], "keep": 3},
            {"if": ["m[2] - m[3] > 1/5"], "keep": 2},
            {"if": ["m[1] - m[2] >= 1/5", "m[1] >= 1/10"], "keep": 1},
            {"keep": 0},
        ]
    },
    "reject.json": {"rules": [{"if": ["s[1] - s[2] > 1/2"], "report": "argmax"}, {"report": "reject"}]},
}

EVERYTHING = "function.modular reports.essential_count regions.count regions.cube_count links.0.regret.lower"
SHARP = "regret.upper regret.lower"

# A command; keys that both answers must have; and options with which the kernel must accept its file.
CASES = [
    ("certify jaccard -k 5", EVERYTHING, "--function jaccard -k 5 --link least-abstain --expect regret.lower=10"),
    ("certify table4.json", EVERYTHING, "--function table4.json --expect function.polymatroid"),
    ("certify weighted:1,0,3", EVERYTHING, "--function weighted:1,0,3 --expect modular --expect holds"),
    ("certify dice -k 3", "function.polymatroid", "--function dice --expect refuted"),
    ("certify jaccard -k 2 --target binary:dice", "any_link.calibrated", "--function tversky:1,1"),
    ("certify --surrogate weston-watkins -n 3 --target zero-one", "any_link.calibrated", "--link any --expect refuted"),
    ("classify geometric:1/2 -k 3", "strictly_submodular symmetry.flips", "--function geometric:0.5"),
    ("reports --surrogate weston-watkins -n 4", "essential_count", "--expect reports.essential_count=74"),
    ("reports capped:2 -k 4", "essential_count", "--function by-size:0,1,2,2,2"),
    ("regions symmetric-jaccard -k 3 --dist ++-:1,--+:2", "count cube_count", "--function symmetric-jaccard"),
    ("regions --surrogate crammer-singer -n 4", "count", ""),
    ("regions --surrogate lee-lin-wahba -n 3", "count", ""),
    ("solve jaccard -k 3 --dist ++-:1,--+:2 --target binary:dice", "abstain.risk binary.optimal target.risk", ""),
    ("solve --surrogate weston-watkins -n 3 --dist 1:2,2:2,3:1", "surrogate.risk target.optimal", ""),
    ("calibrate jaccard -k 3 --link best", SHARP, "--function jaccard --link best --expect regret.lower=7/2"),
    ("calibrate --surrogate crammer-singer -n 3 --target reject:1/2 --link best", SHARP, "--link best"),
    ("calibrate jaccard -k 3 --link any", "calibrated", "--link any --expect not-calibrated"),
    ("calibrate hamming -k 3 --link any", "calibrated", "--function hamming --link any --expect calibrated"),
    ("calibrate --surrogate lee-lin-wahba -n 3 --link any", "calibrated", ""),
    ("calibrate jaccard -k 3 --link sign --worst", "worst_regret worst_slope", "--link sign --target binary"),
    ("calibrate zero-one -k 3 --link threshold:1/2 --worst", "worst_regret", "--link threshold:0.5"),
    ("calibrate --surrogate weston-watkins -n 3 --link argmax --worst", "worst_regret", "--link argmax"),
    ("calibrate jaccard -k 5 --link largest-gap --epsilon 1/20", SHARP, "--link largest-gap --epsilon 0.05"),
    ("calibrate jaccard -k 3 --link gap-near:1/3", SHARP, "--link gap-near:1/3"),
    ("calibrate jaccard -k 2 --link envelope", SHARP, "--link envelope"),
    ("calibrate hamming -k 5 --link threshold:1/3", SHARP, "--link threshold:1/3"),
    ("calibrate weighted:1,2,3,4 --link sign", SHARP, "--link sign"),
    ("calibrate zero-one -k 4 --link bep:1/2", SHARP, "--function zero-one --link bep:1/2"),
    ("calibrate zero-one -k 2 --link bep:1/2 --target reject:1/2", SHARP, "--function capped:1"),
    ("calibrate jaccard -k 3 --link most-abstain --tight", SHARP, "--link most-abstain --tight"),
    ("calibrate table3.json --link largest-gap --tight", SHARP, "--link largest-gap --tight"),
    ("calibrate jaccard -k 3 --link gaps.json", SHARP, ""),
    ("calibrate jaccard -k 2 --link local.json", SHARP, ""),
    ("calibrate jaccard -k 3 --link largest-gap --given positives:1", SHARP, ""),
    ("calibrate jaccard -k 2 --link sign --target binary:dice", "calibrated", "--function iou --link sign"),
    ("calibrate jaccard -k 2 --surrogate slack-rescaling --link sign", "calibrated", "--link sign"),
    ("calibrate --surrogate weston-watkins -n 4 --link argmax --given dominant:3/4", SHARP, "--link argmax"),
    ("calibrate --surrogate weston-watkins -n 3 --link argmax --given p[3]<=1/4", "calibrated", ""),
    ("calibrate --surrogate crammer-singer -n 3 --target reject:1/2 --link reject.json", SHARP, ""),
]

COUNTS = {"essential_count", "count", "cube_count"}
NUMBERS = {"constant", "risk", "regret"}
PROPERTIES = {"polymatroid", "modular", "flips", "permutations", "strictly_increasing", "strictly_submodular"}
# The kernel knows no name for a matrix or for the link that it is given as rules, and words a condition in its own way.
WORDED = {"target", "link", "given"}


def coverage_table(k: int) -> dict[str, Any]:
    """A seeded family with no symmetry: at each label, the weight of the items that the errors cover."""
    chance = random.Random(k)

    def values() -> list[int]:
        items = [(chance.randint(1, 9), chance.randrange(1, 2**k)) for _ in range(k + 1)]
        return [sum(weight for weight, covers in items if covers & errors) for errors in range(2**k)]

    return {"order": "binary", "by_label": {"".join(y): values() for y in itertools.product("+-", repeat=k)}}


def leaves(value: Any, place: Place = ()) -> Iterator[tuple[Place, Any]]:
    """A list of names or numbers is one leaf."""
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from leaves(inner, (*place, key))
    elif isinstance(value, list) and value and isinstance(value[0], dict):
        for position, inner in enumerate(value):
            yield from leaves(inner, (*place, position))
    else:
        yield place, value


def false_values(place: Place, value: Any) -> list[Any]:
    key = place[-1]
    if key in COUNTS:
        return [value - 1, value + 1]
    if key in NUMBERS:
        # A larger slope still bounds the worst regret, and a smaller one may.
        slope = place[-3:] == ("worst", "bound", "constant")
        return [] if slope else [str(Fraction(value) + Fraction(step, 1000)) for step in (-1, 1)]
    # A bound that leaves a symmetry unused may still hold.
    return [not value] if key in PROPERTIES and not ("bound" in place and value) else []


def tampered(certificate: dict[str, Any]) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each has only the claim that was changed, as the others would only take time."""
    for place, value in leaves(certificate):
        for false in false_values(place, value):
            changed = inner = copy.deepcopy(certificate)
            for key in place[:-1]:
                inner = inner[key]  # type: ignore[index]
            inner[str(place[-1])] = false
            if place[0] == "claims":
                changed["claims"] = [changed["claims"][place[1]]]
            yield f"{false} for {place}", changed


def check(case: tuple[str, str, str], lovasz: Path, kernel: Path, folder: Path) -> int:
    """Returns the number of false certificates that the kernel refused."""
    command, keys, options = case

    def run(*words: str | Path, text: str = "") -> subprocess.CompletedProcess[str]:
        return subprocess.run([*words, "--json"], input=text, cwd=folder, capture_output=True, text=True, check=False)

    plain = folder / "plain.json"
    plain.unlink(missing_ok=True)
    written = run(lovasz, *command.split(), "--plain-certificate", plain)
    if written.returncode > 1:
        sys.exit(f"{command} failed: {written.stdout}{written.stderr}")
    checked = run(kernel, plain, *options.split())
    if checked.returncode != 0:
        sys.exit(f"the kernel refused {command}: {checked.stdout}{checked.stderr}")

    claimed, proved = (dict(leaves(json.loads(answer.stdout))) for answer in (written, checked))
    both = [place for place in proved if place in claimed and place[-1] not in WORDED]
    if missing := set(keys.split()) - {".".join(map(str, place)) for place in both}:
        sys.exit(f"for {command}, an answer lacks {missing}")
    if different := {place: proved[place] for place in both if proved[place] != claimed[place]}:
        sys.exit(f"for {command}, the kernel alone says {different}")

    refused = 0
    for change, certificate in tampered(json.loads(plain.read_text())):
        if run(kernel, "-", text=json.dumps(certificate)).returncode != 1:
            sys.exit(f"the kernel did not refuse {command} with {change}")
        refused += 1
    return refused


def main() -> None:
    lovasz, kernel = (Path(program).resolve() for program in sys.argv[1:])
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for file, content in (FILES | {f"table{k}.json": coverage_table(k) for k in (3, 4)}).items():
            (folder / file).write_text(json.dumps(content))
        refused = sum(check(case, lovasz, kernel, folder) for case in CASES)
    print(f"The kernel agrees with {len(CASES)} answers, and refused {refused} false certificates.")


if __name__ == "__main__":
    main()
