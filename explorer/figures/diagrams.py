"""Small SVG drawings: a network's links, and where Y lies among the singular sets."""

from collections.abc import Collection

from explorer.figures.glossary import term_attributes
from explorer.figures.notation import feature_list, indexed
from explorer.figures.palette import ADJUSTED, GREY, INK, TRUTH, translucent
from explorer.naive_bayes.theory.theorems import Singularity


def network(
    name: str, n: int, links: Collection[int], editable: str = "", colour: str = "currentColor"
) -> str:
    """The hidden class above its n features. With `editable`, each feature presses "editable:i"."""
    step, height = 30, 66
    width = max(n, 3) * step
    middle = width / 2
    parts = []
    for i in range(n):
        x, linked = middle + step * (i - (n - 1) / 2), i in links
        edge = f'<line x1="{middle}" y1="13" x2="{x}" y2="41" '
        if linked:
            edge += f'stroke="{colour}" stroke-width="2"/>'
        else:
            edge += f'stroke="{GREY if editable else "none"}" stroke-dasharray="2 3"/>'
        button = (
            f' data-press="{editable}:{i}" role="button" tabindex="0" '
            f'aria-pressed="{str(linked).lower()}" aria-label="{name}: link to X{i + 1}"'
        )
        parts.append(
            f'<g{button if editable else ""}>{edge}<circle cx="{x}" cy="52" r="12" '
            f'fill="{translucent(GREY, 0.25 if linked else 0.01)}" stroke="{GREY}"/>'
            f'<text x="{x}" y="52" font-size="12">{indexed("X", i)}</text></g>'
        )
    hidden = (
        f'<circle cx="{middle}" cy="13" r="11" fill="var(--st-background-color)" stroke="{colour}" '
        f'stroke-dasharray="3 2"/><text x="{middle}" y="13" font-size="12" '
        f"{term_attributes('class')}>C</text>"
    )
    return (
        f'<svg viewBox="0 0 {width} {height}" style="width:{width / 14:.1f}rem" role="group" '
        f'aria-label="{name}. Linked features: {feature_list(sorted(links))}">'
        f"{''.join(parts)}{hidden}</svg>"
    )


def nested_sets(singularity: Singularity | None) -> str:
    """S′ ⊂ S ⊂ ϒ₀ with Y in its ring, or on the border where it has an empty cell."""
    rings = [
        ("ϒ₀", "regular", 98, 54, 165),
        ("S", "type 1", 66, 42, 104),
        ("S′", "type 2", 33, 29, 37),
    ]
    parts = []
    for symbol, kind, width, height, centre in rings:
        fill = translucent(ADJUSTED, 0.24 if kind == singularity else 0.05)
        ring = f'<ellipse cx="{width + 4}" cy="56" rx="{width}" ry="{height}"'
        parts.append(
            f'{ring} fill="var(--st-background-color)"/>{ring} fill="{fill}" stroke="{GREY}"/>'
            f'<text x="{centre}" y="40" font-size="14" font-weight="700" '
            f"{term_attributes(symbol)}>{symbol}</text>"
            f'<text x="{centre}" y="72" font-size="12" {term_attributes(kind)}>{kind}</text>'
        )
    x, y = next(((ring[-1], 56) for ring in rings if ring[1] == singularity), (152, 10))
    parts.append(
        f'<path d="M{x - 7} {y - 6}l6 6-6 6-6-6z" fill="{TRUTH}" stroke="{INK}"/>'
        f'<text x="{x + 7}" y="{y}" font-size="13" font-style="italic" '
        f"{term_attributes('Y')}>Y</text>"
    )
    where = f"a {singularity} point" if singularity else "on the border of the model"
    return (
        '<svg viewBox="0 0 204 112" style="width:13rem" role="group" '
        f'aria-label="Three nested sets. Y is {where}.">{"".join(parts)}</svg>'
    )
