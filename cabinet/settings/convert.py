"""Converts parsed TOML to the schema's structs.

msgspec stops at the first error and is case-sensitive, so this module walks the tables itself and
gives msgspec one value at a time. An invalid value is left out, so the rest can still be checked.
"""

import unicodedata
from collections.abc import Mapping, Sized
from contextlib import suppress
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NoReturn, TypeVar, Union, get_args, get_origin

import msgspec

from cabinet.settings.errors import (
    ErrorCollector,
    Key,
    format_key,
    format_value,
    join_words,
    suggest,
)
from cabinet.settings.kinds.base import HEADER, ConfigTable
from cabinet.settings.schema import Settings
from cabinet.text import closest_match, did_you_mean

MAX_ITEMS = 1000
"""The most entries in one list or table, other than the list of programs."""
_NUMBERED_TABLES = (("programs",), ("library",))
_DEFAULT_KINDS: dict[Key, str] = {("boards", HEADER): "header", ("marquee",): "max7219"}
_TYPE_NAMES = {bool: "true or false", int: "a whole number", float: "a number", str: '"text"'}
_DUPLICATE = "it is given twice, since letter case is ignored. Remove or rename one."

_Toml = dict[str, Any]
_Table = TypeVar("_Table", bound=ConfigTable)


def to_settings(tables: _Toml, errors: ErrorCollector) -> Settings:
    """Build the settings from what is valid, and add an error for everything else."""
    return to_table(Settings, tables, errors)


def to_table(struct: type[_Table], tables: _Toml, errors: ErrorCollector) -> _Table:
    """The same for any other file whose keys are the fields of `struct`."""
    table: _Table = _Converter(struct, errors).convert(struct, tables, ())
    return table


class _InvalidValueError(Exception):
    """A value is invalid and is left out. Its error has already been added."""


