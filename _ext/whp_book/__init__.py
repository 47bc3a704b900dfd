"""The book's own Sphinx extensions."""

import atexit
import gc

from pybtex.backends import plaintext
from pybtex.plugin import register_plugin
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util.typing import ExtensionMetadata

from whp_book.directives.show_source import ShowSource
from whp_book.structure import parts


def read_everything_once(app: Sphinx) -> None:
    """A new process reads every page, to repeat each warning and renew each output."""

    def everything(app: Sphinx, env: BuildEnvironment, *_: object) -> list[str]:
        app.disconnect(listener)
        return sorted(env.found_docs)

    listener = app.connect("env-get-outdated", everything)


def setup(app: Sphinx) -> ExtensionMetadata:
    app.add_directive("show-source", ShowSource)
    app.setup_extension("whp_book.building.draft")
    app.setup_extension("whp_book.editions.edition")
    app.setup_extension("whp_book.editions.left_out")
    app.setup_extension("whp_book.myst")
    app.setup_extension("whp_book.structure.twins")
    app.setup_extension("whp_book.structure.results")
    app.setup_extension("whp_book.structure.places")
    app.setup_extension("whp_book.reference")
    app.setup_extension("whp_book.lookup")
    app.setup_extension("whp_book.directives.chapter_map")
    app.setup_extension("whp_book.directives.library_figure")
    app.setup_extension("whp_book.site")
    app.setup_extension("whp_book.building.execution")
    app.setup_extension("whp_book.downloads")
    app.setup_extension("whp_book.live")
    app.setup_extension("whp_book.slides")
    app.setup_extension("whp_book.pdf")
    app.setup_extension("whp_book.homework.catalogue")
    app.connect("doctree-read", parts.number_cells)
    read_everything_once(app)
    # At the default of 700, looking for garbage among the nodes takes half the build.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)  # and a last look, on the way out, takes seconds
    # Or each citation would search all installed packages for it.
    register_plugin("pybtex.backends", "plaintext", plaintext.Backend, force=True)
    # Any warning fails the build, as if the command had -W --keep-going.
    app.keep_going, app.warningiserror = True, False
    return {"parallel_read_safe": True, "parallel_write_safe": True}
