"""A passkey in Chromium's virtual authenticator, under the site's Content Security Policy."""

from django.core.management import call_command
from playwright.sync_api import expect

from tests.browser.accounts import sign_up
from tests.browser.audit import audit_everywhere
from tests.support.matches import PASSWORD

DEVICE = {
    "protocol": "ctap2",
    "transport": "internal",
    "hasResidentKey": True,
    "hasUserVerification": True,
    "isUserVerified": True,
}


def test_a_passkey_is_added_used_alone_and_after_a_password_and_removed(site, new_page):
    # A passkey can't belong to an address such as 127.0.0.1.
    origin, name, page = f"http://localhost:{site.port}", "keyholder", new_page()
    sign_up(page, name)
    call_command("make_moderator", name)
    devtools = page.context.new_cdp_session(page)
    devtools.send("WebAuthn.enable")
    device = devtools.send("WebAuthn.addVirtualAuthenticator", {"options": DEVICE})

    def type_password(then):
        page.goto(f"{origin}/accounts/login/?next={then}")
        page.fill("[name=login]", name)
        page.fill("[name=password]", PASSWORD)
        page.press("[name=password]", "Enter")

    type_password("/accounts/2fa/")
    page.get_by_role("link", name="Add a passkey").click()
    page.get_by_label("Password").fill(PASSWORD)
    page.press("[name=password]", "Enter")
    page.get_by_label("A name to know it by").fill("<My phone>")
    page.press("[name=name]", "Enter")
    expect(page.locator(".backup-codes li")).to_have_count(10)
    [passkey] = devtools.send("WebAuthn.getCredentials", device)["credentials"]
    assert (passkey["rpId"], passkey["isResidentCredential"]) == ("localhost", True)

    page.context.clear_cookies()
    page.goto(f"{origin}/admin/")
    devtools.send("WebAuthn.setUserVerified", device | {"isUserVerified": False})
    page.get_by_role("button", name="Sign in with a passkey").click()
    expect(page.get_by_role("alert")).to_contain_text("No passkey was used")
    devtools.send("WebAuthn.setUserVerified", device | {"isUserVerified": True})
    page.get_by_role("button", name="Sign in with a passkey").click()
    expect(page).to_have_url(f"{origin}/admin/")

    page.context.clear_cookies()
    type_password("/accounts/2fa/")
    expect(page).to_have_url(f"{origin}/accounts/2fa/authenticate/")
    audit_everywhere(page)
    page.get_by_role("button", name="Use a passkey").click()
    expect(page.get_by_text("<My phone>")).to_be_visible()

    page.get_by_role("link", name="Remove the passkey").click()
    page.get_by_role("button", name="Use a passkey").click()
    page.get_by_role("button", name="Remove the passkey").click()
    expect(page.get_by_text("The passkey is removed.")).to_be_visible()
    expect(page.get_by_text("backup codes left")).to_have_count(0)


def test_none_is_offered_at_a_bare_address(new_page):
    page = new_page()
    page.goto("/accounts/login/")
    expect(page.locator("#passkey")).to_be_hidden()
