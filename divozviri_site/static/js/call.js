// The call panel: the keypad, a real keyboard, and how long the answer took.
(() => {
  const INFINITY_KEYS = new Set(["i", "I", "ш", "Ш", "*", "∞"]);
  const SLOWED_MS = 3000;
  const LONG_THOUGHT_MS = 10000;
  let timed = null;
  let slowed = null;
  // Every digit that was tapped, with those that taps.js took for the second half of a double tap.
  // A quick 1, 1 looks the same, so the server takes whichever of the two numbers is right.
  let tapped = null;

  const field = () => document.getElementById("typed");
  // Set where the answer is a head and a tail, such as 3 + 4.
  const between = () => (document.querySelector("[data-between]") || { dataset: {} }).dataset.between;
  const callForm = () => field() && field().form;
  const isTimed = (form) => Boolean(timed && form && timed.form === form.id);

  function pressForAPair(key) {
    const digits = field().value.match(/[1-9]/g) || [];
    if (key === "erase") digits.pop();
    else if (/[1-9]/.test(key) && digits.length < 2) digits.push(key);
    field().value = digits.length ? `${digits[0]} ${between()} ${digits[1] || ""}` : "";
  }

  function press(key) {
    const typed = field();
    if (tapped) tapped = /[0-9]/.test(key) ? tapped + key : null;
    if (between()) pressForAPair(key);
    else if (key === "erase") typed.value = typed.value.slice(0, -1);
    else if (key === "∞" || typed.value === "∞") typed.value = key;
    else if (typed.value.length < typed.maxLength) typed.value += key;
    document.dispatchEvent(new Event("call:typed"));
  }

  function keyOf(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return null;
    if (/^[0-9]$/.test(event.key)) return event.key;
    return INFINITY_KEYS.has(event.key) && document.querySelector(".infinity") ? "∞" : null;
  }

  document.addEventListener("click", (event) => {
    const button = event.target.closest("[data-key]");
    if (!button) return;
    event.preventDefault();
    press(button.dataset.key);
  });

  document.addEventListener("key:repeated", ({ detail: key }) => {
    if (field() && /[0-9]/.test(key)) tapped = (tapped || field().value.replace(/[^0-9]/g, "")) + key;
  });
  document.addEventListener("input", () => (tapped = null));

  document.addEventListener("keydown", (event) => {
    const typed = field();
    if (!typed || typed.closest("[inert]")) return;
    const key = keyOf(event);
    const undo = document.getElementById("undo");
    if (event.key === "Escape" && undo) undo.click();
    if (!key && event.key !== "Backspace") return;
    // In the field itself, digits and Backspace work as they do anywhere.
    if (event.target === typed && key !== "∞" && typed.value !== "∞" && !between()) return;
    event.preventDefault();
    press(key || "erase");
    typed.focus();
  });

  document.addEventListener("stage:drawn", () => field() && field().setAttribute("inputmode", "none"));

  document.addEventListener("stage:ready", () => {
    const form = callForm();
    if (isTimed(form)) return;
    const isWatched = form && form.hasAttribute("data-timed") && !document.hidden;
    timed = isWatched ? { form: form.id, since: performance.now() } : null;
  });

  // A child who is guessing gets a moment to look before the keys work: once for each attempt.
  document.addEventListener("stage:ready", () => {
    const form = callForm();
    if (!form || !form.hasAttribute("data-slowed")) return;
    if (!slowed || slowed.form !== form.id) slowed = { form: form.id, until: performance.now() + SLOWED_MS };
    form.setAttribute("inert", "");
    setTimeout(() => {
      form.removeAttribute("inert");
      // Or the pause itself would make the next guess look thought about.
      if (isTimed(form)) timed.since = performance.now();
      form.elements.typed.focus({ preventScroll: true });
    }, slowed.until - performance.now());
  });

  // Watching the hand is not thinking. A question that it has covered from the start begins afresh,
  // and a child who answers without watching keeps the time. So does one who had long been at work.
  let covered = null;
  let thought = 0;
  document.addEventListener("hand:shown", () => {
    [covered, timed] = [timed, null];
    thought = covered ? performance.now() - covered.since : 0;
  });
  document.addEventListener("hand:gone", ({ detail }) => {
    if (!covered || !document.getElementById(covered.form)) return;
    if (detail.isUnseen) timed = { form: covered.form, since: performance.now() };
    else if (detail.isIgnored) timed = covered;
    else if (thought >= LONG_THOUGHT_MS) timed = { form: covered.form, since: performance.now() - thought };
  });

  for (const interruption of ["visibilitychange", "connection:lost"]) {
    document.addEventListener(interruption, () => (timed = covered = null));
  }

  document.addEventListener("htmx:configRequest", ({ detail }) => {
    if (tapped && detail.elt.contains(field())) detail.parameters.tapped = tapped;
    if (detail.verb === "post") tapped = null;
    if (isTimed(detail.elt)) {
      detail.parameters.ms = Math.round(performance.now() - timed.since);
    }
  });
})();
