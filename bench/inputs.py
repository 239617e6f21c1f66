"""Seeded inputs for the benchmarks: tables with no symmetry, distributions, surrogates, labels, scores and masks."""

import itertools
import json
import math
import random
import struct
from collections.abc import Iterator
from pathlib import Path


def polymatroid(k: int, rng: random.Random, terms: int) -> list[int]:
    """A sum of terms min(w(S), cap), in binary order."""
    values = [0] * 2**k
    for _ in range(terms):
        sums = [0]
        for _ in range(k):
            weight = rng.randint(0, 5)
            sums += [total + weight for total in sums]
        cap = rng.randint(1, 1 + sums[-1])
        values = [value + min(total, cap) for value, total in zip(values, sums)]
    return values


def labels(k: int) -> list[str]:
    return ["".join(signs) for signs in itertools.product("+-", repeat=k)]


def masks(count: int, height: int, width: int) -> Iterator[list[int]]:
    """A disc of ones on zeros, with a void rim of 255. The same sizes give the same masks."""
    rng = random.Random(0)
    for _ in range(count):
        centre = rng.uniform(0.3, 0.7) * height, rng.uniform(0.3, 0.7) * width
        radius = rng.uniform(0.1, 0.4) * min(height, width)
        depths = (radius - math.dist(pixel, centre) for pixel in itertools.product(range(height), range(width)))
        yield [255 if abs(depth) < 2 else int(depth > 0) for depth in depths]


def write_masks(path: Path, shape: tuple[int, ...], rng: random.Random, as_logits: bool) -> None:
    """As a .npy file. The logits are float32, and have the wrong sign on a sixth of the pixels."""
    header = repr({"descr": "<f4" if as_logits else "|u1", "fortran_order": False, "shape": shape}).ljust(117) + "\n"
    with path.open("wb") as out:
        out.write(b"\x93NUMPY\x01\x00" + struct.pack("<H", len(header)) + header.encode())
        for mask in masks(*shape):
            if as_logits:
                out.write(struct.pack(f"<{len(mask)}f", *(rng.gauss(1.5 if label else -1.5, 1.5) for label in mask)))
            else:
                out.write(bytes(mask))


def random_terms(n: int, rng: random.Random, least: int, most: int) -> dict[tuple[int, int], int]:
    """A number for each label y and each other label j, from 1."""
    return {pair: rng.randint(least, most) for pair in itertools.permutations(range(1, n + 1), 2)}


def weston_watkins(numbers: dict[tuple[int, int], int], term: str) -> object:
    """A formula for each label, in which each term has its own number."""
    labels = itertools.groupby(numbers, key=lambda pair: pair[0])
    return {"loss": {y: " + ".join(term.format(numbers[pair], *pair) for pair in pairs) for y, pairs in labels}}


def candidates_of_costs(name: str) -> list[list[int]]:
    """The losses of a file such as costs-6.json at its corners, which rank the labels on steps of 1 with none left out."""
    n = int(Path(name).stem.split("-")[1])
    costs = random_terms(n, random.Random(name), 1, 20)
    corners = (u for u in itertools.product(range(n), repeat=n) if len(set(u)) == max(u) + 1)
    return [[sum(costs[y + 1, j + 1] * max(0, 1 - u[y] + u[j]) for j in range(n) if j != y) for y in range(n)] for u in corners]


def write(name: str, folder: Path) -> None:
    """Makes the input that a name such as table-8.json or scores-100x10000.csv describes."""
    kind, size = Path(name).stem.split("-")
    rng = random.Random(name)
    if kind in ("masks", "logits"):
        write_masks(folder / name, tuple(map(int, size.split("x"))), rng, kind == "logits")
        return
    if kind in ("labels", "scores"):
        rows, k = map(int, size.split("x"))
        with (folder / name).open("w") as out:
            for _ in range(rows):
                cells = (rng.gauss(0, 1) if kind == "scores" else int(rng.random() < 0.3) for _ in range(k))
                print(*cells, sep=",", file=out)
        return
    k = int(size)
    content: object
    if kind == "table":
        content = {"order": "binary", "values": polymatroid(k, rng, k)}
    elif kind in ("costs", "ww"):
        content = weston_watkins(random_terms(k, rng, 1, 20 if kind == "costs" else 1), "{}*max(0, 1 - u[{}] + u[{}])")
    elif kind == "margins":
        content = weston_watkins(random_terms(k, rng, 1000, 9999), "max(0, {} - u[{}] + u[{}])")
    elif kind == "cycle":
        edges = [1 << i | 1 << (i + 1) % k for i in range(k)]
        content = {"order": "binary", "values": [sum(errors & edge > 0 for edge in edges) for errors in range(2**k)]}
    elif kind == "rules":
        early = {"if": [f"u[{k}] >= 1/2", "m[k] >= 1/(2*k)"], "keep": "k"}
        content = {"rules": [early, {"for": "largest", "if": ["m[j] - m[j+1] >= 1/(k+1)"], "keep": "j"}]}
    elif kind == "top":
        content = {"loss": f"max(max(u[j] for j), max(1 - {k}/m + top(m, u[j] for j)/m for m > {k})) - u[y]"}
    elif kind == "family":
        content = {"order": "binary", "by_label": {y: polymatroid(k, rng, 3) for y in labels(k)}}
    else:
        content = {y: rng.randint(1, 99) for y in rng.sample(labels(k), 2 ** (k - 1))}
    (folder / name).write_text(json.dumps(content))
