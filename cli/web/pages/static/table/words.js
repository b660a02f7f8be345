const words = JSON.parse($("words").textContent);

/** One of the page's texts, in its language, with values put in. */
export const say = (key, values) => words[key].replace(/\{(\w+)\}/g, (_all, name) => values[name]);
