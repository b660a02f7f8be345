"""A card game on a small phone."""

from tests.cli.web.table_page.whole_game import PHONE


def test_hearts_fills_a_phone_with_its_viewer_at_the_bottom(examples, serve, sit):
    people = [word for name in ("W" * 30, "Leo", "M" * 30, "Zoe") for word in ("-p", name)]
    leo = sit(serve("hearts", *people, "--seed", 1).seat(2), PHONE, ready=".target")
    felt = leo.locator("#panels rect").first.bounding_box()
    signs = {
        each.text_content(): each.bounding_box()
        for each in leo.locator("#panels > * > svg > text[font-weight]").all()
    }
    assert max(signs, key=lambda name: signs[name]["y"]) == "Leo"
    for box in signs.values():
        assert felt["x"] <= box["x"] <= felt["x"] + felt["width"] - box["width"]
    assert leo.locator("#dock").bounding_box()["height"] < PHONE["height"] / 3
