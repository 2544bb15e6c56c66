// Shows one step of the replay at a time.

const slider = /** @type {HTMLInputElement} */ (document.getElementById("slider"));
const steps = [...document.querySelectorAll("section")];

/** @param {number} wanted */
function show(wanted) {
  const shown = Math.max(0, Math.min(wanted, steps.length - 1));
  const { scrollLeft, scrollTop } = (steps.find((step) => !step.hidden) ?? steps[0]).children[1];
  steps.forEach((step, number) => {
    step.hidden = number !== shown;
    // The neighbours are fetched ahead, so that a step does not flicker.
    if (Math.abs(number - shown) <= 2) step.querySelector("img")?.setAttribute("loading", "eager");
  });
  steps[shown].children[1].scrollTo(scrollLeft, scrollTop);
  slider.valueAsNumber = shown;
}

/** @param {number} by */
const move = (by) => show(slider.valueAsNumber + by);

slider.addEventListener("input", () => move(0));
document.getElementById("back")?.addEventListener("click", () => move(-1));
document.getElementById("forward")?.addEventListener("click", () => move(1));
document.addEventListener("keydown", (event) => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (by && !event.altKey && !event.metaKey) {
    event.preventDefault();
    move(by);
  }
});

document.getElementById("controls")?.removeAttribute("hidden");
show(steps.findIndex((step) => `#${step.id}` === location.hash));
