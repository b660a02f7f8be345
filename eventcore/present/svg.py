"""Helps games draw boards for a browser. Whatever is given as text stays text."""

from xml.etree.ElementTree import Element

from eventcore.present.markup import markup


def element(tag: str, *children: Element | str, **attributes: object) -> Element:
    """An SVG element. Write `stroke_width` for `stroke-width`."""
    node = Element(
        tag,
        {
            name.replace("_", "-"): f"{value:.4g}" if isinstance(value, float) else str(value)
            for name, value in attributes.items()
        },
    )
    node.text = ""
    for child in children:
        if isinstance(child, str):
            node.text += child
        else:
            node.append(child)
    return node


def document(
    width: int, height: int, description: str, *children: Element, seat: int | None = None
) -> str:
    """A picture that scales to its container. `description` is what a screen reader says.

    A panel that holds only one `seat`'s things is left out of a rival's small screen.
    """
    root = element(
        "svg",
        *children,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {width} {height}",
        role="img",
        aria_label=description,
        font_family="system-ui, sans-serif",
    )
    if seat:
        root.set("data-seat", str(seat))
    return markup(root)


def group(x: float, y: float, *children: Element, **attributes: object) -> Element:
    """Elements drawn around a point of their own."""
    return element("g", *children, transform=f"translate({x:.4g} {y:.4g})", **attributes)


def target(node: Element, *moves: object, preview: bool = False, confirm: bool = False) -> Element:
    """Makes a part of the picture stand for moves, each named by its text or its first words.

    A browser highlights it while one of them is legal, and a tap plays it. Among several the player
    chooses, and with `preview` first sees the picture as each would leave it. With `confirm`, a
    tap only shows what the moves do and cost, and another plays one.
    """
    node.set("data-moves", "|".join(map(str, moves)))
    if preview:
        node.set("data-preview", "")
    if confirm:
        node.set("data-confirm", "")
    return node


def box(
    x: float, y: float, width: float, height: float, fill: str, **attributes: object
) -> Element:
    return element("rect", x=x, y=y, width=width, height=height, fill=fill, **attributes)


def disc(x: float, y: float, radius: float, fill: str, **attributes: object) -> Element:
    return element("circle", cx=x, cy=y, r=radius, fill=fill, **attributes)


def label(x: float, y: float, text: object, size: int = 14, **attributes: object) -> Element:
    return element("text", str(text), x=x, y=y, font_size=size, **attributes)


def token(x: float, y: float, text: object, fill: str, radius: int = 11) -> Element:
    """A player's figure. Its letter tells it apart without its colour."""
    letter = label(0, radius * 0.42, text, radius + 3, fill="#fff", text_anchor="middle")
    return group(
        x, y, disc(0, 0, radius, fill, stroke="#fff", stroke_width=2), letter, font_weight=700
    )


SEAT_COLOURS = ("#b0308a", "#0b7285", "#c2410c", "#5f3dc4")


def colour_of(seat: int) -> str:
    """At a table with more seats than colours, they come round again."""
    return SEAT_COLOURS[(seat - 1) % len(SEAT_COLOURS)]
