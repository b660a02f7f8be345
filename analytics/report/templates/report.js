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
