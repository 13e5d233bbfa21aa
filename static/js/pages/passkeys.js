/** Hands a passkey's form to allauth's script, where passkeys can work, and says when one fails. */

const form = /** @type {HTMLFormElement | null} */ (document.getElementById("passkey-form"));
/** A passkey belongs to a host name, which an address is not. */
const isAddress = /^[\d.]+$|^\[/.test(location.hostname);

if (form && "PublicKeyCredential" in window && !isAddress) {
  const button = "passkey";
  const ids = {
    add: button,
    authenticate: button,
    login: button,
    credential: "id_credential",
    passwordless: "id_passwordless",
    data: "passkey-options",
  };
  /** @type {any} */ (window).allauth.webauthn.forms[form.dataset.ceremony ?? ""]({ ids });
  form.hidden = false;
  document.getElementById("no-passkeys")?.remove();

  // Enter in the name's field would send the form before there is a passkey in it.
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    document.getElementById(button)?.click();
  });
  document.addEventListener("allauth.error", (event) => {
    event.preventDefault();
    document.getElementById("passkey-failed")?.removeAttribute("hidden");
  });
}
