// Tells the style sheet what the dock holds. It does not rely on `:has`, which was new in Safari 15.4.
export function arrangeDock() {
  const isChoosing = !$("cancel").hidden;
  const states = {
    choosing: isChoosing,
    listing: isChoosing && $("moves").children.length > 0,
    crowded: $("moves").classList.contains("tight"),
    asking: !$("question").hidden,
    amending: !$("amending").hidden,
    noticing: $("notice").textContent !== "",
    hinting: $("notice").children.length > 1,
    idle: [...$("acting").children].every((part) => part.hidden || !part.hasChildNodes()),
  };
  for (const [name, holds] of Object.entries(states)) document.body.classList.toggle(name, holds);
}

export function isDockFull() {
  arrangeDock();
  return $("dock").scrollHeight > $("dock").clientHeight + 1;
}
