"""Prints docs/images/abstention.svg: what `threshold:τ` trades on the masks of data/training.

It needs `lovasz` on the PATH.
"""

import json
import subprocess
from pathlib import Path

DATA = Path(__file__).resolve().parents[1] / "data/training"
TAUS = [i / 20 for i in range(20)]
MOST_OPEN, MOST_ERRORS = 40, 10


def place(share_open: float, errors: float) -> tuple[float, float]:
    """Both are percentages."""
    return round(60 + 460 * share_open / MOST_OPEN, 1), round(250 - 230 * errors / MOST_ERRORS, 1)


def text(x: float, y: float, words: str, anchor: str = "middle") -> str:
    return f'<text x="{x:g}" y="{y:g}" text-anchor="{anchor}">{words}</text>'


def main() -> None:
    command = ["lovasz", "score", "jaccard", "--scores", "mask-logits.npy", "--labels", "masks.npy", "--ignore", "255"]
    command += ["--json", *(f"--link=threshold:{tau}" if tau else "--link=sign" for tau in TAUS)]
    links = json.loads(subprocess.run(command, cwd=DATA, capture_output=True, check=True).stdout)["links"]
    points = [place(100 * link["abstention_rate_decimal"], 100 * link["error_rate_decimal"]) for link in links]
    print('<svg xmlns="http://www.w3.org/2000/svg" width="560" height="300" font-family="sans-serif" font-size="13">')
    print("<title>Errors among the predicted pixels, against the share of pixels left open.</title>")
    print('<rect width="560" height="300" fill="white"/><path d="M60 20V250H520" fill="none" stroke="black"/>')
    for share in range(0, MOST_OPEN + 1, 10):
        print(text(place(share, 0)[0], 268, f"{share}%"))
    for errors in range(0, MOST_ERRORS + 1, 2):
        print(text(54, place(0, errors)[1] + 4, f"{errors}%", "end"))
    print(text(290, 290, "pixels left open"))
    print(f'<g transform="rotate(-90)">{text(-135, 18, "errors among the rest")}</g>')
    print(
        f'<polyline points="{" ".join(f"{x},{y}" for x, y in points)}" fill="none" stroke="#0072b2" stroke-width="2"/>'
    )
    for tau, (x, y) in list(zip(TAUS, points, strict=True))[::5]:
        print(f'<circle cx="{x}" cy="{y}" r="4" fill="#0072b2"/>')
        print(text(x + 7, y - 8, f"τ = {tau}" if tau else "sign", "start"))
    print("</svg>")


if __name__ == "__main__":
    main()
