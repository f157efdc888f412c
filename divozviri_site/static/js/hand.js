// The pointing hand. The page says what it has to show in [data-hand] elements:
//   example  does another question of the same kind on a sheet over the mat
//   move     makes the moves of some [data-rule] sheets, with ghost cards
//   tour     points at each of data-points in turn
//   copy     leads from a worked answer to each of its keys
//   cue      leads through the move of a rules lesson
// The first tap or key ends a show, and still does what it was aimed at, unless that is a key under
// an example that the child has been watching.
(() => {
  const STEP_MS = 850;
  const GLIDE_MS = 400;
  const LAST_LOOK_MS = 1800;
  const GLANCE_MS = 2000;
  const IDLE_MS = 5000;
  const STUCK_MS = 15000;
  const PARTS = ".card, .to-copy, .roof, .whole-strength, .bare > b, .two-creatures > b, .spot > .hint-picture";
  const MOST_PARTS = 4;
  const WAYS_ON = [
    ".panel:not(.in-time) #typed:not(:placeholder-shown) ~ #go",
    "#code:valid + button",
    ".child #next",
    "#move[data-picks='0'] button:only-child",
    ".panel .big.main",
  ];
  const page = document.documentElement;
  // So that a poll or a guest, of whom nothing is stored, does not bring the same show back.
  const met = new Set();
  let layer = null;
  let placings = [];
  let show = null;
  let isAwaited = false;
  let timer;
  let keepingUp;
  let dozing;

  const all = (selector, within = document) => [...within.querySelectorAll(selector)];
  const inSight = (selector, within) => all(selector, within).filter((each) => each.getClientRects().length);
  const fire = (name, detail) => document.dispatchEvent(new CustomEvent(name, { detail }));
  const marker = () => document.querySelector("[data-hand]");
  // A poll replaces the page's elements, so those are named by a selector.
  const find = (target) => (typeof target === "string" ? inSight(target)[0] : target);
  const key = (sign) => `[data-key="${sign}"]`;
  const keysOf = (written) => written.match(/[0-9∞]/g) || [];

  // Drawing

  function add(className, put) {
    if (!layer) {
      layer = Object.assign(document.createElement("div"), { className: "pointing" });
      layer.setAttribute("aria-hidden", "true");
      document.body.append(layer);
      keepingUp = setInterval(place, GLIDE_MS);
    }
    const part = Object.assign(document.createElement("div"), { className });
    placings.push(() => put(part));
    put(part);
    layer.append(part);
    return part;
  }

  function cover(className, target, fit = () => {}) {
    return add(className, (part) => {
      const under = find(target);
      part.hidden = !under;
      if (!under) return;
      const box = under.getBoundingClientRect();
      for (const side of ["left", "top", "width", "height"]) part.style[side] = `${box[side]}px`;
      fit(part, box, under);
    });
  }

  function pointAt(target, className = "") {
    const aim = (finger) => {
      const under = find(finger.target);
      finger.hidden = !under;
      if (!under) return;
      const box = under.getBoundingClientRect();
      // Off the middle, where the number is. At an edge of the screen it comes from the other side.
      const isLow = box.top + box.height * 0.7 > innerHeight - 45;
      const isAtTheEdge = box.left + box.width * 0.72 > innerWidth - 45;
      finger.classList.toggle("turned", isLow);
      finger.classList.toggle("mirrored", isAtTheEdge);
      const [x, y] = [box.left + box.width * (isAtTheEdge ? 0.28 : 0.72), box.top + box.height * (isLow ? 0.25 : 0.7)];
      finger.style.transform = `translate(${x}px, ${y}px)`;
    };
    const finger = (layer && layer.querySelector(".finger")) || add("finger", aim);
    if (!finger.firstChild) finger.innerHTML = document.getElementById("finger").innerHTML;
    Object.assign(finger, { target, className: `finger ${className}` });
    aim(finger);
  }

  function wipe(selector) {
    if (layer) all(selector, layer).forEach((part) => part.remove());
  }

  function clear() {
    clearTimeout(timer);
    clearInterval(keepingUp);
    if (layer) layer.remove();
    [layer, placings] = [null, []];
    page.classList.remove("is-covered");
    clearTimeout(dozing);
    // The tap that has just begun must end before the keys wake.
    setTimeout(() => page.classList.remove("is-watched"), GLIDE_MS);
  }

  function laySheet(markup, fit) {
    wipe(".sheet, .ring");
    const sheet = cover("sheet", ".stage .mat", fit);
    sheet.innerHTML = JSON.parse(`"${markup}"`);
    return sheet;
  }

  // Shows. Each yields how long to wait before its next step.

  function* look(target) {
    if (!find(target)) return;
    wipe(".ring:not(.tapped)");
    pointAt(target);
    cover("ring", target);
    yield STEP_MS;
  }

  function* tap(target, then = () => {}) {
    if (!find(target)) return;
    wipe(".ring:not(.tapped)");
    pointAt(target);
    yield GLIDE_MS;
    cover("ring tapped", target);
    then();
    yield STEP_MS - GLIDE_MS;
  }

  function* example({ sheet: markup, written }) {
    const sheet = laySheet(markup, (part, box) => part.classList.toggle("wide", box.width > 1.25 * box.height));
    const field = cover("ghost-field", "#typed", (part, _box, real) => {
      part.style.fontSize = getComputedStyle(real).fontSize;
    });
    page.classList.add("is-covered");
    // One who has watched would type the example's answer, so their first tap only ends the show.
    dozing = setTimeout(() => page.classList.add("is-watched"), GLANCE_MS);
    field.textContent = "?";
    const subject = sheet.firstElementChild;
    const parts = inSight(PARTS, subject);
    for (const part of parts.length && parts.length <= MOST_PARTS ? parts : [subject]) yield* look(part);
    for (const part of all(".sheet-working > svg, .sheet-working li", sheet)) yield* look(part);
    for (const [place, sign] of [...written].entries()) {
      if (keysOf(sign).length) yield* tap(key(sign), () => (field.textContent = written.slice(0, place + 1)));
    }
    yield* tap("#go", () => field.classList.add("right"));
    yield LAST_LOOK_MS;
  }

  // Cards that can mean only one move need no button. The form lists them by shape, or one by one.
  function goesAtOnce(shape) {
    const whole = (document.getElementById("move").dataset.whole || "").match(/\S+/g) || [];
    return whole.some((pick) => pick.replace(/\d/g, "") === shape);
  }

  function* rule({ sheet: markup }) {
    const rows = markup.split("shape").length - 1;
    const cardsAcross = markup.includes("theirs") ? 6.6 : 4;
    const sheet = laySheet(markup, (part, box) => {
      part.style.setProperty("--card", `${Math.min(box.width / cardsAcross, box.height / rows / 2.2, 130)}px`);
    });
    for (const play of sheet.children) {
      wipe(".ring");
      for (const rival of all(".theirs", play)) yield* look(rival);
      for (const card of all("[data-tap]", play)) {
        wipe(".ring");
        pointAt(card);
        yield STEP_MS;
        card.classList.add("played");
      }
      play.classList.add("played");
      yield* look(play.querySelector(".mine"));
      if (!goesAtOnce(play.dataset.shape)) yield* tap(play.dataset.button);
      yield GLIDE_MS;
    }
    yield LAST_LOOK_MS - GLIDE_MS;
  }

  function* moves(rules) {
    for (const each of rules) yield* rule(each.dataset);
    // All the cards that may be picked are ringed. A finger would seem to recommend one.
    wipe(".sheet, .ring, .finger");
    for (const pick of inSight("label.pick")) cover("ring", pick);
    yield STEP_MS;
  }

  function* tour({ points }) {
    for (const selector of points.split(";")) {
      for (const target of inSight(selector)) yield* look(target);
    }
  }

  function* copy() {
    yield* look(".hint b, .to-copy");
  }

  function* cue() {
    for (const card of inSight(".cued")) yield* look(card);
  }

  // What the child is to tap next, where that is no secret.
  function nextTap() {
    const { hand, written } = marker() ? marker().dataset : {};
    if (hand === "cue") {
      const [card] = all(".cued input:not(:checked)");
      return card ? card.parentElement : find("#move [name=do]");
    }
    if (hand !== "copy") return null;
    const [wanted, typed] = [written, document.getElementById("typed").value].map((text) => keysOf(text).join(""));
    if (typed === wanted) return "#go";
    return key(wanted.startsWith(typed) ? wanted[typed.length] : "erase");
  }

  function rest(target) {
    pointAt(target, "resting");
    cover("ring", target);
  }

  // Running them

  const situation = () => all("[data-hand], .panel form [type=hidden]:not([name^=csrf])").map((each) => each.outerHTML).join();

  function start(wasAsked) {
    const { hand, rules } = marker().dataset;
    const sheets = rules ? rules.split(" ").map((name) => document.querySelector(`[data-rule="${name}"]`)) : [marker()];
    // The duel is showing the child's own creature, which was too weak. No sheet may cover that.
    if (!wasAsked && marker().hasAttribute("data-beaten")) return false;
    // A beginner whose move was refused is shown it once more.
    if (marker().hasAttribute("data-refused")) met.delete(sheets[0].dataset.topic);
    marker().removeAttribute("data-refused");
    const isNew = (each) => each.hasAttribute("data-new") && !met.has(each.dataset.topic);
    // By itself it shows one thing at a time.
    const due = wasAsked ? sheets : sheets.filter(isNew).slice(0, 1);
    if (!due.length) return false;
    for (const each of due) met.add(each.dataset.topic);
    const steps = hand === "move" ? moves(due) : { example, tour, copy, cue }[hand](marker().dataset);
    stop(true);
    isAwaited = false;
    show = { wasAsked, since: performance.now(), situation: situation(), isUnseen: hand === "example" && !wasAsked };
    fire("hand:shown", { wasAsked });
    const step = () => {
      const { done, value } = steps.next();
      if (done) settle();
      else timer = setTimeout(step, value);
    };
    step();
    return true;
  }

  function stop(isAnswering) {
    clear();
    if (!show) return;
    const { wasAsked, isUnseen, since } = show;
    const isIgnored = !wasAsked && performance.now() - since < GLANCE_MS;
    show = null;
    fire("hand:gone", { wasAsked, isIgnored, isUnseen: isUnseen && !isAnswering });
  }

  function settle() {
    stop();
    if (nextTap()) {
      if (marker().dataset.hand === "copy") cover("ring", ".hint b, .to-copy");
      return rest(nextTap());
    }
    timer = setTimeout(() => {
      // Other cards, or giving way: a finger on either would seem to say that it is the one.
      if (document.querySelector("[data-beaten]") && !document.querySelector(".pick :checked")) {
        return inSight("label.pick, #do-take, #do-stop").forEach((choice) => cover("ring", choice));
      }
      const way = WAYS_ON.find(find);
      if (way) rest(way);
      else timer = setTimeout(() => find("#show-me") && rest("#show-me"), STUCK_MS - IDLE_MS);
    }, IDLE_MS);
  }

  function arrive() {
    if (show && show.situation === situation()) return place();
    stop(true);
    // The child sees the rival's move first, and then how to answer it.
    isAwaited = Boolean(document.querySelector("[data-hand=move]") && find("[data-frame]"));
    if (isAwaited) timer = setTimeout(arrive, GLIDE_MS / 4);
    else if (!marker() || !start(false)) settle();
  }

  const place = () => placings.forEach((each) => each());
  const offer = () => page.classList.toggle("has-a-hand", Boolean(marker()));

  function interrupt({ target }) {
    const isIn = (selector) => Boolean(target.closest && target.closest(selector));
    if (isIn(".panel form, .pick")) isAwaited = false;
    stop(isIn(".call"));
  }

  for (const sign of ["pointerdown", "keydown", "input"]) document.addEventListener(sign, interrupt, true);
  // After the tap or the key has done its work.
  for (const sign of ["click", "keyup", "input", "pointercancel"]) {
    addEventListener(sign, ({ target }) => {
      if (sign === "click" && target.closest("#show-me")) start(true);
      else if (isAwaited) arrive();
      else if (!show) settle();
    });
  }
  addEventListener("resize", place);
  addEventListener("scroll", place);
  document.addEventListener("stage:drawn", () => {
    offer();
    if (!show) clear();
  });
  document.addEventListener("stage:ready", () => Promise.resolve().then(arrive));
  document.addEventListener("page:started", () => {
    offer();
    if (!document.getElementById("stage")) arrive();
  });
})();
