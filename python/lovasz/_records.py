"""JSON objects with typed attributes. A class's annotations say how to decode each field, when it is first read."""

from __future__ import annotations

import enum
import functools
import types
import typing
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from ._numbers import integer_text, parse_fraction, parse_integer
from .errors import UndecidedPart


class Status(enum.IntEnum):
    """The command's exit status. Only a sweep, or one of its rows, has BAD_INPUT or INTERNAL_ERROR."""

    HOLDS = 0
    REFUTED = 1
    BAD_INPUT = 2
    UNDECIDED = 3
    INTERNAL_ERROR = 4


@functools.cache
def _annotations(kind: type) -> dict[str, Any]:
    return typing.get_type_hints(kind)


def _choices(annotation: Any) -> tuple[Any, ...]:
    is_union = typing.get_origin(annotation) in (typing.Union, types.UnionType)
    return typing.get_args(annotation) if is_union else (annotation,)


def _fits(annotation: Any, value: Any) -> bool:
    """Whether JSON of this shape could stand for the type."""
    kind = typing.get_origin(annotation) or annotation
    if isinstance(value, list):
        return kind is list and (not value or any(_fits(x, value[0]) for x in _choices(typing.get_args(annotation)[0])))
    if isinstance(value, dict):
        return kind is dict or isinstance(kind, type) and issubclass(kind, Record)
    if isinstance(value, str):
        return kind in (str, int, Fraction, Status, typing.Literal)
    return kind is type(value) or kind is float and type(value) is int


def _keys_known(annotation: Any, value: Any) -> int:
    """Of two kinds of record, the one that knows more of the keys is meant."""
    is_record = isinstance(value, dict) and typing.get_origin(annotation) is None
    return len(value.keys() & _annotations(annotation).keys()) if is_record else 0


def _decoded(annotation: Any, value: Any) -> Any:
    if annotation is Any:
        return value
    fitting = (choice for choice in _choices(annotation) if _fits(choice, value))
    kind = max(fitting, key=lambda choice: _keys_known(choice, value), default=None)
    if kind is None:
        raise TypeError(f"{value!r:.60} is no {annotation}")
    parts = typing.get_args(kind)
    if isinstance(value, list):
        return [_decoded(parts[0], item) for item in value]
    if isinstance(value, dict):
        return {key: _decoded(parts[1], item) for key, item in value.items()} if parts else kind(value)
    if kind is Fraction:
        return parse_fraction(value)
    if kind is Status:
        return Status[value.upper().replace(" ", "_")]
    return parse_integer(value) if kind is int and isinstance(value, str) else value


def attribute_for(key: str) -> str:
    return "from_" if key == "from" else key


class Record:
    """A field that is left out reads as None if its type allows that, and else raises AttributeError."""

    fields: dict[str, Any]
    """The object as the command line prints it in JSON."""

    def __init__(self, fields: dict[str, Any]) -> None:
        self.fields = fields

    @classmethod
    def _types(cls) -> dict[str, Any]:
        return _annotations(typing.cast(type, cls))

    def _field(self, name: str) -> Any:
        annotation = self._types().get(name)
        if annotation is None or name == "fields":
            raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}", name=name, obj=self)
        key = name.removesuffix("_")
        if key in self.fields:
            return vars(self).setdefault(name, _decoded(annotation, self.fields[key]))
        if isinstance(self, Part) and "undecided" in self.fields:
            raise UndecidedPart(f"{name} is undecided: {self.fields['undecided']}")
        if types.NoneType in _choices(annotation):
            return None
        why = self.fields.get("error") or "it has " + ", ".join(self.fields)
        raise AttributeError(f"this {type(self).__name__} has no {name}; {why}")

    # Hidden from type checkers, which would otherwise let any misspelt attribute pass.
    if not TYPE_CHECKING:
        __getattr__ = _field

    def __dir__(self) -> list[str]:
        return sorted({*super().__dir__(), *map(attribute_for, self.fields)})

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Record) and type(other) is type(self) and other.fields == self.fields

    def __repr__(self) -> str:
        names = [name for name in map(attribute_for, self.fields) if name in self._types()]
        return f"{type(self).__name__}({', '.join(f'{name}={_shown(getattr(self, name))}' for name in names)})"


class Part(Record):
    """A part of an answer that may be past a limit, while the rest is still proved."""

    undecided: str | None
    """Why it is undecided, if it is. The fields that it lacks then raise `Undecided`."""


class Finding(Part):
    lemmas: list[str]
    """The lemmas in proofs/ that the checker relied on."""


def _shown(value: object) -> str:
    return integer_text(value) if type(value) is int else repr(value)
