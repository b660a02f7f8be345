// Shows the rows of the targeted view. The rules in <noscript> do the same, but a browser takes
// seconds over thousands of them.
const rule = document.head.appendChild(document.createElement("style"));
function show() {
  const view = location.hash.slice(1);
  const rows = view === "all" ? "tr" : `.${CSS.escape(view)}`;
  rule.textContent = `#list ${rows} { display: table-row; }`;
}
addEventListener("hashchange", show);
show();

// Older browsers have no style that prints a folded part open.
const unfolded = [];
addEventListener("beforeprint", () => {
  unfolded.push(...document.querySelectorAll("details:not([open])"));
  for (const part of unfolded) part.open = true;
});
addEventListener("afterprint", () => {
  for (const part of unfolded.splice(0)) part.open = false;
});
