// The waiting page has the address of the page that was asked for, so a reload goes back to that.
(() => {
  const RETRY_MS = 2000;
  const SILENT_MS = 8000;

  async function reach() {
    const limit = new AbortController();
    setTimeout(() => limit.abort(), SILENT_MS);
    const answer = await fetch("/healthz", { method: "HEAD", signal: limit.signal }).catch(() => null);
    // The site's own 503 has a page to show, with the cause.
    if (answer && answer.status <= 503 && answer.status !== 502) location.reload();
    else setTimeout(reach, RETRY_MS);
  }

  setTimeout(reach, RETRY_MS);
  document.querySelector("button").addEventListener("click", () => location.reload());
})();
