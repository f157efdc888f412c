// The site on a phone's home screen, and the service worker that has the waiting page.
(() => {
  // Browsers have workers only over HTTPS and at localhost. A new release or language has a new
  // address, so the browser need never ask whether the old one has changed.
  const { worker } = document.body.dataset;
  function register() {
    navigator.serviceWorker.register(worker, { scope: "/", updateViaCache: "all" }).catch(() => {});
  }
  if (worker && "serviceWorker" in navigator) addEventListener("load", register);

  const install = document.querySelector("#install button");
  if (!install) return;
  addEventListener("beforeinstallprompt", (offer) => {
    offer.preventDefault();
    install.hidden = false;
    install.onclick = () => ((install.hidden = true), offer.prompt());
  });

  // A sign-in changes the token, and a sibling's link may have been lying open in another tab.
  document.querySelector(".children").addEventListener("submit", ({ target }) => {
    const cookie = /(?:^|; )csrftoken=(\w+)/.exec(document.cookie);
    if (cookie) target.elements.csrfmiddlewaretoken.value = cookie[1];
  });
})();
