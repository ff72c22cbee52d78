// Replays recorded frames. Cards are moved and relabelled, never redrawn.
const stillness = matchMedia("(prefers-reduced-motion: reduce)");
const FRAME_MS = 2400;

function reorder(holder, order) {
  const cards = order.map((id) => [...holder.children].find((card) => card.dataset.card === id));
  if (cards.every((card, place) => card === holder.children[place])) return;
  const before = cards.map((card) => card.getBoundingClientRect());
  holder.append(...cards);
  if (stillness.matches) return;
  cards.forEach((card, place) => {
    const now = card.getBoundingClientRect();
    const from = `translate(${before[place].left - now.left}px, ${before[place].top - now.top}px)`;
    card.animate({ transform: [from, "none"] }, { duration: 700, easing: "cubic-bezier(.3, 0, .2, 1)" });
  });
}

function setUp(figure) {
  const steps = [...figure.querySelectorAll(".steps button")];
  const button = figure.querySelector(".play");
  let timer = null;
  let touched = false;

  function show(frame) {
    figure.style.setProperty("--frame", frame);
    steps.forEach((step, number) => step.setAttribute("aria-pressed", number === frame));
    for (const part of figure.querySelectorAll("[data-frames]")) {
      part.classList.toggle("shown", part.dataset.frames.split(" ").includes(String(frame)));
    }
    reorder(figure.querySelector(".cards"), JSON.parse(steps[frame].dataset.order));
  }

  function stop() {
    clearTimeout(timer);
    timer = null;
    button.textContent = "Play";
  }

  function play(frame) {
    show(frame);
    if (frame === steps.length - 1) return stop();
    button.textContent = "Pause";
    timer = setTimeout(play, FRAME_MS, frame + 1);
  }

  steps.forEach((step, frame) => step.addEventListener("click", () => (stop(), show(frame))));
  button.addEventListener("click", () => (timer ? stop() : play(0)));
  figure.addEventListener("click", () => (touched = true));
  const watcher = new IntersectionObserver(
    (sightings) => {
      if (!sightings.some((sighting) => sighting.isIntersecting)) return;
      watcher.disconnect();
      if (!stillness.matches && !touched) play(0);
    },
    { threshold: 0.6 },
  );
  watcher.observe(figure);
}

document.querySelectorAll(".replay").forEach(setUp);
