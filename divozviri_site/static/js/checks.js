// In a check, the next question or pupil has its buttons where the last one had them. They wait a
// moment, or the second tap of a double tap would skip a question or mark a paper as all right.
(() => {
  const SETTLE_MS = 600;

  function settle() {
    for (const button of document.querySelectorAll("[data-settles]:enabled")) {
      button.disabled = true;
      setTimeout(() => (button.disabled = false), SETTLE_MS);
    }
  }

  settle();
  document.addEventListener("stage:drawn", settle);
})();
