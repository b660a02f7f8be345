// Light or dark: the viewer's choice, or else their device's. It runs before the page is painted.
{
  const root = document.documentElement;
  const device = matchMedia("(prefers-color-scheme: dark)");
  const stored = (use) => {
    try {
      return use(localStorage);
    } catch {
      return null; // A private window, or a file, may have no storage.
    }
  };
  const chosen = stored((storage) => storage.getItem("theme"));
  if (chosen) root.dataset.theme = chosen;
  root.classList.add("scripted");
  addEventListener("click", (event) => {
    if (event.target.id !== "theme") return;
    const isDark = root.dataset.theme ? root.dataset.theme === "dark" : device.matches;
    root.dataset.theme = isDark ? "light" : "dark";
    stored((storage) => storage.setItem("theme", root.dataset.theme));
  });
}
