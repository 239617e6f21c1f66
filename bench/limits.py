"""Each command, each form of f and each link, at the limits that docs/limits.md states."""

LINKS = [
    "least-abstain",
    "most-abstain",
    "envelope",
    "largest-gap",
    "gap-near:1/2",
    "largest-share",
    "threshold:1/2",
    "bep:1/2",
    "sign",
]


def by_size(k: int) -> list[str]:
    return [f"geometric:1/2 -k {k}", f"zero-one -k {k}"]


def by_weights(k: int) -> list[str]:
    return ["weighted:" + ",".join(str(i + 1) for i in range(k))]


def by_counts(k: int) -> list[str]:
    return [f"jaccard -k {k}"]


def forms(size: int, weights: int, counts: int, table: int, family: int) -> list[str]:
    """A function of each form, at its own k."""
    return [*by_size(size), *by_weights(weights), *by_counts(counts), f"table-{table}.json", f"family-{family}.json"]


def each(command: str, functions: list[str], *endings: str) -> list[str]:
    return [f"{command} {f} {ending}".strip() for f in functions for ending in endings or [""]]


def with_links(functions: list[str], links: list[str], options: str = "") -> list[str]:
    return each("calibrate", functions, *(f"--link {link} {options}" for link in links))


LARGEST = forms(2000, 2000, 128, 20, 10)
SEARCHED = forms(10, 9, 10, 9, 7)

FUNCTIONS = [
    *each("classify", LARGEST),
    *each("reports", forms(2000, 2000, 30, 20, 10)),
    *each("reports", forms(16, 16, 13, 16, 10), "--list"),
    *each("certify", forms(20, 20, 20, 14, 10)),
    "paper -k 10",
    "sweep classify random:10000000 -k 3",
]

DISTRIBUTIONS = [
    *each("solve", [*by_size(64), *by_weights(64), *by_counts(64)], "--labels labels-1000x64.csv --no-header"),
    *each("solve", [*by_size(24), *by_weights(24), *by_counts(24)], "--labels labels-256x24.csv --no-header"),
    *each("solve", forms(20, 20, 20, 20, 10), "--dist uniform"),
    *each("regions", [*by_size(20), *by_weights(20), *by_counts(20), "table-20.json", "family-10.json"]),
    *each("regions", [*by_size(14), *by_counts(14), "table-14.json"], "--labels labels-200x14.csv --no-header"),
    "regions hamming -k 8 --list",
    "regions geometric:1/2 -k 7 --list",
]

CALIBRATION = [
    *with_links(LARGEST, ["least-abstain", "largest-share"], "--bound-only"),
    *with_links(LARGEST, ["most-abstain", "threshold:1/2", "sign"]),
    *with_links(SEARCHED, LINKS),
    *with_links(SEARCHED, ["sign"], "--worst"),
    *with_links(forms(8, 8, 7, 8, 7), ["least-abstain"], "--tight"),
    *with_links(forms(7, 7, 7, 7, 7), ["rules-1.json"]),
    *with_links(forms(10, 10, 10, 10, 10), ["any", "best"]),
    *with_links(forms(6, 6, 6, 6, 6), ["best"]),
    *with_links(forms(8, 8, 8, 8, 7), ["sign", "least-abstain"], "--given dominant:3/5"),
]

SURROGATES = [
    *(f"reports --surrogate {name} -n 16" for name in ("weston-watkins", "crammer-singer", "one-vs-all", "lee-lin-wahba")),
    *(f"calibrate --surrogate {name} -n 16 --link argmax" for name in ("weston-watkins", "crammer-singer", "lee-lin-wahba")),
    "solve --surrogate margins-16.json --dist uniform",
    *(f"reports jaccard -k 6 --surrogate {name}" for name in ("slack-rescaling", "lovasz-sorted")),
    "reports --surrogate costs-7.json",
    "certify --surrogate weston-watkins -n 8 --target zero-one",
    "calibrate jaccard -k 6 --target binary:dice --link sign",
]

EXAMPLES = [
    *each("score", ["jaccard", "zero-one"], "--scores logits-1x3162x3162.npy --labels masks-1x3162x3162.npy --ignore 255"),
    "score jaccard --scores scores-1x2000000.csv --labels labels-1x2000000.csv --no-header",
    "score table-20.json --scores scores-1000x20.csv --labels labels-1000x20.csv --no-header",
    *each("score", ["jaccard", "family-10.json"], "--scores scores-1000x10.csv --labels labels-1000x10.csv --no-header --tight"),
    *(f"link {link} --scores logits-1x3162x3162.npy -o reports.npy" for link in LINKS if link != "envelope"),
]

DOCUMENTS = [
    "plot regions jaccard -k 10",
    "plot link gap-near:1/2 -k 10",
    "plot property jaccard -k 10",
    "export reports jaccard -k 10 --format ine",
    "export losses jaccard -k 10 --format csv",
    "export calibrate jaccard -k 10 --link sign --format smt2",
    "export calibrate jaccard -k 7 --link any --format smt2",
]

JOBS = [*FUNCTIONS, *DISTRIBUTIONS, *CALIBRATION, *SURROGATES, *EXAMPLES, *DOCUMENTS]
