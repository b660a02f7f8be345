// Shows a position that Python has drawn, for the table and the replay alike.
const $ = (id) => document.getElementById(id);

/** An element. Strings among its children stay text. */
function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** A part of a picture names its moves by their texts, or by their first words. */
const standsFor = (part, move) => part.dataset.moves.split("|").some((start) => `${move} `.startsWith(`${start} `));

/** The first panel leads, and the rest go beside or below it. With no panel, there is text. */
function drawBoard({ panels, text }) {
  const [lead, ...rest] = panels.map((svg) => make("div", { className: "panel", innerHTML: svg }));
  const others = rest.length ? [make("div", { className: "rest" }, ...rest)] : [];
  $("board").dataset.panels = panels.length;
  $("board").replaceChildren(lead ?? make("pre", { tabIndex: 0 }, text), ...others);
}
