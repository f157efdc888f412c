// Conveniences on the teacher's pages. Each of them works without this.
(() => {
  for (const button of document.querySelectorAll("[data-copy-link]")) {
    const field = button.previousElementSibling;
    button.hidden = false;
    button.addEventListener("click", async () => {
      field.select();
      // Browsers offer the clipboard only over HTTPS, and a class network is plain HTTP.
      const { clipboard } = navigator;
      const written = clipboard && await clipboard.writeText(field.value).then(() => true, () => false);
      if (!written && !document.execCommand("copy")) return;
      button.lastElementChild.textContent = button.dataset.copyLink;
      document.getElementById("announcer").textContent = button.dataset.copyLink;
    });
  }

  // A double click would send a form twice, and hide the news of the first behind that of the second.
  const DOUBLE_CLICK_MS = 3000;
  const sentAt = new WeakMap();
  function sendOnce(event) {
    const form = event.target;
    if (event.defaultPrevented || form.method !== "post") return;
    if (Date.now() - sentAt.get(form) < DOUBLE_CLICK_MS) event.preventDefault();
    else sentAt.set(form, Date.now());
  }
  const main = document.querySelector(".masthead ~ main");
  if (main) main.addEventListener("submit", sendOnce);

  // Enter would send a family's form after its first child. It goes on, until a row is left empty.
  const row = document.querySelector(".child-row");
  const fields = row ? [...row.closest("form").querySelectorAll("input:not([type=hidden])")] : [];
  fields.forEach((field, place) => {
    field.setAttribute("enterkeyhint", "next");
    field.addEventListener("keydown", (event) => {
      const next = fields[place + 1];
      if (event.key !== "Enter" || !next || (!field.value && field.name.startsWith("child_"))) return;
      event.preventDefault();
      const folded = next.closest("details");
      if (folded) folded.open = true;
      next.focus();
    });
  });

  const zones = document.querySelector("[data-own-time-zone] [name=time_zone]");
  const own = zones && Intl.DateTimeFormat().resolvedOptions().timeZone;
  // A browser that hides its zone says UTC.
  if (own && own.includes("/") && [...zones.options].some((option) => option.value === own)) zones.value = own;
})();
