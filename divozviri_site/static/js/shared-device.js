// A tablet is shared: an idle pupil is signed out, and Back never shows the last one.
(() => {
  addEventListener("pageshow", (event) => event.persisted && location.reload());
  addEventListener("pagehide", (event) => event.persisted && (document.body.hidden = true));

  const done = document.querySelector("[data-idle]");
  if (!done) return;
  let touched = Date.now();

  // By the clock, since timers stand still while a tablet sleeps.
  const watch = setInterval(() => {
    if (Date.now() - touched < done.dataset.idle * 1000) return;
    clearInterval(watch);
    done.querySelector("button").click();
  }, 1000);

  for (const sign of ["pointerdown", "keydown"]) {
    document.addEventListener(sign, () => (touched = Date.now()), true);
  }
  done.addEventListener("submit", () => {
    try {
      sessionStorage.clear();
    } catch (_refused) {
      // Then nothing was kept there.
    }
  });
})();
