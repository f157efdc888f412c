// Tapped cards build the creature in its place on the mat.
(() => {
  const stage = document.getElementById("stage");
  if (!stage) return;
  let lying = null;

  const boxes = () => [...stage.querySelectorAll("input[name=card]")];
  const picked = () => boxes().filter((box) => box.checked);
  const kindOf = (box) => box.value[0];

  function build() {
    const side = stage.querySelector("[data-build]");
    if (!side) return;
    lying ??= side.querySelector(".creature");
    side.classList.toggle("building", picked().length > 0);
    side.querySelector(".creature").replaceWith(picked().length ? built() : lying);
    side.dataset.cards = side.querySelectorAll(".card").length;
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

  // A second head takes the place of the first, and so does a second tail.
  stage.addEventListener("change", ({ target }) => {
    if (target.name !== "card") return;
    const takesOne = target.form.dataset.picks === "1";
    for (const other of target.checked ? picked() : []) {
      const isRival = takesOne || (kindOf(other) === kindOf(target) && kindOf(other) !== "S");
      if (other !== target && isRival) other.checked = false;
    }
    build();
  });

  stage.addEventListener("keydown", (event) => {
    const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
    if (!step || event.target.name !== "card") return;
    event.preventDefault();
    boxes().at((boxes().indexOf(event.target) + step) % boxes().length).focus();
  });

  document.addEventListener("stage:drawn", () => {
    lying = null;
    if (picked().length) build();
  });

  // While a frame tells of a move, the player who made it is marked.
  document.addEventListener("stage:shown", ({ detail }) => {
    for (const player of stage.querySelectorAll(".player")) {
      player.classList.toggle("told-of", player.dataset.seat === detail.dataset.seat);
    }
  });
})();
