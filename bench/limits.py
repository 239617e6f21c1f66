"""Each command, each form of f and each link, at the limits that docs/performance.md states."""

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

CALIBRATE = [
    *with_links(LARGEST, ["least-abstain", "largest-share"], "--bound-only"),
    *with_links(LARGEST, ["most-abstain", "threshold:1/2", "sign"]),
    *with_links(forms(10, 9, 10, 9, 7), LINKS),
    *with_links(forms(10, 9, 10, 9, 7), ["sign"], "--worst"),
    *with_links(forms(8, 8, 7, 8, 7), ["least-abstain", "largest-gap"], "--tight"),
    *with_links(forms(7, 7, 7, 7, 7), ["rules-1.json"]),
    *with_links(forms(10, 10, 10, 10, 10), ["any", "best"]),
    *with_links(forms(8, 8, 8, 8, 8), ["sign", "least-abstain"], "--given dominant:3/5"),
]

JOBS = CALIBRATE
