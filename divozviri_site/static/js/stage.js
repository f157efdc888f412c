// The stage. Each time it is drawn, "stage:drawn", "stage:shown" and "stage:ready" fire, and the
// focus goes where the child is to act. Any frames are then replayed one by one beside the question,
// each with a "stage:shown" of its own. Nothing waits for them.
(() => {
  const stage = document.getElementById("stage");
  const FRAME_MS = 1800;
  const QUICK_FRAME_MS = 1200;
  let hasActed = false;
  let timer;
  let kept = null;

  const fire = (name, detail) => document.dispatchEvent(new CustomEvent(name, { detail }));
  const all = (selector) => [...stage.querySelectorAll(selector)];
  const untold = () => all(".arena > template");

  function announce() {
    const story = untold().map((each) => each.content.querySelector(".caption"));
    const lines = [...story, ...all("[data-speak]")].map((line) => line.textContent.trim());
    document.getElementById("announcer").textContent = lines.join(" ");
    fire("stage:shown", stage);
  }

  function tell() {
    clearTimeout(timer);
    for (const told of all("[data-frame]")) told.remove();
    const [next] = untold();
    for (const arena of all(".arena")) arena.classList.toggle("replaying", Boolean(next));
    if (!next) return;
    const frame = document.importNode(next.content.firstElementChild, true);
    next.replaceWith(frame);
    fire("stage:shown", frame);
    timer = setTimeout(tell, frame.dataset.frame === "quick" ? QUICK_FRAME_MS : FRAME_MS);
  }

  function ready() {
    const focus = (kept && document.getElementById(kept.focus)) || stage.querySelector("[data-focus]");
    const isInTheBar = document.activeElement && document.activeElement.closest(".bar");
    // On a page that has just opened, a ring round a card would look like a choice already made.
    if (focus && (hasActed || focus.id === "typed") && !isInTheBar) focus.focus({ preventScroll: true });
    announce();
    fire("stage:ready");
  }

  // What a classmate's move must not take away: typed digits, picked cards and the focus.
  function keep() {
    const form = stage.querySelector(".panel form[id]");
    return (
      form && {
        form: form.id,
        typed: form.elements.typed && form.elements.typed.value,
        picked: all(":checked").map((box) => box.id),
        focus: document.activeElement && document.activeElement.id,
      }
    );
  }

  function restore() {
    const form = kept && document.getElementById(kept.form);
    if (!form) return (kept = null);
    if (form.elements.typed) form.elements.typed.value = kept.typed;
    for (const box of all("[type=checkbox]")) box.checked = kept.picked.includes(box.id);
  }

  function draw() {
    restore();
    fire("stage:drawn");
    ready();
    tell();
  }

  if (!stage) return;
  stage.addEventListener("htmx:beforeSwap", ({ detail }) => {
    hasActed = true;
    if (detail.shouldSwap) kept = detail.requestConfig.verb === "get" ? keep() : null;
  });
  stage.addEventListener("htmx:afterSettle", (event) => event.target === stage && draw());
  stage.addEventListener("click", (event) => event.target.closest("[data-frame]") && tell());
  // A child who picks a card is done with the past, and the new creature needs the room.
  stage.addEventListener("change", ({ target }) => {
    if (target.name !== "card") return;
    for (const frame of untold()) frame.remove();
    tell();
  });
  document.addEventListener("page:started", draw);
})();
