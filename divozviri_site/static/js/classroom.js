// Conveniences on the teacher's pages. Each of them works without this.
(() => {
  for (const button of document.querySelectorAll("[data-copy-link]")) {
    const field = button.previousElementSibling;
    button.hidden = false;
    button.addEventListener("click", async () => {
      field.select();
      // Browsers offer the clipboard only over HTTPS, and a class network is plain HTTP.
      const written = await navigator.clipboard?.writeText(field.value).then(() => true, () => false);
      if (!written && !document.execCommand("copy")) return;
      button.lastElementChild.textContent = button.dataset.copyLink;
      document.getElementById("announcer").textContent = button.dataset.copyLink;
    });
  }

  const zones = document.querySelector("[data-own-time-zone] [name=time_zone]");
  const own = zones && Intl.DateTimeFormat().resolvedOptions().timeZone;
  // A browser that hides its zone says UTC.
  if (own?.includes("/") && [...zones.options].some((option) => option.value === own)) zones.value = own;
})();
