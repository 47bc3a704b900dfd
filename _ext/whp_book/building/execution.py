"""Run the chapters side by side, into a cache that never outlives the library.

MyST-NB's own cache notices only a change in a chapter's cells. So we empty it when the
library or the environment has changed, and fill it before MyST-NB looks.
"""

import os
import shutil
import sys
import time
from concurrent.futures import ThreadPoolExecutor, as_completed
from importlib import metadata, resources
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from jupyter_cache import get_cache
from jupyter_cache.base import CacheBundleIn
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from myst_nb.core.read import is_myst_markdown_notebook, read_myst_markdown_notebook
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat import NotebookNode
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.errors import SphinxError
from sphinx.util import logging

from whp_book.building.files import digest
from whp_book.site.in_kernel import narrow

logger = logging.getLogger(__name__)

COMPUTE_OR_DRAW = (
    *("numpy", "scipy", "ipython", "ipykernel"),
    *("matplotlib", "matplotlib-inline", "contourpy", "kiwisolver", "pillow"),
)


class ExecutionError(SphinxError):
    category = "The chapters could not be run"


def fingerprint(app: Sphinx) -> str:
    """What the outputs depend on, apart from the cells."""
    library = digest([app.srcdir / "lib" / "whp"])
    if library != digest([Path(str(resources.files("whp")))]):
        raise ExecutionError(
            "The installed whp differs from lib/whp. "
            'Run: python -m pip install --editable ".[book]"'
        )
    packages = [f"{name} {metadata.version(name)}" for name in COMPUTE_OR_DRAW]
    runner = digest([Path(__file__), Path(narrow.__file__)])
    return "\n".join([library, runner, sys.version, *packages])


def executed_path(app: Sphinx, docname: str) -> Path:
    """Where a chapter is kept with the outputs that the book shows."""
    return app.outdir.parent / "executed" / f"{docname}.ipynb"


def read_chapters(app: Sphinx, docnames: list[str]) -> dict[str, NotebookNode]:
    """The pages that are notebooks."""
    chapters = {}
    for docname in docnames:
        text = Path(app.env.doc2path(docname)).read_text(encoding="utf-8")
        if app.env.doc2path(docname).endswith(".ipynb"):
            chapters[docname] = nbformat.reads(text, as_version=4)
        elif is_myst_markdown_notebook(text):
            chapters[docname] = read_myst_markdown_notebook(text)
    return chapters


def is_run(notebook: NotebookNode) -> bool:
    return notebook.metadata.get("mystnb", {}).get("execution_mode") != "off"


def kernel_environment(empty_folder: str) -> dict[str, str]:
    """Keep the user's settings and number of cores out of the outputs."""
    threads = ["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"]
    return dict.fromkeys(threads, "1") | {
        "IPYTHONDIR": empty_folder,
        "MATPLOTLIBRC": os.devnull,
        "MPLBACKEND": "module://matplotlib_inline.backend_inline",
    }


def execute(notebook: NotebookNode, timeout: int, figures: Path) -> float:
    """Fill in the outputs, in an empty folder. Return the seconds that it took."""
    start = time.perf_counter()
    manager = AsyncKernelManager(
        # With nowhere to look for installed kernels, Jupyter starts this Python.
        kernel_spec_manager=KernelSpecManager(kernel_dirs=[]),
        transport_encryption="auto",
    )
    client = NotebookClient(notebook, manager, timeout=timeout, record_timing=False)
    client.shutdown_kernel = "immediate"  # it holds nothing that needs tidying
    client.extra_arguments = ["--ext=narrow"]
    paths = [str(Path(narrow.__file__).parent), os.environ.get("PYTHONPATH")]
    with TemporaryDirectory() as folder, TemporaryDirectory() as sockets:
        settings = os.environ | kernel_environment(folder)
        settings["PYTHONPATH"] = os.pathsep.join(filter(None, paths))
        settings[narrow.FOLDER] = str(figures)
        if os.name == "posix":  # another process may take a port that seemed free
            manager.transport, manager.ip = "ipc", f"{sockets}/kernel"
        client.execute(cwd=folder, env=settings, cleanup_kc=True)
    return time.perf_counter() - start


def run_chapters(app: Sphinx, env: BuildEnvironment, docnames: list[str]) -> None:
    folder = Path(env.mystnb_config.execution_cache_path)  # type: ignore[attr-defined]
    stamp, current = folder / "fingerprint.txt", fingerprint(app)
    if not stamp.exists() or stamp.read_text() != current:
        if folder.exists():
            shutil.rmtree(folder)
        folder.mkdir(parents=True)
        stamp.write_text(current)

    cache, chapters, failures = get_cache(folder), read_chapters(app, docnames), []
    with ThreadPoolExecutor(min(os.cpu_count() or 1, 4)) as pool:
        runs = {}
        for docname, notebook in chapters.items():
            if not is_run(notebook):
                continue
            try:
                cache.match_cache_notebook(notebook)
            except KeyError:
                timeout = app.config.nb_execution_timeout
                figures = narrow.folder_beside(app.outdir)
                runs[pool.submit(execute, notebook, timeout, figures)] = docname
        for run in as_completed(runs):
            docname = runs[run]
            try:
                logger.info("Executed %s in %.1f seconds", docname, run.result())
            except (CellExecutionError, CellTimeoutError, DeadKernelError) as error:
                failures.append(f"ERROR in {env.doc2path(docname)}: {error}")
            else:
                bundle = CacheBundleIn(chapters[docname], docname)
                cache.cache_notebook_bundle(
                    bundle, check_validity=False, overwrite=True
                )
    if failures:
        raise ExecutionError("\n".join(failures))

    for docname in docnames:
        executed_path(app, docname).unlink(missing_ok=True)
    for docname, notebook in chapters.items():
        path = executed_path(app, docname)
        path.parent.mkdir(parents=True, exist_ok=True)
        if is_run(notebook):
            _, notebook = cache.merge_match_into_notebook(notebook, cell_meta=[])
        nbformat.write(notebook, path)


def setup(app: Sphinx) -> None:
    app.connect("env-before-read-docs", run_chapters)
