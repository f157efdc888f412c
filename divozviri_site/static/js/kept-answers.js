// An answer stays on the device from its first digit until the server has it, so it outlasts a
// reload and a closed tab. It goes only into the question and the attempt that it was typed for,
// which the server shows to nobody else and counts only once.
(() => {
  if (!document.body.classList.contains("child")) return;
  const KEPT_MS = 24 * 60 * 60 * 1000;
  const RETRY_MS = 2000;
  const WAYS_IN = ["/", "/class/"];
  const here = location.pathname;
  const pupil = document.body.dataset.pupil || "";
  // The request that carries this page's answer.
  let sending = null;
  // An answer that is sent again after a reload is not kept for a third page.
  let isResumed = false;

  // By the page's address: { pupil, time, asked, and either typed, or sent with its action }.
  function read() {
    try {
      return JSON.parse(localStorage.getItem("answers")) || {};
    } catch (_refused) {
      return {};
    }
  }

  function keep(page, answer) {
    const answers = read();
    if (answer) answers[page] = Object.assign(answer, { pupil, time: Date.now() });
    else if (!(page in answers)) return;
    else delete answers[page];
    try {
      localStorage.setItem("answers", JSON.stringify(answers));
    } catch (_refused) {
      // With no storage, an answer lasts as long as its page.
    }
  }

  const field = () => document.getElementById("typed");
  const askedIn = (form) => `${form.get("question")}-${form.get("attempt")}`;
  const onScreen = () => field() && askedIn(new FormData(field().form));

  // What has been sent stands, whatever is typed while it is on its way.
  function noteTyping() {
    if (!field() || (read()[here] || {}).sent) return;
    keep(here, field().value ? { asked: onScreen(), typed: field().value } : null);
  }

  function restore() {
    const answer = read()[here];
    if (!answer || !field()) return noteTyping();
    if (answer.asked === onScreen()) field().value = answer.typed || "";
    else keep(here, null);
  }

  function noteSending({ detail: { requestConfig: request } }) {
    const form = request.formData;
    if (request.verb !== "post" || !form.has("question")) return;
    sending = request;
    if (form.has("hint") || form.has("back")) return;
    // A reload brings a new token, and the answer has no time after a drop.
    const sent = {};
    for (const [name, value] of form) if (!["csrfmiddlewaretoken", "ms"].includes(name)) sent[name] = value;
    keep(here, { asked: askedIn(form), typed: sent.typed, sent, action: request.path });
  }

  // After a lapsed sign-in, or with another child signed in, the answer waits for its own child.
  // A 500 lets it go, or the fresh page that is to get past the fault would send it again.
  function noteReply({ detail: { xhr, requestConfig: request } }) {
    const isTurnedAway = WAYS_IN.includes(xhr.getResponseHeader("HX-Redirect")) || [403, 404].includes(xhr.status);
    if (request !== sending || xhr.status > 500) return;
    if (!isTurnedAway || isResumed) keep(here, null);
    sending = null;
    isResumed = false;
  }

  // connection.js takes it from here, and repeats it until it arrives.
  function resume() {
    const answer = read()[here];
    if (sending || !answer || !answer.sent || answer.asked !== onScreen()) return;
    const stage = document.getElementById("stage");
    isResumed = true;
    htmx.ajax("post", answer.action, { source: stage, target: stage, values: answer.sent }).catch(() => {});
  }

  // Its question is not on the screen: a timed check hides it, or the child has come in elsewhere.
  async function deliver(page, { action, sent }) {
    const token = document.querySelector("[name=csrfmiddlewaretoken]");
    const headers = { "HX-Request": "true", "X-CSRFToken": token ? token.value : "" };
    const body = new URLSearchParams(sent);
    const reply = await fetch(action, { method: "POST", headers, body }).catch(() => null);
    if (!reply || reply.status > 500) return setTimeout(deliver, RETRY_MS, page, { action, sent });
    if (JSON.stringify((read()[page] || {}).sent) !== JSON.stringify(sent)) return;
    keep(page, null);
    if (page === here && !read()[here]) location.reload();
  }

  document.addEventListener("page:started", () => {
    for (const [page, answer] of Object.entries(read())) {
      const isTheirs = page === here ? !field() : pupil && answer.pupil === pupil;
      if (Math.abs(Date.now() - answer.time) > KEPT_MS) keep(page, null);
      else if (answer.sent && isTheirs) deliver(page, answer);
    }
    // Once htmx has read its settings, and again with each new scene.
    document.addEventListener("htmx:load", resume);
  });
  document.addEventListener("stage:drawn", restore);
  document.addEventListener("call:typed", noteTyping);
  document.addEventListener("input", noteTyping);
  document.addEventListener("htmx:beforeSend", noteSending);
  document.addEventListener("htmx:beforeOnLoad", noteReply);
})();
