from PIL import Image
from playwright.sync_api import expect

from tests.conftest import KESSA


def test_a_portrait_is_set_refused_and_removed_from_the_menu(server, window, tmp_path):
    account = server.add_user()
    page = window(account, width=375)
    page.goto(server.api(account).post("characters/", json=KESSA).json()["url"])
    portrait = page.locator("#portrait img")
    page.get_by_role("button", name="More").click()

    Image.radial_gradient("L").save(picture := tmp_path / "me.jpg")
    page.locator("#portrait-file").set_input_files(picture)
    expect(portrait).to_have_js_property("naturalWidth", 112)

    page.locator("#portrait-file").set_input_files({"name": "me.png", "mimeType": "image/png", "buffer": b"text"})
    expect(page.get_by_role("alert")).to_contain_text("not a JPEG")
    expect(portrait).to_be_visible()

    page.on("dialog", lambda question: question.accept())
    page.get_by_role("button", name="Remove the portrait").click()
    expect(portrait).to_have_count(0)
    expect(page.get_by_text("The portrait is removed.")).to_be_focused()
