// When the server cannot be reached: say so, keep the page as it is, and send the form again. That
// is safe, because the server counts an answer or a move only once.
(() => {
  const RETRY_MS = 2000;
  const MOST_FAULTS = 10;
  const isAChilds = document.body.classList.contains("child");
  let faults = 0;
  let trouble = null;
  // The form that the server has yet to acknowledge.
  let unsent = null;
  let isRepeating = false;
  let retry;
  // The link or the plain button that a child has tapped, while it waits for the connection.
  let wanted = null;
  let probe;

  function say(id) {
    trouble = id;
    for (const alert of document.querySelectorAll(".offline")) alert.hidden = alert.id !== id;
  }

  function repeat() {
    clearTimeout(retry);
    if (!unsent) return;
    const { verb, path, formData, elt, target } = unsent;
    // From the stage itself, or whatever has been tapped in the form since would go along.
    const source = target.id === "stage" ? target : elt;
    isRepeating = true;
    htmx.ajax(verb, path, { source, target, values: formData }).catch(() => {});
    isRepeating = false;
  }

  function lost({ detail }) {
    const isFull = detail.xhr.getResponseHeader("X-Divozviri-Trouble") === "disk-full";
    say(isFull ? "disk-full" : "offline");
    document.dispatchEvent(new Event("connection:lost"));
    // A poll comes round again by itself.
    if (detail.requestConfig !== unsent) return;
    unsent.formData.delete("ms");
    clearTimeout(retry);
    retry = setTimeout(repeat, RETRY_MS);
  }

  // Nothing may redraw a child's page, or be sent from it, ahead of what the child has typed.
  document.addEventListener("htmx:beforeRequest", (event) => {
    const request = event.detail.requestConfig;
    const isPoll = request.verb === "get";
    if ((isAChilds && unsent && !isRepeating) || (isPoll && document.hidden)) event.preventDefault();
    else if (!isPoll) unsent = request;
  });

  document.addEventListener("htmx:sendError", lost);
  document.addEventListener("htmx:timeout", lost);
  document.addEventListener("htmx:sendAbort", (event) => {
    if (isAChilds && event.detail.requestConfig === unsent) lost(event);
  });

  document.addEventListener("htmx:responseError", (event) => {
    // A refusal means that the page is out of date: someone else has signed in, say.
    // A 500 that keeps coming is a fault in that one request, which a fresh page gets past.
    const { status } = event.detail.xhr;
    if (status > 500 || (status === 500 && ++faults < MOST_FAULTS)) lost(event);
    else location.replace(isAChilds && status === 404 ? "/" : location.pathname + location.search);
  });

  document.addEventListener("htmx:beforeOnLoad", (event) => {
    const { xhr, requestConfig } = event.detail;
    if (isAChilds && unsent && requestConfig !== unsent) return event.preventDefault();
    if (xhr.status >= 400) return;
    if (requestConfig === unsent) unsent = null;
    if (!unsent) clearTimeout(retry);
    say(null);
    faults = 0;
    if (wanted) go();
  });

  // A link with no connection would put the browser's error page in the place of ours.
  function go() {
    const control = wanted;
    clearTimeout(probe);
    if (control.href) location.assign(control.href);
    else control.click();
    wanted = null;
  }

  function reach() {
    clearTimeout(probe);
    probe = setTimeout(() => (say(trouble || "offline"), reach()), RETRY_MS);
    // The form's own repeats will tell, unless only the teacher can help.
    if (unsent && trouble !== "disk-full") return;
    fetch("/healthz", { method: "HEAD" }).then(
      () => wanted && (say(null), go()),
      () => wanted && say("offline"),
    );
  }

  addEventListener("click", (event) => {
    const control = event.target.closest("a[href], button");
    if (!isAChilds || !control || event.defaultPrevented) return;
    const isPlain = control.href || (control.type === "submit" && control.form && !control.form.hasAttribute("hx-post"));
    // One device goes from page to page in every turn, with no poll to tell of the connection. Nor
    // have a phone's tiles one.
    const isInDoubt = unsent || trouble || !navigator.onLine || document.body.matches(".one_device, .phone");
    if (!isPlain || !isInDoubt || (control === wanted && !event.isTrusted)) return;
    event.preventDefault();
    wanted = control;
    reach();
  });
})();
