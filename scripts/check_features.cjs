// Looks up what the table, the home page, the replay and the report use in MDN's data on browsers.
//
// npm install --prefix /tmp/mdn @mdn/browser-compat-data@8 acorn@8 acorn-walk@8 css-tree@3
// NODE_PATH=/tmp/mdn/node_modules node scripts/check_features.cjs
//
// It exits with 1 if an oldest browser lacks a feature that is not listed here as harmless.
// CSS inside `@supports` is passed over.
// It goes by names, so it misses a new method that shares its name with an old one.
const { execFileSync } = require("node:child_process");
const { readFileSync } = require("node:fs");
const mdn = require("@mdn/browser-compat-data");
const acorn = require("acorn");
const walk = require("acorn-walk");
const cssTree = require("css-tree");

const OLDEST = { safari: 15.4, safari_ios: 15.4, chrome: 105, firefox: 121 };
const ECMASCRIPT = 2021; // All of its syntax is in those browsers, except looking behind in a pattern.
const FOLDERS = ["cli/web/pages", "replays/page", "analytics/report"];
const OUR_OWN = ["address", "first", "last", "lines", "maxHeight", "milliseconds", "since", "when"]; // Fields, not MDN's.
const HARMLESS = new Set([
  "<button autofocus>", // The dialog's first button has the focus.
  "<details name>", // Two games' forms can be open at once.
  "<input autocapitalize>", // It is only for a keyboard on the screen.
  ".inert", // A tap gets through, and is told that there is no connection.
  ...["cursor: default", "cursor: pointer", "cursor: progress"], // A touch screen has no cursor.
  "-webkit-tap-highlight-color", // It is only for a touch screen.
  ...["font-family: ui-monospace", "font-family: ui-rounded"], // The next font is used.
  ...["overflow-anchor", "overflow-anchor: none"], // Without it there is no anchoring to turn off.
  ...["scrollbar-width", "scrollbar-width: none"], // A scroll bar shows.
  ...["user-select", "print-color-adjust", "print-color-adjust: exact"], // Each has a prefixed twin.
  ...["@page", "break-after: avoid"], // A printed page has the browser's own margins and breaks.
]);

function lacking(feature) {
  const isPlain = (way) => !way.flags && !way.prefix && !way.alternative_name;
  const number = (version) => parseFloat(String(version).replace("≤", ""));
  const has = ([browser, oldest]) =>
    [feature.__compat.support[browser]].flat().some((way) => isPlain(way) && number(way.version_added) <= oldest && !(number(way.version_removed) <= oldest));
  return Object.entries(OLDEST).filter((each) => !has(each)).map(([browser]) => browser);
}

/** Every feature under the given trees, by its own name. */
function byName(trees, found = new Map()) {
  for (const [key, feature] of trees.flatMap(Object.entries)) {
    if (key === "__compat") continue;
    found.set(key, [...(found.get(key) ?? []), feature]);
    byName([feature], found);
  }
  return found;
}

const cssFunctions = byName([mdn.css.types]);
const members = byName([mdn.api, mdn.javascript.builtins]);
const globals = new Map([mdn.api.Window, mdn.api, mdn.javascript.builtins].flatMap(Object.entries));

// Each of these calls `use(name, ...features)` with what a name in the text could stand for.

function readCss(text, use) {
  cssTree.walk(cssTree.parse(text, { parseCustomProperty: true }), function ({ type, name, property, unit }) {
    if (type === "Atrule" && name === "supports") return this.skip;
    const owner = this.declaration?.property;
    if (type === "Declaration") use(property, mdn.css.properties[property]);
    if (type === "Identifier" && owner) use(`${owner}: ${name}`, mdn.css.properties[owner]?.[name]);
    if (type.startsWith("Pseudo")) use(`:${name}`, mdn.css.selectors[name]);
    if (type === "Function") use(`${name}()`, ...(cssFunctions.get(name) ?? []));
    if (type === "Atrule") use(`@${name}`, mdn.css["at-rules"][name]);
    if (type === "Feature") use(`@media ${name}`, mdn.css["at-rules"].media[name]);
    if (type === "FeatureRange") use("@media with < or >", mdn.css["at-rules"].media.range_syntax);
    if (type === "NestingSelector") use("&", mdn.css.selectors.nesting);
    if (type === "Dimension") use(unit, mdn.css.types.length[unit.startsWith("cq") ? "container_query_length_units" : unit]);
  });
}

function readScript(text, use) {
  walk.full(acorn.parse(text, { ecmaVersion: ECMASCRIPT, sourceType: "module" }), ({ type, name, object, property, computed, regex }) => {
    if (type === "Identifier" && name.length > 4) use(name, globals.get(name));
    if (/\(\?<[=!]/.test(regex?.pattern)) use("(?<=)", mdn.javascript.regular_expressions.lookbehind_assertion);
    if (type !== "MemberExpression" || computed || OUR_OWN.includes(property.name)) return;
    const owner = globals.get(object.name);
    const own = owner?.[`${property.name}_static`] ?? owner?.[property.name];
    use(`.${property.name}`, ...(own ? [own] : (members.get(property.name) ?? [])));
  });
}

function readHtml(text, use) {
  for (const [, tag, attributes] of text.matchAll(/<([a-zA-Z]+)([^>]*)>/g)) {
    const element = mdn.html.elements[tag] ?? mdn.svg.elements[tag];
    use(`<${tag}>`, element);
    for (const [name] of attributes.replace(/"[^"]*"|\{.*?\}/g, "").matchAll(/[\w-]+/g)) {
      use(`<${tag} ${name}>`, element?.[name] ?? mdn.html.global_attributes[name]);
    }
  }
}

const READERS = { css: readCss, js: readScript, html: readHtml };
const [used, faults] = [new Set(), new Set()];
process.chdir(`${__dirname}/..`);
for (const path of execFileSync("git", ["ls-files", ...FOLDERS], { encoding: "utf8" }).split("\n")) {
  READERS[path.split(".").pop()]?.(readFileSync(path, "utf8"), (name, ...features) => {
    const lacks = features.filter((each) => each?.__compat).map(lacking);
    if (lacks.length) used.add(name);
    if (lacks.length && lacks.every((each) => each.length) && !HARMLESS.has(name)) faults.add(`${path}: ${name} is not in ${lacks[0].join(", ")}`);
  });
}
console.log([...faults, `Of ${used.size} features, ${faults.size} are too new, by MDN's data ${mdn.__meta.version}.`].join("\n"));
process.exitCode = faults.size ? 1 : 0;
