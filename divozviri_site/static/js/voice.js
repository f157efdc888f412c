// Reading aloud with the device's own voice. The buttons stay hidden where it has none.
(() => {
  const speech = window.speechSynthesis;
  if (!speech) return;
  const page = document.documentElement;

  // A voice that is not on the device would send the words to another host.
  const voice = () =>
    speech.getVoices().find((each) => each.localService && each.lang.toLowerCase().startsWith(page.lang));
  const offer = () => page.classList.toggle("speaks", Boolean(voice()));

  document.addEventListener("click", (event) => {
    if (!event.target.closest("[data-read-aloud]")) return;
    const lines = [...document.querySelectorAll("[data-speak]")].filter((line) => line.offsetParent);
    const words = new SpeechSynthesisUtterance(lines.map((line) => line.textContent).join(" "));
    Object.assign(words, { lang: page.lang, rate: 0.9 });
    words.voice = voice();
    speech.cancel();
    speech.speak(words);
  });

  speech.onvoiceschanged = offer;
  offer();
})();
