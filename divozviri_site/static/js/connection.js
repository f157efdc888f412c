// When the server cannot be reached: say so, keep the page as it is, and send the request again.
// That is safe, because the server counts an answer or a move only once.
(() => {
  const RETRY_MS = 2000;
  const MOST_FAULTS = 10;
  let faults = 0;
  let retry;

  const say = (isLost) => (document.getElementById("offline").hidden = !isLost);

  function lost({ detail }) {
    say(true);
    document.dispatchEvent(new Event("connection:lost"));
    const { verb, path, formData, elt, target } = detail.requestConfig;
    // A poll comes round again by itself.
    if (verb !== "post") return;
    formData.delete("ms");
    const again = () => {
      if (elt.isConnected) htmx.ajax(verb, path, { source: elt, target, values: formData });
    };
    clearTimeout(retry);
    retry = setTimeout(again, RETRY_MS);
  }

  document.addEventListener("htmx:sendError", lost);
  document.addEventListener("htmx:timeout", lost);

  document.addEventListener("htmx:responseError", (event) => {
    // A refusal means that the page is out of date: someone else has signed in, say.
    // A 500 that keeps coming is a fault in that one request, which a fresh page gets past.
    const { status } = event.detail.xhr;
    if (status > 500 || (status === 500 && ++faults < MOST_FAULTS)) lost(event);
    else location.replace(location.pathname + location.search);
  });

  document.addEventListener("htmx:beforeOnLoad", ({ detail }) => {
    if (detail.xhr.status >= 400) return;
    say(false);
    faults = 0;
    if (detail.requestConfig.verb === "post") clearTimeout(retry);
  });
})();
