// Back, reload and switching language lose no form on the adults' pages. A history entry holds only
// a name. Its drafts are in the tab's storage, where saving the form or signing out can erase them.
(() => {
  const here = location.pathname + location.search;
  const main = document.querySelector(".masthead ~ main");
  const posted = main && "posted" in main.dataset && main.dataset.posted.split(" ");
  const isErrorPage = !("teacher" in document.body.dataset);
  let kept = {};
  try {
    kept = JSON.parse(sessionStorage.getItem("drafts")) || {};
  } catch (_refused) {
    // With no storage, a draft lasts as long as its page.
  }
  const { teacher = kept.teacher } = document.body.dataset;
  let drafts = (kept.teacher === teacher && kept.drafts) || [];
  const drop = (isMeant) => (drafts = drafts.filter((draft) => !isMeant(draft)));

  // While the storage is full, the oldest drafts give way.
  function store(sent) {
    try {
      sessionStorage.setItem("drafts", JSON.stringify({ teacher, drafts, sent }));
    } catch (_full) {
      if (drafts.shift()) store(sent);
    }
  }

  // Old tablets have only this way to tell a link or a form from Back, Forward and reload.
  const isNew = performance.navigation.type === 0;
  const sent = isNew && kept.sent;
  // A saved form is answered by a redirect, and a refused one by a page or an error message.
  if (sent && !posted && !isErrorPage && !document.querySelector(".note.error[role=status]")) {
    drop((draft) => draft.page === sent.page && (sent.isWhole || draft.form === sent.form));
  }
  store();

  // A form that leads back to its own page, as the language's does, takes the page's drafts along.
  const goesOn = sent && sent.page === here && (isErrorPage || !(sent.isWhole || document.querySelector("[data-resend]")));
  const entry = (goesOn ? sent.entry : !isNew && history.state) || String(Math.random());
  // This also makes a GET of a page that answered a POST, so that the browser can open it again.
  history.replaceState(entry, "");
  if (!main) return;

  const isWhole = (form) => form.hasAttribute("data-resend");
  const forms = () => [...main.querySelectorAll("form:not([hx-post])")];
  const fields = (form) => [...form.elements].filter((each) => each.name && each.name !== "csrfmiddlewaretoken");
  const stamps = (form) => fields(form).filter((each) => each.type === "hidden");
  const pairs = (inputs) => inputs.map((each) => [each.name, each.value]);
  const isTick = (field) => /checkbox|radio/.test(field.type);
  const isTyped = (field) => !/hidden|password|file|submit|button|fieldset/.test(field.type) && !field.readOnly;
  const draftOf = (name) => drafts.find((draft) => draft.entry === entry && draft.form === name);

  // Forms that are alike, as in the rows of a table, are told apart by their hidden fields.
  function nameOf(form) {
    const shape = (each) => `${each.getAttribute("action")} ${(fields(each).find(isTyped) || {}).name}`;
    const own = shape(form);
    return forms().some((each) => each !== form && shape(each) === own) ? own + pairs(stamps(form)) : own;
  }

  function placesIn(form) {
    const counts = new Map();
    return fields(form).filter(isTyped).map((field) => {
      counts.set(field.name, (counts.get(field.name) || 0) + 1);
      return [`${field.name} ${isTick(field) ? field.value : counts.get(field.name)}`, field];
    });
  }

  const read = (field) =>
    isTick(field) ? field.checked : field.options ? [...field.selectedOptions].map((each) => each.value) : field.value;

  function write(field, value) {
    if (!field.options) return (field[isTick(field) ? "checked" : "value"] = value);
    // A choice that is gone leaves the list as it was drawn.
    if (!field.multiple && ![...field.options].some((each) => each.value === value[0])) return;
    for (const option of field.options) option.selected = value.includes(option.value);
  }

  // Only what was changed is kept, so that the other fields show whatever is newest.
  function keep(form, changed) {
    const name = isWhole(form) ? "whole" : nameOf(form);
    const old = draftOf(name);
    const draft = { entry, page: here, form: name, values: Object.assign({}, old && old.values) };
    if (isWhole(form)) {
      const secret = fields(form).filter((each) => /password|file/.test(each.type)).map((each) => each.name);
      draft.pairs = [...new FormData(form)].filter(([each]) => !["csrfmiddlewaretoken", ...secret].includes(each));
    } else {
      draft.pairs = pairs(stamps(form));
      for (const [place, field] of placesIn(form)) {
        if (!changed || field === changed || place in draft.values) draft.values[place] = read(field);
      }
    }
    drop((each) => each === old).push(draft);
    store();
  }

  const met = new WeakSet();
  function bringBack(form) {
    const draft = !isWhole(form) && fields(form).some(isTyped) && draftOf(nameOf(form));
    if (!draft) return;
    const changed = [];
    for (const [place, field] of placesIn(form)) {
      if (met.has(field)) continue;
      met.add(field);
      const drawn = String(read(field));
      if (place in draft.values) write(field, draft.values[place]);
      if (String(read(field)) !== drawn) changed.push(field);
    }
    if (!changed.length) return;
    // The server must judge a draft against what the teacher saw while typing it.
    const stale = stamps(form).filter((each) => draft.pairs.some(([name]) => name === each.name));
    const names = stale.map((each) => (each.remove(), each.name));
    for (const [name, value] of draft.pairs.filter(([each]) => names.includes(each))) {
      form.append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
    }
    for (const type of ["input", "change"]) {
      for (const field of changed) field.dispatchEvent(new Event(type, { bubbles: true }));
    }
    if (form.getAttribute("method") !== "post" || form.querySelector("[data-draft-note], [type=password]")) return;
    for (const fold of main.querySelectorAll("details")) {
      if (changed.some((each) => fold.contains(each))) fold.open = true;
    }
    const note = document.getElementById("draft-note").content.firstElementChild.cloneNode(true);
    note.querySelector("button").onclick = () => {
      const name = nameOf(form);
      drop((each) => each === draftOf(name));
      store();
      location.reload();
    };
    form.prepend(note);
  }

  // A page that exists only as the answer to its own form is asked for again.
  async function resend(draft) {
    const body = new FormData();
    for (const pair of draft.pairs) body.append(...pair);
    body.append("csrfmiddlewaretoken", document.querySelector("[name=csrfmiddlewaretoken]").value);
    main.hidden = true;
    const text = await fetch(here, { method: "POST", body }).then((answer) => answer.text()).catch(() => "");
    const page = new DOMParser().parseFromString(text, "text/html");
    if (page.querySelector("[data-resend]")) {
      document.title = page.title;
      main.className = page.querySelector("main").className;
      main.innerHTML = page.querySelector("main").innerHTML;
      htmx.process(main);
    }
    main.hidden = false;
  }

  for (const form of forms()) {
    // Or the browser would refill it too, even once it is saved, and under a newer stamp.
    form.setAttribute("autocomplete", "off");
    const isRefused = posted && fields(form).some(isTyped) && fields(form).some((each) => posted.includes(each.name));
    if (isWhole(form) || isRefused) keep(form);
    else bringBack(form);
  }
  if (!posted && draftOf("whole")) resend(draftOf("whole"));

  main.addEventListener("htmx:afterSettle", () => forms().forEach(bringBack));
  for (const type of ["input", "change"]) {
    document.addEventListener(type, ({ target }) => {
      if (isTyped(target) && forms().includes(target.form)) keep(target.form, target);
    });
  }
  document.addEventListener("submit", ({ target, defaultPrevented }) => {
    if (defaultPrevented || target.getAttribute("method") !== "post") return;
    if (isWhole(target)) keep(target);
    store({ entry, page: here, form: nameOf(target), isWhole: isWhole(target) });
  });
})();
