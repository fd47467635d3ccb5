"""Acting on a page as a person does: at a position, and only on what can be seen there."""

PHONE = {"viewport": {"width": 390, "height": 700}, "has_touch": True, "is_mobile": True}

_IS_IN_SIGHT = """(element) => {
  const { left, top, width, height } = element.getBoundingClientRect();
  return [top + 2, top + height - 2].every(
    (y) => element.contains(document.elementFromPoint(left + Math.min(width / 2, 20), y)),
  );
}"""


def is_in_sight(locator):
    """On the screen from top to bottom, and under nothing."""
    return locator.evaluate(_IS_IN_SIGHT)


def spot(locator, across=0.5, down=0.5):
    box = locator.bounding_box()
    return box["x"] + across * box["width"], box["y"] + down * box["height"]


def drag(page, first, *others):
    page.mouse.move(*first)
    page.mouse.down()
    for place in others:
        page.mouse.move(*place)
    page.mouse.up()


def touch(page, *moments):
    """Each moment lists where the fingers are. After the last they lift."""
    screen, fingers = page.context.new_cdp_session(page), 0
    for places in moments:
        kind, fingers = "touchStart" if len(places) > fingers else "touchMove", len(places)
        points = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(places)]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
