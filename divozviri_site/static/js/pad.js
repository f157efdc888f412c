// The picture pad sends its three taps in one request. A second tap takes a picture back.
(() => {
  const pad = document.querySelector("[data-pad]");
  if (!pad) return;
  const places = [...pad.querySelectorAll(".places span")];
  const tapped = () => [...pad.querySelectorAll("input[name=picture]")];

  pad.addEventListener("click", (event) => {
    const button = event.target.closest("button[name=picture]");
    if (!button) return;
    event.preventDefault();
    if (tapped().length === places.length) return;
    const earlier = tapped().find((input) => input.value === button.value);
    if (earlier) earlier.remove();
    else pad.append(Object.assign(document.createElement("input"), { type: "hidden", name: "picture", value: button.value }));
    button.setAttribute("aria-pressed", !earlier);
    places.forEach((place, index) => place.classList.toggle("filled", index < tapped().length));
    if (tapped().length === places.length) pad.submit();
  });
})();
