/** Says which time zone the start time was typed in, as it will be on that day. */

document.addEventListener("formdata", (event) => {
  const { formData } = /** @type {FormDataEvent} */ (event);
  const typed = formData.get("starts_at");
  if (typed) formData.set("utc_offset", String(-new Date(String(typed)).getTimezoneOffset()));
});
