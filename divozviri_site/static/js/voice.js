// Reading aloud with the device's own voice: at a tap, or by itself for a pupil whom the teacher has
// chosen. The button stays hidden where the device has no voice.
(() => {
  const speech = window.speechSynthesis;
  const { voice: reading, signs = "{}" } = document.body.dataset;
  if (!speech || reading === "never") return;
  const SIGNS = JSON.parse(signs);
  // What has been heard once is read again only to a child who has done nothing for so long.
  const REMINDER_MS = 8000;
  const page = document.documentElement;
  const heard = new Set();
  let screen;
  // The lines that wait for a voice to arrive, or for the first tap, before which a browser may refuse.
  let owed = [];
  let reminder;

  // A voice that is not on the device would send the words to another host.
  const voice = () =>
    speech.getVoices().find((each) => each.localService && each.lang.toLowerCase().startsWith(page.lang));
  const linesInSight = () =>
    [...document.querySelectorAll("[data-speak]")]
      .filter((line) => line.offsetParent && !line.closest("[data-frame], .pointing"))
      .map((line) => line.textContent.trim());
  // A sign stands alone, as punctuation does not.
  const inWords = (line) => line.split(/\s+/).map((word) => (word.length === 1 && SIGNS[word]) || word).join(" ");

  function say(lines) {
    owed = voice() ? [] : lines;
    if (owed.length || !lines.length) return;
    const words = new SpeechSynthesisUtterance(lines.map(inWords).join(" "));
    const spokenAt = screen;
    Object.assign(words, { lang: page.lang, rate: 0.9 });
    words.voice = voice();
    words.onerror = ({ error }) => {
      if (error === "not-allowed" && screen === spokenAt) owed = lines;
    };
    for (const line of lines) heard.add(line);
    speech.cancel();
    speech.speak(words);
  }

  function readTheScreen() {
    const lines = linesInSight();
    const form = document.querySelector(".call");
    const now = [form && form.id, ...lines].join();
    // A poll draws the same screen again.
    if (now === screen) return;
    [screen, owed] = [now, []];
    clearTimeout(reminder);
    speech.cancel();
    const fresh = lines.filter((line) => !heard.has(line));
    if (fresh.length) say(fresh);
    else reminder = setTimeout(() => say(lines), REMINDER_MS);
  }

  function offer() {
    page.classList.toggle("speaks", Boolean(voice()));
    if (owed.length) say(owed);
  }

  document.addEventListener("click", ({ target }) => {
    clearTimeout(reminder);
    if (target.closest("[data-read-aloud]")) say(linesInSight());
    else if (owed.length) say(owed);
  });
  document.addEventListener("keydown", () => clearTimeout(reminder));
  // Speech outlives its page, and the next page may be another child's.
  addEventListener("pagehide", () => speech.cancel());
  if (reading === "always") {
    document.addEventListener(document.getElementById("stage") ? "stage:ready" : "page:started", readTheScreen);
  }
  speech.onvoiceschanged = offer;
  offer();
})();
