// A page is plain forms until this upgrades it, which it does wholly or not at all. It is the end of
// site.js, so a browser that cannot load, parse or run the rest never comes here.
(() => {
  const page = document.documentElement;
  // In the head, before anything is drawn, so that the layout never jumps.
  page.classList.add("has-script");

  function start() {
    try {
      runScripts();
    } catch (fault) {
      page.classList.remove("has-script");
      throw fault;
    }
    page.removeAttribute("hx-disable");
    // Whatever takes a job away from the plain forms waits for this.
    document.dispatchEvent(new Event("page:started"));
  }

  // The page has been read by then, and htmx has not yet looked at it.
  document.addEventListener("readystatechange", start, { once: true });
})();
