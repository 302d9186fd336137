"""RTF as control words and text. Escaped bytes are in the code page of their font, which striprtf often mistakes."""

import codecs
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from engines.readers.word_styles import SYMBOL_FONT

TOKEN = re.compile(
    r"\\(?P<word>[a-zA-Z]+)(?P<value>-?\d{1,10})? ?|(?P<bytes>(?:\\'[\da-fA-F]{2})+)|\\(?P<escaped>[\\{}])"
    r"|(?P<sign>\\[^a-zA-Z]|[{}])|(?P<text>[^\\{}\r\n]+)"
)
FONT = re.compile(r"\\f(\d+)(?=\D)([^;]{0,500});")
CHARACTER_SET = re.compile(r"\\fcharset(\d+)")
SYMBOL = "symbol"
# Fonts of any other character set take the document's code page.
CODE_PAGES = {
    0: "cp1252", 77: "mac_roman", 78: "cp932", 79: "cp949", 80: "cp936", 81: "cp950",
    85: "mac_greek", 86: "mac_turkish", 88: "mac_latin2", 89: "mac_cyrillic", 128: "cp932",
    129: "cp949", 130: "johab", 134: "cp936", 136: "cp950", 161: "cp1253", 162: "cp1254", 163: "cp1258", 177: "cp1255",
    178: "cp1256", 186: "cp1257", 204: "cp1251", 222: "cp874", 238: "cp1250", 254: "cp437", 255: "cp850",
}  # fmt: skip
PLATFORMS = {"mac": "mac_roman", "pc": "cp437", "pca": "cp850"}
MAC_PAGES = {10000: "mac_roman", 10006: "mac_greek", 10007: "mac_cyrillic", 10029: "mac_latin2", 10081: "mac_turkish"}


class Control(NamedTuple):
    word: str  # or a brace, or a sign with its backslash, such as "\~"
    value: int | None = None


def rtf_tokens(rtf: str) -> Iterator[Control | str]:
    """Text comes decoded, without the stand-ins that follow Unicode characters. Binary data is passed over."""
    fonts, page = _font_encodings(rtf), "cp1252"
    font: int | None = None
    default_font, stand_ins, to_skip, position = None, 1, 0, 0
    outer: list[tuple[int | None, int]] = []
    pending = b""  # the second byte of a character may be written as a letter, so text waits for the next control
    while token := TOKEN.search(rtf, position):
        position, text = token.end(), token["text"] or token["escaped"]
        if token["bytes"] or (text and text.isascii()):
            written = text.encode() if text else bytes.fromhex(token["bytes"].replace("\\'", ""))
            pending, to_skip = pending + written[to_skip:], max(0, to_skip - len(written))
            continue
        if pending:
            yield _decoded(pending, fonts.get(default_font if font is None else font, page))
        skipped, pending, to_skip = to_skip, b"", 0
        if text:
            yield text[skipped:]
            continue
        word, value = token["word"] or token["sign"], int(token["value"]) if token["value"] else None
        match word:
            case "u":
                to_skip = stand_ins
                yield chr(value % 0x110000 if value > 0 else value % 0x10000) if value else ""
                continue
            case "{":
                outer.append((font, stand_ins))
            case "}" if outer:
                font, stand_ins = outer.pop()
            case "uc":
                stand_ins = max(0, value or 0)
            case "f" | "plain":
                font = value
            case "deff":
                default_font = value
            case "ansicpg":
                page = _code_page(value or 0) or page
            case "bin":
                position += max(0, value or 0)
            case _:
                page = PLATFORMS.get(word, page)
        yield Control(word, value)


def _font_encodings(rtf: str) -> dict[int | None, str]:
    encodings: dict[int | None, str] = {}
    for number, entry in FONT.findall(rtf, max(0, rtf.find("\\fonttbl")), rtf.rfind("\\fcharset") + 500):
        if found := CHARACTER_SET.search(entry):
            is_symbol = found[1] == "2" and re.search(r"[ }]Symbol\b", entry)
            if encoding := SYMBOL if is_symbol else CODE_PAGES.get(int(found[1])):
                encodings.setdefault(int(number), encoding)
    return encodings


def _code_page(number: int) -> str:
    with suppress(LookupError):
        return codecs.lookup(MAC_PAGES.get(number, f"cp{number}")).name
    return ""


def _decoded(written: bytes, encoding: str) -> str:
    if encoding == SYMBOL:
        return written.decode("latin-1").translate(SYMBOL_FONT)
    return written.decode(encoding, "replace")
