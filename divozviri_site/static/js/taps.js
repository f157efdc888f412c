// Children tap twice. For a moment after a tap, and after the new screen that it brings, a clear
// shield lies where the finger was and takes the second one. All the rest of the screen is free.
(() => {
  if (!document.body.classList.contains("child")) return;
  const CONTROL_MS = 500;
  const NEW_SCREEN_MS = 300;
  // Shorter, since 11 and 100 need one key twice.
  const KEY_MS = 300;
  // How far a finger strays between two taps, in pixels.
  const STRAY = 24;
  const shield = Object.assign(document.createElement("div"), { className: "shield", hidden: true });
  let last = null;
  let until = 0;
  let timer;

  function raise(tap, milliseconds) {
    const { left, top, right, bottom } = tap.box;
    const size = { left, top, width: right - left, height: bottom - top };
    for (const [name, pixels] of Object.entries(size)) shield.style[name] = `${pixels}px`;
    shield.hidden = false;
    until = Date.now() + milliseconds;
    clearTimeout(timer);
    timer = setTimeout(() => (shield.hidden = true), milliseconds);
  }

  // A key's shield stops at its edge, or it would take a quick tap on the next key.
  function tapOf({ target, clientX: x, clientY: y }) {
    const control = target.closest("a, button, label, summary");
    const key = control && control.dataset.key;
    const stray = key ? 0 : STRAY;
    const near = { left: x - stray, top: y - stray, right: x + stray, bottom: y + stray };
    return { box: control ? around(near, control) : near, key };
  }

  function around(box, control) {
    const own = control.getBoundingClientRect();
    return {
      left: Math.min(own.left, box.left),
      top: Math.min(own.top, box.top),
      right: Math.max(own.right, box.right),
      bottom: Math.max(own.bottom, box.bottom),
    };
  }

  function absorb(event) {
    if (event.target !== shield) return;
    event.stopImmediatePropagation();
    // The focus stays where it was.
    if (event.type === "mousedown") event.preventDefault();
    if (event.type === "click" && last && last.key) {
      document.dispatchEvent(new CustomEvent("key:repeated", { detail: last.key }));
    }
  }

  for (const type of ["pointerdown", "mousedown", "click"]) addEventListener(type, absorb, true);

  addEventListener("click", (event) => {
    // A click with no count comes from a keyboard, a screen reader or a script.
    if (!event.detail || event.target.matches("input:not([type=checkbox]):not([type=radio])")) return;
    last = tapOf(event);
    raise(last, last.key ? KEY_MS : CONTROL_MS);
  }, true);

  // The cards have been laid with no tap on their button, but a finger may be on its way there.
  document.addEventListener("tap:spared", ({ detail: button }) => {
    if (!last) return;
    last.box = around(last.box, button);
    raise(last, CONTROL_MS);
  });

  // After typing, a tap in the same place is a new one.
  function lower() {
    last = null;
    shield.hidden = true;
  }

  addEventListener("input", ({ target }) => target.id === "typed" && lower(), true);
  addEventListener("keydown", (event) => {
    lower();
    // A key that is held down presses one button, and not that of each next screen.
    if (!event.repeat || !/^[0-9 ]$|^Enter$/.test(event.key)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  }, true);

  // A child whose first tap seemed to do nothing taps again just as its screen arrives.
  document.addEventListener("htmx:afterSwap", ({ detail }) => {
    if (!last || last.key || detail.requestConfig.verb !== "post") return;
    raise(last, Math.max(NEW_SCREEN_MS, until - Date.now()));
  });

  document.body.append(shield);
  try {
    const carried = JSON.parse(sessionStorage.getItem("tap"));
    sessionStorage.removeItem("tap");
    if (carried) raise(carried, CONTROL_MS);
  } catch (_refused) {
    // With no storage, a new page has no shield.
  }
  addEventListener("pagehide", () => {
    try {
      if (last && !last.key) sessionStorage.setItem("tap", JSON.stringify(last));
    } catch (_refused) {
      // Nor when the storage is full.
    }
  });
})();
