"""What a reader of a picture would see."""

from itertools import combinations
from unittest.mock import patch

from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.text import Text


def drawn_texts(picture):
    """Each piece of text that is really drawn, with its box in pixels."""
    figure, drawn, draw = picture.figure, [], Text.draw

    def record(text, renderer):
        draw(text, renderer)
        if text.get_visible() and text.get_text() and isinstance(renderer, RendererAgg):
            drawn.append((text, Text.get_window_extent(text, renderer)))

    with patch.object(Text, "draw", record):
        figure.draw_without_rendering()
    return drawn


def words(picture):
    return [text.get_text() for text, _ in drawn_texts(picture)]


def faults(picture):
    """Text that leaves the page or lies on other text. Slanted labels' boxes overlap though their letters do not."""
    drawn, page = drawn_texts(picture), picture.figure.bbox.padded(1)
    outside = [text.get_text() for text, box in drawn if page.count_contains(box.corners()) < 4]
    upright = [(text.get_text(), box.padded(-0.5)) for text, box in drawn if not text.get_rotation() % 90]
    return outside + [(a, b) for (a, first), (b, second) in combinations(upright, 2) if first.overlaps(second)]
