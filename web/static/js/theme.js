// Light or dark. Not a module, so that it runs before the page is first painted.
{
  const system = matchMedia("(prefers-color-scheme: light)");
  const apply = () => {
    const chosen = localStorage.getItem("unoref.theme") ?? "auto";
    document.documentElement.dataset.theme = chosen !== "auto" ? chosen : system.matches ? "light" : "dark";
  };
  system.addEventListener("change", apply);
  addEventListener("storage", apply);
  apply();
}
