"""The module and the command line take the same options, and give the same answers."""

import inspect
import json
import pickle
import re
import typing
from fractions import Fraction

import pytest

import lovasz
from lovasz._records import attribute_for

SCORES = {"scores": "data/training/logits.csv"}
LABELS = {"labels": "data/training/labels.csv"}
SINGER = {"surrogate": "crammer-singer", "n": 3}
JACCARD = {"k": 2}

PROVING = [
    ("classify dice", {"k": 3}),
    ("classify data/functions/scene.csv", {}),
    ("classify formula:min(size,2)", {"k": 3, "threads": 1}),
    ("classify by-size:0,1,2.0000000001", {}),
    ("classify by-size:0,1,2.0000000001", {"snap": "1e-6"}),
    ("classify by-size:0,2,-1", {"mobius": True}),
    ("classify weighted:0,1", {}),
    ("classify tversky:1,2", {"k": 2}),
    ("classify formula:min(2*fn+fp,3)", {"k": 2}),
    ("classify data/functions/family.json", {}),
    ("reports data/functions/matroids.txt", {"order": "size-lex", "row": 2}),
    ("reports jaccard", {"k": 3, "list": True}),
    ("reports jaccard", {"k": 9}),
    ("reports", SINGER),
    ("solve jaccard", {"dist": "++-:1,--+:2", "point": "0,1,0", "max_list": 1}),
    ("solve jaccard", {**LABELS, "columns": "road,car", "header": True}),
    ("solve hamming", {"dist": "+" * 30 + ":1"}),
    ("solve", {**SINGER, "dist": "1:2,3:1", "point": "0,0,1"}),
    ("regions jaccard", {**JACCARD, "list": True}),
    ("regions", {**SINGER, "list": True}),
    ("calibrate jaccard", {**JACCARD, "link": "sign", "worst": True}),
    ("calibrate jaccard", {**JACCARD, "link": "sign", "target": "abstain", "given": "dominant:3/5"}),
    ("calibrate jaccard", {**JACCARD, "link": "best", "save_link": "best.json"}),
    ("calibrate jaccard", {**JACCARD, "link": "any"}),
    ("calibrate hamming", {"k": 2, "link": "any"}),
    ("calibrate jaccard", {**JACCARD, "link": "least-abstain", "tight": True, "epsilon": "1/8"}),
    ("calibrate jaccard", {**JACCARD, "link": "envelope", "bound_only": True}),
    ("calibrate jaccard", {**JACCARD, "link": "data/links/confident.json", "plain_certificate": "plain.json"}),
    ("calibrate jaccard", {"k": 14, "link": "largest-share"}),
    ("calibrate", {**SINGER, "link": "argmax", "worst": True}),
    ("calibrate", {**SINGER, "link": "any"}),
    ("calibrate", {**SINGER, "link": "any", "target": "reject:1/2"}),
    ("calibrate", {**SINGER, "link": "best", "target": "reject:1/2"}),
    ("certify jaccard", {**JACCARD, "html": "page.html"}),
    ("design jaccard", {**JACCARD, "save_surrogate": "s.json", "save_link": "l.json"}),
    ("design capped:2", {"k": 3, "dimension": 3}),
    ("design jaccard", {"k": 3, "target": "abstain"}),
    ("design", {"target": "reject:3/5", "n": 4}),
    ("certify dice", {"k": 3}),
    ("certify hamming", {"k": 16}),
    ("certify", {**SINGER, "target": "zero-one"}),
    ("paper", {"k": 2, "function": "capped:1"}),
    ("paper", {"k": 2, "without": "monotonicity"}),
    ("paper", {"k": 2, "epsilon": "1/2"}),
    ("paper", {"only": "theorem-15"}),
]
OTHERS = [
    ("score jaccard", {**SCORES, **LABELS, "per_row": "rows.csv", "kinks": "kinks.csv"}),
    ("score jaccard", {**SCORES, **LABELS, "gradients": SCORES["scores"], "tolerance": "1e-3"}),
    ("score jaccard", {**SCORES, **LABELS, "pool": True, "ignore": "255", "link": "gap-near:1/2"}),
    ("score hamming", {**SCORES, **LABELS, "score_columns": "1,2", "label_columns": "2,3", "scores_are": "logits"}),
    ("link least-abstain", {"point": "0.1,1"}),
    ("link least-abstain", {**SCORES, "output": "reports.csv"}),
    ("link largest-gap", {**SCORES, "pool": True}),
    ("link argmax", {**SINGER, "point": "0,1,0"}),
    ("perceptron data/training/points.csv data/training/classes.csv", {"runs": 3, "seed": 1, "max_updates": 9}),
    ("sweep calibrate random:4", {"k": 3, "seed": 1, "link": "threshold:1/2"}),
    ("sweep calibrate random:4", {"k": 2, "link": "envelope", "bound_only": True, "shard": "1/2"}),
    ("sweep calibrate dice", {"k": 3, "link": "sign,envelope"}),
    ("sweep calibrate zero-one", {"k": "1..2,4", "link": "envelope", "epsilon": "1/8,1/9"}),
    ("sweep certify random:2", {"k": 2}),
    ("sweep design jaccard", {"k": "1..2"}),
    ("sweep reports data/surrogates/multiclass.json", {"n": 2}),
    ("plot regions jaccard", {"k": 3, "axes": "1,3", "bare": True}),
    ("plot link sign", {"function": "jaccard", **JACCARD}),
    ("plot property jaccard", {**JACCARD, "corners": "++,+-,-+", "output": "picture.svg"}),
    ("plot regions", SINGER),
    ("plot link argmax", SINGER),
    ("plot property", SINGER),
    ("export reports jaccard", JACCARD),
    ("export reports", SINGER),
    ("export regions jaccard", JACCARD),
    ("export calibrate jaccard", {**JACCARD, "link": "sign"}),
    ("export losses jaccard", {**JACCARD, "format": "latex"}),
    ("export counterexample jaccard", {**JACCARD, "link": "sign"}),
]
COMMANDS = sorted({words.split()[0] for words, _ in PROVING + OTHERS} | {"verify"})


