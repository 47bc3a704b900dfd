"""Typeset the site's maths while it is built, and report TeX that cannot be set."""

import html
import re
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util import logging
from sphinx.util.math import get_node_equation_number
from sphinx.writers.html5 import HTML5Translator

from whp_book.site import mathml
from whp_book.site.markup import SiteTransform

logger = logging.getLogger(__name__)


def formulas(tree: nodes.Element) -> list[nodes.Element]:
    return [*tree.findall(nodes.math), *tree.findall(nodes.math_block)]


def line_of_fault(path: Path, tex: str, offset: int) -> int | None:
    """Search the file, since the parser's line numbers are wrong inside proofs."""
    source = path.read_text(encoding="utf-8")
    pattern = r"[\s>]+".join(map(re.escape, tex.split()))
    found = re.search(rf"\$\s*({pattern})\s*\$", source)
    if found is None:
        return None
    return 1 + source.count("\n", 0, found.start(1)) + tex[:offset].lstrip().count("\n")


def report_bad_tex(app: Sphinx, doctree: nodes.document) -> None:
    path = Path(app.env.doc2path(app.env.docname))
    for node in formulas(doctree):
        tex = node.astext()
        try:
            mathml.display(tex)
        except mathml.BadTeX as error:
            line = line_of_fault(path, tex, error.offset) or node.line
            logger.error("bad TeX: %s", error, location=f"{path}:{line}")
            app.statuscode = 1
            node.replace_self(nodes.literal(tex, tex))  # go on, to find the others


class KeepPunctuation(SiteTransform):
    """Move what touches a formula into it, so that no line starts with a comma."""

    default_priority = 900

    def run(self, **_: object) -> None:
        for node in list(self.document.findall(nodes.math)):
            siblings, index = node.parent, node.parent.index(node)
            for side, at, pattern in (
                ("before", index - 1, r"\S*\Z"),
                ("after", index + 1, r"\A[^\s\w]*(\w\w?\b[^\s\w]*)?"),
            ):
                if 0 <= at < len(siblings) and isinstance(siblings[at], nodes.Text):
                    text = siblings[at].astext()
                    node[side] = next(re.finditer(pattern, text))[0]
                    siblings[at] = nodes.Text(re.sub(pattern, "", text))


def source(formula: nodes.Element) -> str:
    return html.escape(formula.astext().strip())


def visit_inline(self: HTML5Translator, node: nodes.math) -> None:
    pieces = mathml.inline(node.astext()).copy()
    pieces[0] = self.encode(node.get("before", "")) + pieces[0]
    pieces[-1] += self.encode(node.get("after", ""))
    markup = "<wbr>".join(f'<span class="math">{piece}</span>' for piece in pieces)
    self.body.append(f'<span data-tex="{source(node)}">{markup}</span>')
    raise nodes.SkipNode


def visit_display(self: HTML5Translator, node: nodes.math_block) -> None:
    self.body.append(self.starttag(node, "div", CLASS="equation"))
    markup = "".join(mathml.display(node.astext()))
    self.body.append(f'<div class="formula" data-tex="{source(node)}">{markup}</div>')
    if node.get("number"):
        number = get_node_equation_number(self, node)
        self.body.append(f'<a class="eqno" href="#{node["ids"][0]}">({number})</a>')
    self.body.append("</div>\n")
    raise nodes.SkipNode


def setup(app: Sphinx) -> None:
    app.add_html_math_renderer("mathml", (visit_inline, None), (visit_display, None))
    app.add_post_transform(KeepPunctuation)
    app.connect("doctree-read", report_bad_tex, priority=100)  # before titles are read
