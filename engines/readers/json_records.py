"""JSON and JSON Lines, with the CSL JSON of reference managers."""

import json
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator
from typing import Any

from engines.errors import LecternError
from engines.readers.exports.ghost import ghost_tables, read_ghost
from engines.readers.imprint import reference_of
from engines.readers.limits import TOO_DEEP
from engines.readers.records import BODY_FIELDS, Record, record_from_fields, renamed
from engines.readers.source import Options, Source
from engines.text.document import field_name

NO_RECORDS = 'It holds no records such as {"text": "…"}.'
DEEPEST_WRAPPING = 3


def read_json_lines(source: Source) -> Iterator[Record]:
    with source.stream() as file:
        is_one_list = file.read(100).removeprefix(BOM_UTF8).lstrip().startswith(b"[")
    return read_json(source) if is_one_list else _records(_lines(source), source.options)


def read_json(source: Source) -> Iterator[Record]:
    text = source.text()
    try:
        data = json.loads(text, strict=False)
    except RecursionError as error:
        raise LecternError(TOO_DEEP) from error
    except json.JSONDecodeError as error:
        if error.msg == "Extra data":
            return _records(_lines(source), source.options)
        raise LecternError(
            f"It is not valid JSON at line {error.lineno}, column {error.colno}. Export it again."
        ) from error
    if tables := ghost_tables(data):
        return read_ghost(tables)
    if isinstance(data, dict) and _has_body(data, source.options) and not _is_by_column(data):
        return iter([record_from_fields(data, None, source.options)])
    return _records(_listed(data, source.options), source.options)


def _lines(source: Source) -> Iterator[Any]:
    for number, line in enumerate(source.lines(), 1):
        if line.isspace() or not line:
            continue
        try:
            fields = json.loads(line, strict=False)
        except RecursionError as error:
            raise LecternError(TOO_DEEP) from error
        except ValueError as error:
            raise LecternError(f"Line {number} is not valid JSON. Each line must hold one whole record.") from error
        if not isinstance(fields, dict):
            raise LecternError(f'Line {number} is not a record such as {{"text": "…"}}.')
        yield fields


def _records(items: Iterable[Any], options: Options) -> Iterator[Record]:
    for row, item in enumerate(items, 1):
        if isinstance(item, str):
            item = {"text": item}
        if not isinstance(item, dict):
            yield Record([], row, fault='It is not a record such as {"text": "…"}.')
        elif _is_csl(item):
            yield _reference(item, row)
        else:
            yield record_from_fields(item, row, options)


def _is_csl(item: dict[str, Any]) -> bool:
    first = item["author"][0] if isinstance(item.get("author"), list) and item["author"] else None
    is_marked = (
        isinstance(item.get("issued"), dict)
        or "container-title" in item
        or (isinstance(first, dict) and "family" in first)
    )
    return is_marked and "type" in item and "text" not in item


def _has_body(item: Any, options: Options) -> bool:
    return isinstance(item, dict) and any(name in BODY_FIELDS for name in renamed(item, options.columns))


def _is_by_column(data: dict[str, Any]) -> bool:
    """Whether it is a table stored column by column, as pandas writes one."""
    columns = list(data.values())
    return all(isinstance(column, dict) and column.keys() == columns[0].keys() for column in columns)


def _listed(data: Any, options: Options) -> list[Any]:
    """The records: a list, an object of them by id, or a list within an answer such as {"results": […]}."""
    if isinstance(data, list):
        return data
    if not isinstance(data, dict) or not data:
        raise LecternError(NO_RECORDS)
    if all(_has_body(item, options) for item in data.values()):
        return [item if "id" in map(field_name, item) else {"id": key, **item} for key, item in data.items()]
    if _has_body(data, options):
        return [{name: column[key] for name, column in data.items()} for key in next(iter(data.values()))]
    lists = list(_lists_of_objects(data, DEEPEST_WRAPPING))
    if not lists:
        return [data]
    with_texts = [items for items in lists if any(_has_body(item, options) for item in items)]
    return [item for items in with_texts for item in items] or max(lists, key=len)


def _lists_of_objects(data: dict[str, Any], depth: int) -> Iterator[list[Any]]:
    for value in data.values():
        if isinstance(value, list) and value and isinstance(value[0], dict):
            yield value
        elif isinstance(value, dict) and depth > 1:
            yield from _lists_of_objects(value, depth - 1)


def _name(person: dict[str, Any]) -> str:
    family, given = ("non-dropping-particle", "family", "literal"), ("given", "dropping-particle")
    return ", ".join(
        filter(None, (" ".join(str(person[p]) for p in parts if p in person) for parts in (family, given)))
    )


def _reference(item: dict[str, Any], row: int) -> Record:
    def text(name: str) -> str:
        value = item.get(name) or ""
        return str(value[0] if isinstance(value, list) and name != "keyword" else value)  # Crossref writes lists

    people = [person for person in item.get("author") or [] if isinstance(person, dict)]
    issued = item["issued"] if isinstance(item.get("issued"), dict) else {}
    return reference_of(
        text("title"),
        text("abstract"),
        row=row,
        id=text("id"),
        authors=list(map(_name, people)),
        date="-".join(map(str, (issued.get("date-parts") or [[]])[0])) or str(issued.get("raw", "")),
        likely_language=text("language"),
        keywords=text("keyword"),
        journal=text("container-title"),
        doi=text("DOI"),
        url=text("URL"),
        type=text("type"),
    )
