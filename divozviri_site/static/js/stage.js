// The stage. Each time it is drawn, "stage:drawn" fires; then any [data-frame] elements are shown
// one by one; then "stage:ready" fires, and the focus goes where the child is to act.
(() => {
  const stage = document.getElementById("stage");
  const FRAME_MS = 1500;
  const QUICK_FRAME_MS = 1000;
  const SETTLE_MS = 300;
  let hasActed = false;
  let timer;
  let kept = null;

  const fire = (name, detail) => document.dispatchEvent(new CustomEvent(name, { detail }));
  const isTelling = () => stage.classList.contains("telling");

  function announce(part) {
    const lines = [...part.querySelectorAll("[data-speak]")].map((line) => line.textContent);
    document.getElementById("announcer").textContent = lines.join(" ");
    fire("stage:shown", part);
  }

  function tell() {
    clearTimeout(timer);
    stage.querySelector("[data-frame]:not([hidden])")?.remove();
    const frame = stage.querySelector("[data-frame]");
    stage.classList.toggle("telling", Boolean(frame));
    stage.querySelector(".panel")?.toggleAttribute("inert", Boolean(frame));
    if (!frame) return ready();
    frame.hidden = false;
    announce(frame);
    timer = setTimeout(tell, frame.dataset.frame === "quick" ? QUICK_FRAME_MS : FRAME_MS);
  }

  function ready() {
    const focus = document.getElementById(kept?.focus) ?? stage.querySelector("[data-focus]");
    // On a page that has just opened, a ring round a card would look like a choice already made.
    const isWanted = hasActed || focus?.id === "typed";
    if (isWanted && !document.activeElement?.closest(".bar")) focus?.focus({ preventScroll: true });
    announce(stage);
    fire("stage:ready");
  }

  // What a classmate's move must not take away: typed digits, picked cards and the focus.
  function keep() {
    const form = stage.querySelector(".panel form[id]");
    return {
      form: form?.id,
      typed: form?.elements.typed?.value,
      picked: [...stage.querySelectorAll(":checked")].map((box) => box.id),
      focus: document.activeElement?.id,
    };
  }

  function restore() {
    const form = document.getElementById(kept?.form);
    if (!form) return (kept = null);
    if (form.elements.typed) form.elements.typed.value = kept.typed;
    for (const box of stage.querySelectorAll("[type=checkbox]")) box.checked = kept.picked.includes(box.id);
  }

  function draw() {
    restore();
    fire("stage:drawn");
    tell();
  }

  function skip(event) {
    if (!isTelling() || event.target.closest?.(".bar") || event.key === "Tab") return;
    event.preventDefault();
    event.stopPropagation();
    tell();
    // A child who is tapping to skip must not land on "Take".
    if (isTelling() || event.type !== "click") return;
    stage.classList.add("settling");
    setTimeout(() => stage.classList.remove("settling"), SETTLE_MS);
  }

  if (!stage) return;
  stage.addEventListener("htmx:beforeSwap", ({ detail }) => {
    hasActed = true;
    if (detail.shouldSwap) kept = detail.requestConfig.verb === "get" ? keep() : null;
  });
  stage.addEventListener("htmx:afterSettle", (event) => event.target === stage && draw());
  document.addEventListener("click", skip, true);
  document.addEventListener("keydown", skip, true);
  document.addEventListener("DOMContentLoaded", draw);
})();
