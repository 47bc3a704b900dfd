"""Drawing a figure again for a phone."""

from io import BytesIO

import pytest
from matplotlib import rc_context
from matplotlib.figure import Figure
from PIL import Image, ImageOps

from whp_book.site.in_kernel import narrow


def redrawn(figure):
    figure.savefig(BytesIO())
    return narrow.redraw(figure)


@pytest.mark.parametrize(("letters", "inches"), [(5, 4.2), (20, 4.8), (27, None)])
def test_a_figure_narrows_only_until_its_labels_would_collide(letters, inches):
    figure = Figure(figsize=(6.4, 3), dpi=100, layout="constrained")
    for ax in figure.subplots(1, 2):
        ax.set_title("m" * letters, fontfamily="monospace", fontsize=14)
        ax.set_axis_off()
    png = redrawn(figure)
    assert (Image.open(BytesIO(png)).width / 200 if png else None) == inches


def test_a_long_legend_is_folded_and_not_clipped():
    figure = Figure(figsize=(6.4, 3), dpi=100, layout="constrained")
    ax = figure.subplots()
    for number in range(6):
        ax.plot([0, number], label=f"curve {number}")
    figure.legend(loc="outside lower center", ncols=6)
    picture = Image.open(BytesIO(redrawn(figure)))
    left, _, right, _ = ImageOps.invert(picture).getbbox()
    assert 0 < left < right < picture.width == 840
    assert len(figure.legends[0].texts) == 6


def test_the_picture_is_what_saving_would_give_legends_and_all():
    figure = Figure(figsize=(6.4, 3), dpi=100, layout="constrained")
    ax = figure.subplots()
    ax.plot([0, 1], label="curve")
    ax.legend()
    figure.legend(loc="outside lower center")
    picture = Image.open(BytesIO(redrawn(figure)))
    figure.set_size_inches(4.2, 3)
    figure.set_layout_engine("none")
    figure.savefig(saved := BytesIO(), dpi=200)
    assert picture.tobytes() == Image.open(saved).convert("RGB").tobytes()


@pytest.mark.filterwarnings("error")  # in a chapter, a warning fails the build
def test_a_figure_that_was_laid_out_by_hand_narrows_quietly():
    with rc_context({"figure.constrained_layout.use": True}):
        figure = Figure(figsize=(6.4, 3), dpi=100, layout="none")
        figure.add_axes((0.2, 0.2, 0.6, 0.6))
        assert redrawn(figure)
