"""TeX to MathML: math-core's output, adjusted until browsers set it as TeX would."""

import html
import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, fromstring, tostring

from fontTools.ttLib import TTFont
from math_core import LatexError, LatexToMathML

FONT = Path(__file__).parent / "theme/static/fonts/whp-math.woff2"
BIG_SIZES = {"1.2em": "big1", "1.623em": "big2", "2.047em": "big3", "2.470em": "big4"}
RELATIONS = set("=<>≤≥≠≈∼≡≪≫⊂⊆→⇒")
SIGNS = set("+−")
OPERATORS = RELATIONS | SIGNS | set(",:∣")
QUADS = {"1em", "2em"}
APPLY_FUNCTION = "\N{FUNCTION APPLICATION}"
SHORT = 12  # symbols; a piece of a formula that is this short is never broken

_converter = LatexToMathML(allow_unreliable_rendering=True, fancy_error=False)


class BadTeX(ValueError):
    """A formula that cannot be set. The fault is ``offset`` characters into it."""

    def __init__(self, message: str, offset: int = 0) -> None:
        super().__init__(message)
        self.offset = offset


@cache
def display(tex: str) -> list[str]:
    """A displayed formula, cut where a narrow screen may break it.

    In a chain of aligned lines, the left side can also move above the rest.
    """
    math = _parse(tex, displayed=True)
    if not _is_chain(math):
        return _breakable(math, list(math))
    rows = list(math[0])
    math.attrib = {"displaystyle": "true"}  # as blocks, the lines would be centred
    left = _breakable(math, list(rows[0][0])) if len(rows[0][0]) else []
    lines = [_group("run", _breakable(math, list(row[1]))) for row in rows]
    return [*left, _group("lines", lines)]


def _is_chain(math: Element) -> bool:
    """Whether this is an ``aligned`` with nothing on the left after its first line."""
    if [item.tag for item in math] != ["mtable"]:
        return False
    rows = list(math[0])
    return (
        all(len(row) == 2 for row in rows)
        and "right" in rows[0][0].get("style", "")
        and not any(len(row[0]) for row in rows[1:])
    )


def _breakable(math: Element, items: list[Element]) -> list[str]:
    """Cut at the best kind of place, and then each piece at the next best."""
    for places in (
        [i + 1 for i, item in enumerate(items) if item.get("width") in QUADS],
        [i for i, depth in _operators(items, RELATIONS) if depth == 0],
        [i for i, depth in _operators(items, SIGNS) if depth == 0],
    ):
        cuts = [0]
        for i in places:
            if _length(items[cuts[-1] : i]) > SHORT // 2 and i < len(items):
                cuts.append(i)
                if items[i].text in SIGNS and items[i - 1].tag != "mspace":
                    items[i].set("form", "infix")  # though it now starts its row
        if len(cuts) > 1:
            pieces = (items[a:b] for a, b in pairwise([*cuts, len(items)]))
            return [_group("run", _breakable(math, piece)) for piece in pieces]
    return [f"<span>{piece}</span>" for piece in _cut(math, items, [])]


def _group(css_class: str, pieces: list[str]) -> str:
    markup = "".join(pieces)
    return f'<span class="{css_class}">{markup}</span>' if pieces[1:] else markup


@cache
def inline(tex: str) -> list[str]:
    """A formula in the text, cut after the operators at which a line may end."""
    math = _parse(tex, displayed=False)
    items, cuts = list(_unnested(math)), [0]
    for index, depth in _operators(items, OPERATORS):
        behind, ahead = _length(items[cuts[-1] : index]), _length(items[index + 1 :])
        is_natural = depth == 0 and items[index].text in RELATIONS
        if ahead > 1 and behind + (ahead if is_natural else 0) > SHORT:
            cuts.append(index + 1)
    return _cut(math, items, cuts[1:])


def _operators(items: list[Element], symbols: set[str]) -> Iterator[tuple[int, int]]:
    """The index of each such symbol that has space around it, and its bracket depth."""
    depth = 0
    for index, item in enumerate(items):
        depth += sum(
            {"Ps": 1, "Pe": -1}.get(unicodedata.category(symbol), 0)
            for symbol in "".join(item.itertext())
        )
        if item.tag == "mo" and item.text in symbols and item.get("rspace") != "0":
            yield index, depth


def _cut(math: Element, items: list[Element], cuts: list[int]) -> list[str]:
    """One ``<math>`` for each piece, since Chromium breaks no line inside one."""
    pieces = []
    for start, stop in pairwise([0, *cuts, len(items)]):
        if stop < len(items) and items[stop - 1].text in OPERATORS:
            items[stop - 1].set("form", "infix")  # though it now ends its row
        math[:] = items[start:stop]
        pieces.append(tostring(math, encoding="unicode"))
    return pieces


