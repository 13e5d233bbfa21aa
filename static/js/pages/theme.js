// A classic script that blocks rendering, so that a remembered theme never flashes.
// It cannot import storage.js, but stores JSON as that does.
(() => {
  const KEY = "dominoes.theme";
  const root = document.documentElement;
  const systemDark = matchMedia("(prefers-color-scheme: dark)");

  const isDark = () => (root.dataset.theme ? root.dataset.theme === "dark" : systemDark.matches);

  function showSwitches() {
    for (const button of document.querySelectorAll("[data-theme-switch]")) {
      button.setAttribute("aria-pressed", String(isDark()));
    }
  }

  function restore() {
    try {
      const theme = JSON.parse(localStorage.getItem(KEY) ?? "null");
      if (theme === "light" || theme === "dark") root.dataset.theme = theme;
    } catch {
      // With storage blocked or corrupt, the system's theme stands.
    }
    showSwitches();
  }

  function toggle() {
    root.dataset.theme = isDark() ? "light" : "dark";
    showSwitches();
    try {
      localStorage.setItem(KEY, JSON.stringify(root.dataset.theme));
    } catch {
      // The choice then lasts for this page alone.
    }
  }

  restore();
  document.addEventListener("DOMContentLoaded", showSwitches);
  systemDark.addEventListener("change", showSwitches);
  addEventListener("storage", (event) => event.key === KEY && restore());
  document.addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.closest("[data-theme-switch]")) toggle();
  });
})();
