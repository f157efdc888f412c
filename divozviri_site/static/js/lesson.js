// A button that is drawn again while it is held down never gets its click, so the news waits for the
// next poll. Only for one: a touch screen can leave a button looking pressed.
(() => {
  let hasWaited = false;
  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    if (detail.target.id !== "lesson" || !detail.shouldSwap) return;
    hasWaited = !hasWaited && Boolean(detail.target.querySelector(":active"));
    detail.shouldSwap = !hasWaited;
  });
})();