def flag_of(name):
    return "-" + name if len(name) == 1 else "--" + name.replace("_", "-")


def with_flags(text):
    return re.sub(r"`(\w+)`", lambda option: flag_of(option[1]), text)


def flags(keywords):
    options = ([flag_of(name)] if value is True else [flag_of(name), str(value)] for name, value in keywords.items())
    return [word for option in options for word in option]


def require_typed(value, written):
    """Every field is an attribute of a declared type, and says what the JSON says."""
    if isinstance(value, lovasz.Record):
        for key, field in written.items():
            assert attribute_for(key) in typing.get_type_hints(type(value)), f"{type(value).__name__} lacks {key}"
            require_typed(getattr(value, attribute_for(key)), field)
        assert repr(value)
    elif isinstance(value, (list, dict)):
        assert len(value) == len(written)
        for place in value if isinstance(value, dict) else range(len(value)):
            require_typed(value[place], written[place])
    elif isinstance(value, lovasz.Status):
        assert value.name.lower().replace("_", " ") == written
    else:
        assert (str(value) if type(value) in (int, Fraction) and isinstance(written, str) else value) == written


@pytest.mark.parametrize(("words", "keywords"), PROVING + OTHERS, ids=str)
def test_answers_as_the_command_line_does(cli, words, keywords):
    command, *arguments = words.split()
    answer = getattr(lovasz, command)(*arguments, **keywords)
    answer = answer.answer if command == "link" else answer
    printed = cli(*words.split(), *flags(keywords))
    if "`" in str(answer):  # An option's name is spelt otherwise, which may change the width of a column.
        assert with_flags(str(answer)).split() == printed.stdout.split()
    else:
        assert str(answer) + "\n" == printed.stdout
    assert answer.status == printed.returncode
    assert bool(answer) == (printed.returncode == 0)
    assert "".join(f"lovasz: {with_flags(note)}\n" for note in answer.notes) == printed.stderr
    written = json.loads(cli(*words.split(), *flags(keywords), "--json").stdout)
    assert json.loads(with_flags(json.dumps(answer.fields))) == written
    require_typed(answer, answer.fields)
    copy = pickle.loads(pickle.dumps(answer))
    assert copy == answer and str(copy) == str(answer)


@pytest.mark.parametrize(("words", "keywords"), PROVING, ids=str)
def test_certificates_are_saved_and_verified(cli, words, keywords):
    command, *arguments = words.split()
    answer = getattr(lovasz, command)(*arguments, **keywords, certificate="first.json")
    answer.save_certificate("second.json")
    with open("first.json") as first, open("second.json") as second:
        assert json.load(first) == json.load(second) == answer.certificate
    verified = lovasz.verify("second.json")
    assert verified.valid and verified == lovasz.verify(answer) == lovasz.verify(answer.certificate)
    require_typed(verified, json.loads(cli("verify", "first.json", "--json").stdout))


def test_has_every_command(cli):
    assert sorted(re.findall(r"^  ([a-z]+) ", cli("--help").stdout, re.MULTILINE)) == COMMANDS
    assert cli("--version").stdout == f"lovasz {lovasz.__version__}\n"


@pytest.mark.parametrize("command", COMMANDS)
def test_keywords_are_the_options(cli, command):
    found = re.findall(r"^ +(?:-[a-z], *)?--?([a-z][a-z-]*)", cli(command, "--help").stdout, re.MULTILINE)
    options = {option.replace("-", "_") for option in found} - {"help", "json"}
    parameters = inspect.signature(getattr(lovasz, command)).parameters
    keywords = {name for name, parameter in parameters.items() if parameter.kind == parameter.KEYWORD_ONLY}
    assert options <= parameters.keys()
    assert keywords - options == {"score": {"batches", "keep_arrays"}}.get(command, set())


