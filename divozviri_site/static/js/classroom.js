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

  const zones = document.querySelector("[data-own-time-zone] [name=time_zone]");
  const own = zones && Intl.DateTimeFormat().resolvedOptions().timeZone;
  // A browser that hides its zone says UTC.
  if (own && own.includes("/") && [...zones.options].some((option) => option.value === own)) zones.value = own;
})();