def _parse(tex: str, *, displayed: bool) -> Element:
    try:
        markup = _converter.convert_with_local_state(tex, displaystyle=displayed)
    except LatexError as error:
        offset, _, message = str(error).partition(": ")
        raise BadTeX(message, int(offset)) from None
    # XML knows only its own few entities, and the font has one style of script.
    markup = re.sub(r"&[A-Z]\w+;", lambda entity: html.unescape(entity[0]), markup)
    math = fromstring(re.sub("[\ufe00\ufe01]", "", markup))
    _check_glyphs(math)
    _size_delimiters(math, displayed=displayed)
    _rule_lines(math)
    _note_leans(math)
    _space_aligned_signs(math)
    for root in math.iter("msqrt"):  # Chromium hangs the sign too low on a short letter
        SubElement(root, "mspace", {"class": "strut", "height": "0.64em"})
    return math


@cache
def _glyphs() -> frozenset[str]:
    return frozenset(map(chr, TTFont(FONT).getBestCmap()))


def _check_glyphs(math: Element) -> None:
    for symbol in "".join(math.itertext()):
        is_invisible = unicodedata.category(symbol) in {"Cf", "Zs"}
        if symbol not in _glyphs() and not is_invisible:
            raise BadTeX(
                f"the maths font lacks {symbol} (U+{ord(symbol):04X}); "
                "add it in make_maths_font.py"
            )


def _size_delimiters(math: Element, *, displayed: bool) -> None:
    """Chromium pads whatever stretches to its widest form, so name sizes if we can."""
    for row in math.iter("mrow"):
        is_binomial = [child.tag for child in row] == ["mo", "mfrac", "mo"]
        if is_binomial and row[1].get("linethickness") and not displayed:
            for bracket in row[0], row[2]:
                bracket.attrib.setdefault("minsize", "1.2em")
    for operator in math.iter("mo"):
        if size := BIG_SIZES.get(operator.get("minsize", "")):
            del operator.attrib["minsize"]
            operator.attrib.pop("maxsize", None)
            operator.attrib.update({"class": size, "stretchy": "false"})
        elif operator.text in {"(", ")", "{", "}"} and not operator.get("stretchy"):
            operator.set("class", "padded")


def _rule_lines(math: Element) -> None:
    r"""Chromium draws nothing for \overline, so maths.css draws a border for it."""
    for element in [*math.iter("mover"), *math.iter("munder")]:
        if element[1].text == "\N{COMBINING LOW LINE}":
            element.set("class", "ruled")


def _space_aligned_signs(math: Element) -> None:
    """In ``aligned``, a sign just after ``&`` continues the left side's sum."""
    for row in math.iter("mtr"):
        for left, right in pairwise(row):
            follows = "padding-right: 0" in left.get("style", "") and len(right)
            if follows and right[0].text in SIGNS:
                right[0].set("form", "infix")


@cache
def _leans() -> dict[str, float]:
    """How far each letter that leans reaches past its box, in ems."""
    font = TTFont(FONT)
    table = font["MATH"].table.MathGlyphInfo.MathItalicsCorrectionInfo
    gaps = dict(zip(table.Coverage.glyphs, table.ItalicsCorrection, strict=True))
    leans = {}
    for code, glyph in sorted(font.getBestCmap().items()):
        letter = chr(code)
        if unicodedata.name(letter).startswith("MATHEMATICAL ITALIC"):
            letter = unicodedata.normalize("NFKC", letter)  # as the markup spells it
        leans[letter] = gaps[glyph].Value / 1000 if glyph in gaps else 0
    return leans


def _note_leans(math: Element) -> None:
    """With a subscript there too, only Firefox moves a superscript off its letter."""
    for base, _, superscript in math.iter("msubsup"):
        if base.tag == "mi" and (lean := _leans().get(base.text or "")):
            superscript.set("style", f"--lean:{lean}em;{superscript.get('style', '')}")


def _unnested(row: Element) -> Iterator[Element]:
    """The items of a row, with calls such as Pr(...) opened up."""
    for item in row:
        is_call = any(child.text == APPLY_FUNCTION for child in item)
        is_argument = len(item) > 0 and item[0].attrib == {"stretchy": "false"}
        if item.tag == "mrow" and not item.attrib and (is_call or is_argument):
            yield from _unnested(item)
        else:
            yield item


def _length(items: list[Element]) -> int:
    return sum(len(text) for item in items for text in item.itertext())
