// Case, accents, hyphens and spaces make no difference to a search.
function plain(text) {
  return text.normalize("NFKD").toLowerCase().replace(/[\p{M}\s-]/gu, "");
}

const searchTexts = new WeakMap();

// Hides the elements whose text lacks a word of the query, and returns the others.
function filter(elements, query, textOf) {
  const words = query.split(/\s+/).map(plain);
  return [...elements].filter((element) => {
    if (!searchTexts.has(element)) searchTexts.set(element, plain(textOf(element)));
    element.hidden = !words.every((word) => searchTexts.get(element).includes(word));
    return !element.hidden;
  });
}

// A link would not do, since in a notebook's frame it leads to the notebook's own address.
function jumpTo(element) {
  element.scrollIntoView();
  element.focus({ preventScroll: true });
}

