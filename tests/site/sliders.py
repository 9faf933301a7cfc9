"""Work a slider as a reader would, in the book or in JupyterLab."""

import json

from playwright.sync_api import expect

NOTE = "run the notebook"


def check_slider(slider):
    control, picture = slider.get_by_role("slider"), slider.locator("img")
    frames = json.loads(control.get_attribute("data-frames"))
    assert frames[0][1] != frames[-1][1]
    expect(slider.get_by_text(NOTE)).to_be_hidden()

    def shows(index):
        text, source = frames[index]
        expect(slider.locator("output")).to_have_text(text)
        expect(control).to_have_attribute("aria-valuetext", text)
        assert picture.get_attribute("src") == source
        size = "async e => { await e.decode(); return [e.width, e.height] }"
        return picture.evaluate(size)

    size = shows(int(control.input_value()))
    for key, index in [("End", -1), ("ArrowLeft", -2), ("Home", 0), ("ArrowRight", 1)]:
        control.press(key)
        assert shows(index) == size  # or the control would jump under the pointer

    box, mouse = control.bounding_box(), slider.page.mouse
    control.click(position={"x": 2, "y": box["height"] / 2})
    shows(0)
    box = control.bounding_box()
    mouse.down()
    mouse.move(box["x"] + box["width"], box["y"] + box["height"] / 2, steps=3)
    shows(-1)  # while the button is still down
    mouse.up()


def check_still(slider):
    expect(slider.locator("img")).to_be_visible()
    assert slider.locator("img").evaluate("e => e.naturalWidth") > 0
    expect(slider.locator("input")).to_be_hidden()
    expect(slider.get_by_text(NOTE)).to_be_hidden()


def check_stored(slider):
    """In a notebook that has not been run: a picture and a note, and no control."""
    expect(slider.locator("img")).to_be_visible()
    expect(slider.get_by_text(NOTE)).to_be_visible()
    expect(slider.locator("input")).to_be_hidden()