@pytest.mark.parametrize("command", COMMANDS)
def test_the_core_knows_every_keyword(command):
    function = getattr(lovasz, command)
    required = {"sweep": ["calibrate"], "plot": ["link"], "export": ["counterexample"], "paper": []}
    required |= {"score": ["?"] * 3, "perceptron": ["?"] * 2}
    for name, parameter in inspect.signature(function).parameters.items():
        if parameter.kind == parameter.KEYWORD_ONLY:
            with pytest.raises(lovasz.BadInput):
                function(*required.get(command, ["?"]), **{name: "1", "time_limit": -1})


def test_exact_numbers_are_fractions_and_counts_are_ints():
    answer = lovasz.certify("jaccard", k=3)
    assert type(answer.reports.essential_count) is int and answer.reports.essential_count == 12
    assert type(answer.links[0].regret.upper) is Fraction and answer.links[0].regret.upper == 6
    sign = answer.links[2]
    assert sign.regret is None and sum(sign.counterexample.distribution.values()) == 1
    assert "counterexample" in dir(sign)
    with pytest.raises(AttributeError, match="no attribute 'regert'"):
        _ = sign.regert
    with pytest.raises(AttributeError, match="has no cube_count"):
        _ = lovasz.regions(**SINGER).cube_count


def test_design_takes_a_matrix_with_or_without_names():
    rows = [[0, 1, 2], [1, 0, 1], [2, 1, 0]]
    assert lovasz.design(target=rows).dimension.upper == 1
    named = lovasz.design(target={f"r{i}": dict(zip("abc", row, strict=True)) for i, row in enumerate(rows)})
    assert named.embedding.formulas.labels == ["a", "b", "c"] and named.embedding.points["r2"] == [2]


def test_an_invalid_certificate_is_false():
    answer = lovasz.calibrate("jaccard", k=2, link="sign")
    assert lovasz.verify(answer, function="jaccard", link="sign", expect=["refuted"])
    for demand in {"function": lambda errors: len(errors), "k": 2}, {"expect": "calibrated"}:
        verified = lovasz.verify(answer, **demand)
        assert not verified and not verified.valid and verified.error


def test_sweeps_take_lists():
    table = lovasz.sweep("calibrate", "zero-one", k=range(2, 4), link=["bep:1/4", "bep:1/2"], format="csv")
    assert [row.regret.upper for row in table.rows] == [4, 2, 4, 2]
    assert str(table).startswith("row,k,link,status")
    sizes = [lambda errors, cap=cap: min(len(errors), cap) for cap in (2, 3)]
    assert [row.essential_count for row in lovasz.sweep("reports", sizes, k=3).rows] == [9, 8]
    assert lovasz.sweep("reports", sizes[0], k=3).rows[0].essential_count == 9
    rows = lovasz.sweep("classify", [[0, 1, 1, 1], [0, 1, 1, 3]], order="binary").rows
    assert [row.status for row in rows] == [lovasz.Status.HOLDS, lovasz.Status.REFUTED]
    surrogates = ["crammer-singer", {"loss": lambda u, y: max(0, 1 - u[y] + max(u[:y].tolist() + u[y + 1 :].tolist()))}]
    assert [row.essential_count for row in lovasz.sweep("reports", surrogates, n=3).rows] == [4, 4]


def test_a_notebook_shows_pictures(folder):
    def pictures(answer):
        return answer._repr_html_().count("<svg")

    assert lovasz.plot("regions", "jaccard", k=2)._repr_svg_().startswith("<svg")
    assert lovasz.plot("link", link="sign", output="link.svg")._repr_svg_().startswith("<svg")
    assert pictures(lovasz.certify("jaccard", k=2)) == 6
    assert pictures(lovasz.certify(**SINGER)) == 2
    assert pictures(lovasz.certify("dice", k=3)) == 0
    for link in "sign", "best", "any":
        assert pictures(lovasz.calibrate(len, k=2, link=link)) == 1
    assert pictures(lovasz.reports("jaccard", k=2)) == 1
    at_labels = lovasz.solve("jaccard", labels=[[1, 0], [0, 1], [0, 1]])
    assert lovasz.plot("regions", "jaccard", dist={"+-": 1, "-+": 2}).text in at_labels._repr_html_()

    (folder / "f.json").write_text('{"<b>": 1, "a": 1, "<b>,a": 1}')
    answer = lovasz.regions("f.json")
    assert pictures(answer) == 1 and "<b>" not in answer._repr_html_()
    (folder / "f.json").write_text('{"<b>": 1, "a": 1, "<b>,a": 1.5}')
    assert pictures(answer) == 0
