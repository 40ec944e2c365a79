"""JSON objects whose fields are typed attributes."""

from __future__ import annotations

import functools
import typing
from typing import TYPE_CHECKING, Any


class Fields:
    """A JSON object. A field that it lacks is None, and `from` is spelt `from_`."""

    def __init__(self, fields: dict[str, Any]) -> None:
        self._fields = fields

    def to_dict(self) -> dict[str, Any]:
        """The fields as plain dictionaries and lists."""
        return self._fields

    if not TYPE_CHECKING:  # With this in view, a type checker would allow any attribute.

        def __getattr__(self, name):
            types = _field_types(type(self))
            if name.startswith("_") or name not in types:
                raise AttributeError(f"{type(self).__name__} has no field {name!r}")
            value = _typed(self.to_dict().get(name.rstrip("_")), types[name])
            self.__dict__[name] = value
            return value

    def __dir__(self) -> list[str]:
        return sorted({*super().__dir__(), *typing.get_type_hints(type(self))})

    def __eq__(self, other: object) -> bool:
        return isinstance(other, type(self)) and self.to_dict() == other.to_dict()

    def __repr__(self) -> str:
        def short(value: object) -> str:
            is_long = isinstance(value, list) and len(repr(value)) > 60
            return f"[{len(value)} items]" if is_long and isinstance(value, list) else repr(value)

        fields = ", ".join(f"{name}={short(value)}" for name, value in self.to_dict().items())
        return f"{type(self).__name__}({fields})"


@functools.cache
def _field_types(owner: type) -> dict[str, Any]:
    return typing.get_type_hints(owner)


def _typed(value: Any, declared: Any) -> Any:
    """`value`, with each object in it made into the class that is `declared` for it."""
    if not isinstance(value, (list, dict)):
        return value
    origin, arguments = typing.get_origin(declared), typing.get_args(declared)
    if origin is None:
        return declared(value)
    if origin is list:
        return [_typed(element, arguments[0]) for element in value]
    if origin is dict and isinstance(value, dict):
        return {key: _typed(element, arguments[1]) for key, element in value.items()}
    return _typed(value, arguments[0])  # It is optional.
