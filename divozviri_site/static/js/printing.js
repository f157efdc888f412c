// The browser's own Print does the same, but a phone hides it well.
for (const button of document.querySelectorAll("[data-print]")) button.addEventListener("click", () => print());
