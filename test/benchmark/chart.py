"""Draws panels of horizontal bars as SVG."""

from dataclasses import dataclass
from html import escape

LABEL_WIDTH, PANEL_WIDTH, BAR_SPACE, ROW_HEIGHT, TOP = 130, 250, 180, 24, 62


@dataclass
class Panel:
    """Each value is a ratio to spirv-opt, which is drawn as a line at 1."""

    title: str
    subtitle: str
    values: list[float]
    pattern: str


def text(x: float, y: float, words: str, attributes: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" {attributes}>{escape(words)}</text>'


def draw_panel(panel: Panel, left: int) -> list[str]:
    scale = BAR_SPACE / max(1, *panel.values)
    parts = [text(left, 24, panel.title, 'font-weight="bold"'), text(left, 42, panel.subtitle, 'fill="#666"')]
    for row, value in enumerate(panel.values):
        y, color = TOP + row * ROW_HEIGHT, "#1b4f8a" if row == len(panel.values) - 1 else "#6fa3d8"
        parts.append(f'<rect x="{left}" y="{y}" width="{value * scale:.1f}" height="16" fill="{color}"/>')
        parts.append(text(left + max(value, 1) * scale + 6, y + 13, panel.pattern.format(value)))
    bottom = TOP + len(panel.values) * ROW_HEIGHT
    parts.append(f'<path d="M{left + scale:.1f} {TOP - 6}V{bottom}" stroke="#c2410c" stroke-width="1.5"/>')
    return [*parts, text(left + scale, bottom + 15, "spirv-opt", 'fill="#c2410c" text-anchor="middle"')]


def draw(labels: list[str], panels: list[Panel]) -> str:
    """The last row is the summary."""
    width, height = LABEL_WIDTH + PANEL_WIDTH * len(panels), TOP + ROW_HEIGHT * len(labels) + 28
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}"'
        ' font-family="sans-serif" font-size="13" fill="#222">',
        f'<rect width="{width}" height="{height}" fill="#fff"/>',
    ]
    for row, label in enumerate(labels):
        parts.append(text(LABEL_WIDTH - 10, TOP + row * ROW_HEIGHT + 13, label, 'text-anchor="end"'))
    for column, panel in enumerate(panels):
        parts += draw_panel(panel, LABEL_WIDTH + column * PANEL_WIDTH)
    return "\n".join([*parts, "</svg>\n"])
