"""Helps games draw boards for a browser. Whatever is given as text stays text."""

from xml.etree.ElementTree import Element, tostring


def element(tag: str, *children: Element | str, **attributes: object) -> Element:
    """An SVG element. Write `stroke_width` for `stroke-width`."""
    node = Element(
        tag,
        {
            name.replace("_", "-"): f"{value:.4g}" if isinstance(value, float) else str(value)
            for name, value in attributes.items()
        },
    )
    node.text = "".join(child for child in children if isinstance(child, str))
    node.extend(child for child in children if not isinstance(child, str))
    return node


def document(width: int, height: int, label: str, *children: Element) -> str:
    """A picture that scales to its container. `label` is what a screen reader says."""
    root = element(
        "svg",
        *children,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {width} {height}",
        role="img",
        aria_label=label,
        font_family="system-ui, sans-serif",
    )
    return tostring(root, encoding="unicode")
