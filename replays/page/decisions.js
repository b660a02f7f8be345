// A review's costly decisions, each shown on the board as its player saw it.

/** Shows the position before a decision, with the move that was played and the better one. */
function teach(decision) {
  show(decision.dataset.n - 1);
  $("now").hidden = true;
  $("lesson").replaceChildren(...decision.cloneNode(true).children);
  $("words").classList.add("teaching");
  compare(null);
  makeRoomForDock();
  const marks = $("board").querySelectorAll(".mark");
  (marks[marks.length - 1] ?? $("board")).scrollIntoView({ block: marks.length ? "center" : "start" });
}

/** Draws what the chosen option leaves, or with none chosen, marks both on the board. */
function compare(chosen) {
  const options = $("lesson").querySelectorAll(".option");
  options.forEach((option) => option.setAttribute("aria-pressed", option === chosen));
  draw(chosen ? chosen.dataset.board : shown);
  if (!chosen) options.forEach(mark);
}

/** Rings the parts of the picture that stand for an option's move. The rings differ in size. */
function mark(option) {
  const isBetter = option.matches(".better");
  for (const part of $("board").querySelectorAll("[data-moves]")) {
    if (!standsFor(part, option.dataset.move)) continue;
    const panel = part.closest(".panel");
    const [box, frame] = [part, panel].map((each) => each.getBoundingClientRect());
    const ring = make("span", { className: `mark ${isBetter ? "better" : "played"}` }, make("b", {}, isBetter ? "✓" : "✗"));
    ring.style.left = `${(100 * (box.left - frame.left)) / frame.width}%`;
    ring.style.top = `${(100 * (box.top - frame.top)) / frame.height}%`;
    ring.style.width = `${(100 * box.width) / frame.width}%`;
    ring.style.height = `${(100 * box.height) / frame.height}%`;
    panel.append(ring);
  }
}

addEventListener("click", ({ target }) => {
  const option = target.closest(".option");
  if (option?.closest("#lesson")) compare(option.getAttribute("aria-pressed") === "true" ? null : option);
  else if (option) option.parentNode.querySelector("a").click();
});
