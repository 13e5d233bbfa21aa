from tests.browser.table_page import *
def test_shots(new_page):
    for name, lang, w in (("block","en",900),("fives-and-threes","es",900)):
        page = new_page(viewport={"width":w,"height":900}, locale=lang)
        page.goto(f"/rules/{name}/"); page.wait_for_timeout(500)
        page.screenshot(path=f"/tmp/r-{name}.png", full_page=True, clip={"x":0,"y":0,"width":w,"height":3300})
