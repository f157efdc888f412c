// Soft sounds for what the stage shows as [data-sound]. The class's setting decides whether there
// is a button, and how it stands until the child taps it.
(() => {
  // On a shared tablet a choice lasts only until a page is not this child's.
  const child = document.body.dataset.pupil || "";
  let chooser, choice;
  try {
    [chooser, choice] = (sessionStorage.getItem("sound") || "").split(":");
    if (chooser !== child) sessionStorage.removeItem("sound");
  } catch (_refused) {
    // With no storage, each page begins with the class's setting.
  }

  const button = document.getElementById("sound");
  if (!button) return;
  const TUNES = {
    right: [659, 880],
    slip: [440],
    held: [392, 523, 659],
    banked: [523, 659, 784, 1047],
    grew: [392, 523, 659, 784, 659, 784, 1047],
  };
  const NOTE_SECONDS = 0.12;
  const LATE_MS = 500;
  let audio;

  const isOn = () => button.getAttribute("aria-pressed") === "true";

  function play(tune) {
    // Safari before 14.1 has only the prefixed name, and no constructors for nodes.
    audio = audio || new (window.AudioContext || window.webkitAudioContext)();
    // Before a page's first tap a browser may hold sound back, and would let it all out later.
    if (audio.state === "suspended") {
      const asked = performance.now();
      return audio.resume().then(() => performance.now() - asked < LATE_MS && play(tune));
    }
    TUNES[tune].forEach((pitch, place) => {
      const start = audio.currentTime + place * NOTE_SECONDS;
      const [tone, volume] = [audio.createOscillator(), audio.createGain()];
      tone.frequency.value = pitch;
      volume.gain.value = 0;
      volume.gain.setTargetAtTime(0.08, start, 0.01);
      volume.gain.setTargetAtTime(0, start + NOTE_SECONDS, 0.06);
      tone.connect(volume);
      volume.connect(audio.destination);
      tone.start(start);
      tone.stop(start + 0.6);
    });
  }

  if (choice && chooser === child) button.setAttribute("aria-pressed", choice);
  button.addEventListener("click", () => {
    button.setAttribute("aria-pressed", !isOn());
    try {
      sessionStorage.setItem("sound", `${child}:${isOn()}`);
    } catch (_refused) {
      // The choice then lasts as long as this page.
    }
    if (isOn()) play("right");
  });

  document.addEventListener("stage:shown", ({ detail }) => {
    // An ending also cheers its last answer, and growing is the greater news.
    const source = detail.querySelector("[data-sound=grew]") || detail.querySelector("[data-sound]");
    if (source && isOn()) play(source.dataset.sound);
  });
})();