class _Converter:
    """Converts values to the types that the schema annotates them with."""

    def __init__(self, file: type[ConfigTable], errors: ErrorCollector) -> None:
        self._file, self._errors = file, errors

    def convert(self, annotation: Any, value: object, key: Key) -> Any:
        options = _union_members(annotation)
        first = options[0]
        if isinstance(first, type) and issubclass(first, ConfigTable):
            table = self._lowercase_keys(value, key)
            struct = first if len(options) == 1 else self._choose_kind(options, table, key)
            return self._convert_struct(struct, table, key)
        if get_origin(first) is dict:
            value = _flatten_dotted_keys(value) if key == ("lamps", "pins") else value
            table = self._lowercase_keys(value, key)
            return self._convert_entries(dict.fromkeys(table, get_args(first)[1]), table, key)
        if get_origin(first) is tuple:
            return self._convert_list(get_args(first)[0], value, key)
        if get_origin(first) is Literal:
            return self._convert_choice(get_args(first), value, key)
        if options == [str] and type(value) is int:
            return str(value)
        try:
            return msgspec.convert(value, annotation, strict=False)
        except msgspec.ValidationError:
            expected = join_words(map(_describe_type, options))
            self._reject(key, f"invalid value {format_value(value)}. Use {expected}.")

    def _reject(self, key: Key, message: str) -> NoReturn:
        self._errors.add(key, message)
        raise _InvalidValueError

    def _check_length(self, items: Sized, key: Key) -> None:
        if len(items) > MAX_ITEMS and key not in ((), ("programs",)):
            self._reject(key, f"it has over {MAX_ITEMS:,} entries. Remove some.")

    def _convert_list(self, annotation: Any, value: object, key: Key) -> tuple[Any, ...]:
        if key[-1] == "command" and isinstance(value, str):
            self._reject(key, 'no shell runs it. List its words, as in ["mame", "pacman"].')
        items = value if isinstance(value, list) else [value]
        self._check_length(items, key)
        converted = []
        for number, item in enumerate(items, start=1):
            item_key = (*key, str(number)) if key in _NUMBERED_TABLES else key
            if not self._errors.has_too_many:
                with suppress(_InvalidValueError):
                    converted.append(self.convert(annotation, item, item_key))
        if len(converted) < len(items):
            raise _InvalidValueError
        return tuple(converted)

    def _lowercase_keys(self, value: object, key: Key) -> _Toml:
        if not isinstance(value, Mapping):
            fix = f"Put its keys under [{format_key(key)}]."
            self._reject(key, f"{format_value(value)} is not a table. {fix}")
        self._check_length(value, key)
        table: _Toml = {}
        for written, item in value.items():
            name = written.strip().lower()
            if isinstance(table.get(name), dict) and isinstance(item, dict):
                # [Inputs.a] and [inputs.b] are in two tables to TOML, but are meant as one.
                for duplicate in table[name].keys() & item.keys():
                    self._errors.add((*key, name, duplicate.lower()), _DUPLICATE)
                table[name] = item | table[name]
            elif name in table:
                self._errors.add((*key, name), _DUPLICATE)
            else:
                table[name] = item
        return table

    def _choose_kind(self, options: list[Any], table: _Toml, key: Key) -> Any:
        """Remove the `kind` key from the table, and return the descriptor that it names."""
        kinds, kind_key = {option.kind_name(): option for option in options}, (*key, "kind")
        if "kind" not in table and self._errors.is_reported(kind_key):
            raise _InvalidValueError
        if (written := table.pop("kind", _DEFAULT_KINDS.get(key))) is None:
            if typo := closest_match("kind", table):
                self._reject(kind_key, f'it is missing. Is "{typo}" a typo for it?')
            choices = join_words(map(format_value, kinds))
            self._reject(kind_key, f"it is missing. Add kind = {choices}.")
        return kinds[self._convert_choice(tuple(kinds), written, kind_key)]

    def _convert_struct(self, struct: type[ConfigTable], table: _Toml, key: Key) -> ConfigTable:
        types = {field.name: field.type for field in msgspec.structs.fields(struct)}
        for name in table:
            if name not in types and not self._errors.has_too_many:
                fix = _fix_for_unknown_key(self._file, name, types, key)
                self._errors.add((*key, name), f"there is no such key. {fix}")
                if intended := closest_match(name, types):
                    self._errors.mark_reported((*key, intended))
        return struct(**self._convert_entries(types, table, key))

    def _convert_entries(self, types: Mapping[str, Any], table: _Toml, key: Key) -> _Toml:
        entries = {}
        for name, value in table.items():
            if name in types and not self._errors.has_too_many:
                with suppress(_InvalidValueError):
                    entries[name] = self.convert(types[name], value, (*key, name))
        return entries

    def _convert_choice(self, choices: tuple[Any, ...], value: object, key: Key) -> Any:
        word = unicodedata.normalize("NFKC", str(value)).strip().lower()
        by_spelling = {_normalise(str(choice)): choice for choice in choices}
        if _normalise(word) not in by_spelling:
            guess = did_you_mean(word, (choice for choice in choices if isinstance(choice, str)))
            fix = f"{guess} Use {join_words(map(format_value, choices))}.".strip()
            self._reject(key, f"invalid value {format_value(value)}. {fix}")
        return by_spelling[_normalise(word)]


def _union_members(annotation: Any) -> list[Any]:
    if get_origin(annotation) in (Union, UnionType):
        return [option for option in get_args(annotation) if option is not NoneType]
    return [annotation]


def _flatten_dotted_keys(value: object) -> object:
    """TOML reads stick1.fire = 2, with no quotes, as a table within a table."""
    if not isinstance(value, dict):
        return value
    flat = {name: item for name, item in value.items() if not isinstance(item, dict)}
    for name, item in value.items():
        if isinstance(item, dict):
            flat |= {f"{name}.{control}": pin for control, pin in item.items()}
    return flat


def _fix_for_unknown_key(
    file: type[ConfigTable], name: str, types: Mapping[str, Any], key: Key
) -> str:
    tables = [
        f"[{field.name}]"
        for field in msgspec.structs.fields(file)
        if (field.name,) != key
        and name in getattr(_union_members(field.type)[0], "__struct_fields__", ())
    ]
    if tables and not closest_match(name, types):
        return f"Move it under {join_words(tables)}, or remove it."
    return suggest(name, types)


def _normalise(word: str) -> str:
    """Normalise punctuation, so that "RPi.GPIO" matches "rpi-gpio"."""
    return word.rstrip(".").replace("_", "-").replace(".", "-")


def _describe_type(annotation: Any) -> str:
    if get_origin(annotation) is not Annotated:
        return _TYPE_NAMES[annotation]
    plain, meta = get_args(annotation)
    limits = "" if meta.ge is None else f" from {meta.ge} to {meta.le}"
    return str(meta.description or _TYPE_NAMES[plain] + limits)
