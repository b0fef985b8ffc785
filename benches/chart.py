"""Draw the race's figures as an SVG bar chart. Standard library only."""
from html import escape

PANELS = {
    "tuned, 1 thread": "tuned.c, one thread",
    "tuned, all cores": "tuned.c, on all cores",
    "cat, to null": "cat, only reading",
    "cat, file to file": "cat, file to file",
}
LABELS, PANEL, BARS, ROW, TOP = 110, 205, 150, 24, 70


def svg(results: dict[str, dict[str, float]], cpu: str) -> str:
    width, bottom = LABELS + PANEL * len(PANELS), TOP + ROW * len(results)
    style = 'font-family="sans-serif" font-size="13" fill="#222"'
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{bottom + 30}" {style}>',
        '<rect width="100%" height="100%" fill="#fff"/>',
        '<text x="10" y="22" font-weight="bold">Speed of nearcount solve, relative to a rival (the line is a tie)</text>',
        f'<text x="10" y="{bottom + 20}" fill="#666">{escape(cpu)}</text>',
    ]
    parts += [f'<text x="10" y="{TOP + ROW * row + 14}">{name}</text>' for row, name in enumerate(results)]
    for panel, (column, title) in enumerate(PANELS.items()):
        left, ratios = LABELS + PANEL * panel, [figures[column] for figures in results.values()]
        scale = BARS / max(2.0, *ratios)
        parts.append(f'<text x="{left}" y="{TOP - 14}">against {title}</text>')
        for row, ratio in enumerate(ratios):
            y, colour = TOP + ROW * row, "#2a6fb0" if ratio >= 1 else "#b5b5b5"
            parts.append(f'<rect x="{left}" y="{y}" width="{ratio * scale:.0f}" height="18" fill="{colour}"/>')
            parts.append(f'<text x="{left + max(ratio, 1) * scale + 5:.0f}" y="{y + 14}">{ratio:.2f}</text>')
        parts.append(f'<path d="M{left + scale:.0f} {TOP - 5}V{bottom}" stroke="#222"/>')
    return "\n".join([*parts, "</svg>\n"])
