// Soft sounds for what the stage shows as [data-sound]. They are off until the child asks.
(() => {
  const button = document.getElementById("sound");
  if (!button) return;
  const TUNES = { right: [659, 880], slip: [440], held: [392, 523, 659], banked: [523, 659, 784, 1047] };
  const NOTE_SECONDS = 0.12;
  let audio;

  const isOn = () => button.getAttribute("aria-pressed") === "true";

  function play(tune) {
    audio ??= new AudioContext();
    TUNES[tune].forEach((pitch, place) => {
      const start = audio.currentTime + place * NOTE_SECONDS;
      const tone = new OscillatorNode(audio, { frequency: pitch });
      const volume = new GainNode(audio, { gain: 0 });
      volume.gain.setTargetAtTime(0.08, start, 0.01);
      volume.gain.setTargetAtTime(0, start + NOTE_SECONDS, 0.06);
      tone.connect(volume).connect(audio.destination);
      tone.start(start);
      tone.stop(start + 0.6);
    });
  }

  button.setAttribute("aria-pressed", sessionStorage.getItem("sound") === "true");
  button.addEventListener("click", () => {
    button.setAttribute("aria-pressed", !isOn());
    sessionStorage.setItem("sound", isOn());
    if (isOn()) play("right");
  });

  document.addEventListener("stage:shown", ({ detail }) => {
    const tune = detail.querySelector("[data-sound]")?.dataset.sound;
    if (tune && isOn()) play(tune);
  });
})();
