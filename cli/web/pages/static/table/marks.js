// Finds the parts of the picture that stand for a move, and puts signs on them.
export const parts = () => [...$("panels").querySelectorAll("[data-moves]")];

/** `sign` is "star" or "cross". */
export function markMove(move, sign) {
  for (const part of move ? parts() : []) if (standsFor(part, move)) addSign(part, sign);
}

/** Numbers a hint's moves. A part that stands for several of them gets the best one's number. */
export function markRanks(moves) {
  for (const part of parts()) {
    const rank = moves.findIndex((move) => standsFor(part, move)) + 1;
    if (rank) addSign(part, "rank", rank);
  }
}

/** It goes last in the picture, so that nothing covers it, and near the part's corner, so that it covers little. */
function addSign(part, sign, rank) {
  const [picture, box] = [part.closest(".panel > svg"), part.getBoundingClientRect()];
  if (!(rank > 1)) part.classList.add("marked");
  if (!box.width) return;
  const inFromCorner = (share) => new DOMPoint(box.x + box.width * (sign === "cross" ? 1 - share : share), box.y + box.height * share);
  const onPart = [0.1, 0.2].map(inFromCorner).find(({ x, y }) => part.contains(document.elementFromPoint(x, y)));
  const { x, y } = (onPart ?? inFromCorner(0.3)).matrixTransform(picture.getScreenCTM().inverse());
  const drawn = $("signs").content.querySelector(`.${sign}`).cloneNode(true);
  drawn.setAttribute("transform", `translate(${x} ${y}) scale(.75)`);
  if (rank) drawn.lastChild.textContent = rank;
  picture.append(drawn);
}
