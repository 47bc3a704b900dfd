"""Draw each figure again for a phone: narrower, with type of the same size.

The chapters' kernels load this file by itself. The second picture is kept in a folder
under the hash of the first, so it is in no notebook and is drawn only once.
"""

import hashlib
import os
from collections.abc import Callable, Iterator
from io import BytesIO
from itertools import combinations
from math import ceil
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.axis import Tick
from matplotlib.backend_bases import FigureCanvasBase
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.legend import Legend
from matplotlib.text import Text
from matplotlib.transforms import Bbox
from numpy.typing import NDArray
from PIL import Image, ImageOps

WIDTHS = 4.2, 4.8, 5.5  # inches; the first that is no more crowded is taken
FOLDER = "WHP_NARROW_FIGURES"  # the environment variable that names it
RECIPE = Path(__file__).read_bytes()


def folder_beside(site: Path) -> Path:
    return site.parent / "narrow"


def path_for(png: bytes, folder: Path) -> Path:
    """An empty file there says that the figure can be no narrower."""
    return folder / f"{hashlib.sha256(RECIPE + png).hexdigest()[:32]}.png"


def labels(figure: Figure) -> Iterator[Text]:
    yield from figure.texts
    for ax in figure.axes:
        yield from [ax.title, *ax.texts]
        for axis in (ax.xaxis, ax.yaxis) if ax.axison else ():
            yield axis.label
            low, high = sorted(axis.get_view_interval())
            ticks: list[Tick] = [*axis.get_major_ticks(), *axis.get_minor_ticks()]
            yield from (t.label1 for t in ticks if low <= t.get_loc() <= high)


def crowding(figure: Figure) -> NDArray[np.float64]:
    """In pixels: the overlap of labels, their overhang, and the ink under legends.

    This leaves the whole picture on the figure's canvas.
    """
    canvas: Any = figure.canvas
    legends: list[Any] = figure.findobj(Legend)
    for legend in legends:
        legend.draw = lambda _: None  # unseen, it keeps its place in the layout
    canvas.draw()
    pixels = np.array(canvas.buffer_rgba())[::-1, :, :3]
    covered = 0
    for legend in legends:
        del legend.draw
        legend.draw(canvas.get_renderer())
        inside = legend.get_window_extent().padded(-8)
        left, bottom, right, top = inside.extents.clip(0).astype(int)
        covered += (pixels[bottom:top, left:right].min(axis=2) < 170).sum()

    boxes = [legend.get_window_extent() for legend in legends]
    # The extent of an annotation would include its arrow.
    boxes += [
        Text.get_window_extent(text)
        for text in labels(figure)
        if text.get_visible() and text.get_text()
    ]
    shared = (Bbox.intersection(a, b) for a, b in combinations(boxes, 2))
    overlap = sum(min(box.size) for box in shared if box is not None)
    overhang = np.sum(Bbox.union([*boxes, figure.bbox]).size) - np.sum(figure.bbox.size)
    return np.array([overlap, overhang, covered])


def fold_legends(figure: Figure) -> None:
    """Give a legend that runs along the figure as many rows as it needs to fit."""
    legends: list[Any] = list(figure.legends)
    for legend in legends:
        handles, names = legend.legend_handles, [t.get_text() for t in legend.texts]
        title = legend.get_title().get_text()
        side = (
            "upper" if legend.get_window_extent().y0 > figure.bbox.y1 / 2 else "lower"
        )
        for rows in range(2, len(names) + 1):
            if legend.get_window_extent().width <= figure.bbox.width:
                break
            legend.remove()
            place: Any = f"outside {side} center"
            columns = ceil(len(names) / rows)
            legend = figure.legend(
                handles, names, title=title, loc=place, ncols=columns
            )


def redraw(figure: Figure) -> bytes:
    """This rearranges the figure, so it is for one that is saved and about to close."""
    size, engine, png = figure.get_size_inches(), figure.get_layout_engine(), BytesIO()
    canvas: Any = figure.canvas
    if not isinstance(canvas, FigureCanvasAgg):  # else keep the text that it measured
        canvas = FigureCanvasAgg(figure)
    figure.dpi *= 2
    figure.set_layout_engine("none")  # saving has laid it out
    allowed = crowding(figure) * [1, 1, 1.5] + [1, 2, 100]
    if engine and any(ax.get_subplotspec() for ax in figure.axes):
        figure.set_layout_engine(engine)
    for width in WIDTHS:
        figure.set_size_inches(width, size[1], forward=False)
        fold_legends(figure)
        if all(crowding(figure) <= allowed):
            picture = Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB")
            _, top, _, bottom = ImageOps.invert(picture).getbbox() or (0, 0, 0, 1)
            if bottom - top < 0.9 * picture.height:  # square panels have shrunk
                picture = picture.crop((0, top, picture.width, bottom))
                picture = ImageOps.expand(picture, (0, 12), fill="white")
            picture.save(png, "png")
            break
    figure.set_size_inches(size[0], size[1], forward=False)
    figure.dpi /= 2
    return png.getvalue()


def keep(figure: Figure, png: bytes, folder: Path) -> None:
    if not (path := path_for(png, folder)).exists():
        folder.mkdir(parents=True, exist_ok=True)
        path.write_bytes(redraw(figure))


def load_ipython_extension(_: object) -> None:
    folder = Path(os.environ[FOLDER])
    print_figure: Callable[..., None] = FigureCanvasBase.print_figure

    def print_both(canvas: FigureCanvasBase, file: object, **options: object) -> None:
        print_figure(canvas, file, **options)
        if isinstance(file, BytesIO) and options.get("format") == "png":
            keep(canvas.figure, file.getvalue(), folder)

    FigureCanvasBase.print_figure = print_both  # type: ignore[method-assign, assignment]
