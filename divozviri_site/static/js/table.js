// Tapped cards build the creature in its place on the mat. Once they can mean only one move, its
// call is asked for at once.
(() => {
  const stage = document.getElementById("stage");
  if (!stage) return;
  const KINDS = "HTS";
  const PLACES = {
    tail: { x: 99.6, y: 0, width: 100 },
    head: { x: 0, y: 0, width: 100 },
    serpent: { x: 80, y: -25, width: 56 },
  };
  let lying = null;
  let standing = null;
  let isByKeyboard = false;

  const boxes = () => [...stage.querySelectorAll("input[name=card]")];
  const picked = () => boxes().filter((box) => box.checked);
  const kindOf = (box) => box.value[0];

  function build() {
    const side = stage.querySelector("[data-build]");
    if (!side) return;
    const duel = stage.querySelector(".arena > .duel");
    lying = lying || side.querySelector(".creature");
    standing = standing || duel.querySelector(".figure");
    const isBuilding = picked().length > 0;
    const creature = isBuilding ? built() : lying;
    for (const part of [side, duel]) part.classList.toggle("building", isBuilding);
    side.querySelector(".creature").replaceWith(creature);
    side.dataset.cards = side.querySelectorAll(".card").length;
    duel.querySelector(".figure").replaceWith(isBuilding ? figureOf(creature) : standing);
  }

  function built() {
    const creature = Object.assign(document.createElement("div"), { className: "creature" });
    const cards = picked().map((box) => {
      const card = box.nextElementSibling.cloneNode(true);
      card.classList.add("picked");
      card.addEventListener("click", () => box.click());
      return card;
    });
    const old = [...lying.querySelectorAll(".card")].map((card) => card.cloneNode(true));
    const ofKind = (kind) => [...cards, ...old].filter((card) => card.classList.contains(kind));
    creature.append(...ofKind("head").slice(0, 1), ...ofKind("tail").slice(0, 1), ...ofKind("serpent"));
    creature.classList.toggle("whole", ofKind("head").length > 0 && ofKind("tail").length > 0);
    return creature;
  }

  // The animals step out of their cards. They never turn fierce here: only the server says that.
  function figureOf(creature) {
    const figure = standing.cloneNode(false);
    for (const [kind, place] of Object.entries(PLACES)) {
      const drawing = creature.querySelector(`.${kind} use`);
      if (!drawing) continue;
      const piece = figure.appendChild(drawing.cloneNode());
      for (const [name, value] of Object.entries(place)) piece.setAttribute(name, value);
    }
    return figure;
  }

  function isWhole(form) {
    const cards = picked().sort((one, other) => KINDS.indexOf(kindOf(one)) - KINDS.indexOf(kindOf(other)));
    const names = [cards.map(kindOf).join(""), cards.map((box) => box.value).join("")];
    return cards.length > 0 && form.dataset.whole.split(" ").some((whole) => names.includes(whole));
  }

  // The button gives way to a likeness of itself, so that nothing moves and nothing is sent twice.
  function lay(form) {
    const button = form.querySelector(".main");
    document.dispatchEvent(new CustomEvent("tap:spared", { detail: button }));
    const likeness = Object.assign(document.createElement("span"), { className: button.className });
    likeness.append(...button.childNodes);
    button.replaceWith(likeness);
    form.setAttribute("hx-vals", JSON.stringify({ do: button.value }));
    form.dataset.whole = "";
    form.setAttribute("inert", "");
    htmx.trigger(form, "submit");
  }

  function pick({ target }) {
    if (target.name !== "card") return;
    const takesOne = target.form.dataset.picks === "1";
    // A second head takes the place of the first, and so does a second tail.
    for (const other of target.checked ? picked() : []) {
      const isRival = takesOne || (kindOf(other) === kindOf(target) && kindOf(other) !== "S");
      if (other !== target && isRival) other.checked = false;
    }
    build();
    // On a keyboard, Space picks and only Enter sends.
    if (target.checked && !isByKeyboard && isWhole(target.form)) lay(target.form);
  }

  document.addEventListener("page:started", () => stage.addEventListener("change", pick));

  for (const type of ["pointerdown", "touchstart", "keydown"]) {
    stage.addEventListener(type, () => (isByKeyboard = type === "keydown"), { passive: true });
  }

  stage.addEventListener("keydown", (event) => {
    const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
    if (!step || event.target.name !== "card") return;
    event.preventDefault();
    const all = boxes();
    all[(all.indexOf(event.target) + step + all.length) % all.length].focus();
  });

  document.addEventListener("stage:drawn", () => {
    lying = standing = null;
    if (picked().length) build();
  });
})();
