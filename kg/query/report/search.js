// Keep the items of which a word begins with each word in the box. A noun's own card comes before the others.
const box = document.querySelector("#search");
const wordsOf = (text) => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
const items = [...document.querySelectorAll("[data-words]")].map((element) => ({
  element,
  words: wordsOf(element.dataset.words),
  name: wordsOf(element.dataset.name ?? ""),
}));

function search() {
  const asked = wordsOf(box.value);
  const matches = (words) => asked.every((start) => words.some((word) => word.startsWith(start)));
  for (const { element, words, name } of items) {
    element.hidden = !matches(words);
    element.style.order = asked.length && matches(name) ? -1 : 0;
  }
  document.body.classList.toggle("searching", asked.length > 0);
  const found = items.filter(({ element }) => !element.hidden).length;
  document.querySelector("#found").textContent = asked.length ? `${found || "Nothing"} found` : "";
}

box.addEventListener("input", search);
document.addEventListener("click", ({ target }) => {
  if (!target.matches("button.ask")) return;
  box.value = target.textContent;
  search();
  window.scrollTo(0, 0);
});
document.body.classList.add("scripted");
