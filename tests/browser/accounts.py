from tests.support.matches import PASSWORD


def sign_up(page, username, url="/accounts/signup/"):
    page.goto(url)
    page.fill("[name=username]", username)
    page.fill("[name=password1]", PASSWORD)
    page.fill("[name=password2]", PASSWORD)
    with page.expect_navigation():
        page.press("[name=password2]", "Enter")
