"""List under each check the false statements that it rejects."""

from functools import cached_property

from docutils import nodes
from markdown_it import MarkdownIt
from myst_parser.mdit_to_docutils.sphinx_ import SphinxRenderer
from myst_parser.parsers.mdit import create_md_parser
from sphinx.application import Sphinx
from sphinx.transforms import SphinxTransform
from sphinx.util.docutils import new_document

from whp_book.structure import parts

HEADING = "False, and rejected by this check"
# What a check may test, strongest first.
STRENGTHS = {
    "statement": "tests the statement",
    "rate": "tests only the rate",
    "step": "tests a step of the proof",
}


def listed(tree: nodes.Element) -> list[nodes.container]:
    return [n for n in tree.findall(nodes.container) if "twins" in n["classes"]]


def declared(tree: nodes.Element) -> list[nodes.list_item]:
    """Each twin, with the attributes ``of``, ``tests`` and ``change``."""
    return [twin for under in listed(tree) for twin in under.findall(nodes.list_item)]


class ListTwins(SphinxTransform):
    default_priority = 100  # as if the claims had been written in the text

    def apply(self, **_: object) -> None:
        for cell in list(filter(parts.is_cell, self.document.findall(nodes.container))):
            if entries := cell["cell_metadata"].get("twins"):
                items = [self.item(cell, **entry) for entry in entries]
                listing = nodes.bullet_list("", *items)
                cell += nodes.container("", listing, classes=["twins"])

    def item(
        self, cell: nodes.Element, claim: str, of: str, tests: str, change: list[str]
    ) -> nodes.list_item:
        note = STRENGTHS[tests]
        if len(parts.tags(cell)) > 2:  # the check serves several results
            note += f" of {{prf:ref}}`{of}`"
        twin = nodes.paragraph("", "", nodes.inline("", "", *self.parse(claim)))
        twin += nodes.Text(" ")
        twin += nodes.inline("", "", *self.parse(f"({note})"), classes=["strength"])
        for node in twin.findall(nodes.Element):
            node.source, node.line = cell.source, cell.line
        for part in twin.findall():  # or the parser's own document would be saved too
            part.document = self.document
        return nodes.list_item("", twin, of=of, tests=tests, change=change)

    @cached_property
    def parser(self) -> MarkdownIt:
        return create_md_parser(self.env.myst_config, SphinxRenderer)  # type: ignore[attr-defined]

    def parse(self, markdown: str) -> list[nodes.Node]:
        self.parser.options["document"] = new_document(
            self.document["source"], self.document.settings
        )
        return next(self.parser.render(markdown).findall(nodes.paragraph)).children


def setup(app: Sphinx) -> None:
    app.add_transform(ListTwins)
