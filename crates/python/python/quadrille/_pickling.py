"""The version of what the package's Python classes pickle."""

from typing import Any

from quadrille._errors import ParseError

_VERSION = 1


def versioned(fields: dict[str, Any]) -> tuple[int, dict[str, Any]]:
    return _VERSION, fields


def fields_of(stored: tuple[int, dict[str, Any]]) -> dict[str, Any]:
    version, fields = stored
    if version != _VERSION:
        raise ParseError(f"the pickled environment has version {version!r:.60}, not {_VERSION}")
    return dict(fields)
