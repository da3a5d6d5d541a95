// One article: its whole text, and beside it the proteins, suggested terms and method passages.

import { get } from "./api.js";
import { keyOf } from "./card.js";
import { Deck } from "./deck.js";
import { button, capital, dotted, fill, h } from "./dom.js";
import { Editor } from "./editor.js";
import { reasonsIn } from "./marks.js";
import { complain, failure } from "./messages.js";
import { findProtein, proteinPanel } from "./proteins.js";
import { current, parameters, remember } from "./router.js";
import { ArticleText } from "./text.js";

// A curator can judge a few unlikely terms faster than an empty list, so the threshold does not apply to them.
const TERMS = 5;
const MORE = 10;
const SEARCHED = 5;

export async function articleView(view) {
  const { id, at, edit } = view.parameters;
  const article = await get("/article", { id });
  const text = new ArticleText(article.paragraphs);
  const deck = new Deck(view, { onEdit: startEditing, onChoose: showEvidence, onSave: highlight });
  const add = button("New annotation", annotate, { key: "n", onmousedown: (event) => event.preventDefault() });
  const [named, groups] = [h("section"), h("div", null, h("p.about.waiting", null, "Reading the article…"))];
  const [side, editing] = [h("div", null, named, groups, add), h("div")];
  const tops = { suggest: TERMS };
  let [proteins, editor, loads] = [[], null, 0];

  view.title(article.title || article.id);
  fill(view.root, h("div.split", null, textPane(article, text), h("aside", { "aria-label": "Annotations" }, side, editing)));
  const keys = Object.assign(view.keys, { n: annotate });
  view.refresh = () => editor || deck.keepingPlace(load);
  view.unsaved = () => editor?.changed;

  const chosenProtein = () => parameters().protein ?? proteins[0]?.name;
  const asking = (query) =>
    article.indexed ? get("/cards", { ...query, article: article.id }).catch((error) => ({ error })) : null;

  async function load(decisions) {
    const turn = (loads += 1);
    const { task, go, method, text: words, taxon, protein: typed } = parameters();
    const protein = chosenProtein();
    fill(named, proteinPanel(proteins, protein, chooseProtein));
    const [searched, terms, methods, decided] = await Promise.all([
      task && asking({ task, protein: typed, taxon, go, method, text: words, top: 50 }),
      protein && asking({ task: "suggest", protein, taxon, top: tops.suggest }),
      asking({ task: "methods", top: tops.methods }),
      decisions ?? get("/article", { id: article.id }).then((fresh) => Object.assign(article, fresh).decisions),
    ]);
    if (turn !== loads) return;
    // A search for any term or method adds only the row that led here, and only if the groups below lack it.
    const below = [terms, methods].flatMap((found) => found?.cards ?? []).map(keyOf);
    const leading = (card, place) => (go || words ? place < SEARCHED || keyOf(card) === at : keyOf(card) === at && !below.includes(at));
    const fromSearch = searched?.cards?.filter(leading) ?? [];
    const shown = new Set([fromSearch, terms?.cards, methods?.cards].flatMap((cards) => cards ?? []).map((card) => card.decision));
    const others = decided.filter((card) => !shown.has(card.decision));
    fill(
      groups,
      fromSearch.length > 0 && group("From your search", { cards: fromSearch }),
      terms && group(`GO terms for ${protein}`, terms, "suggest"),
      methods && group("Interaction methods", methods, "methods"),
      others.length > 0 && group(article.indexed ? "Your other decisions" : "Your decisions", { cards: others }),
    );
  }

  function group(title, { cards = [], empty_because, error }, task) {
    const more = async () => {
      tops[task] = cards.length + MORE;
      await view.refresh().catch(complain);
    };
    const hasMore = task && !error && cards.length >= (tops[task] ?? 0);
    return h(
      "section",
      { "aria-label": title },
      h("div.group-head", null, h("h2", null, title), hasMore && button("Show more", more, { kind: "quiet" })),
      error ? failure(error) : !cards.length && h("p.about", null, capital(empty_because ?? "no evidence")),
      cards.map((card) => deck.element(card)),
    );
  }

  async function chooseProtein(protein, taxon) {
    remember({ protein, taxon, task: "", go: "", method: "", text: "" });
    tops.suggest = TERMS;
    await load().catch(complain);
    deck.restore();
  }

  function highlight() {
    if (view !== current) return;
    const card = editor ? null : deck.chosen;
    const placed = (cards) => cards.flatMap((each) => each.annotation.quotes).filter((quote) => text.holds(quote));
    const mentions = findProtein(proteins, chosenProtein())?.mentions ?? [];
    text.highlight([
      ...mentions.map(([paragraph, start, end]) => ({ paragraph, start, end, kind: "mention" })),
      ...placed(deck.cards.filter((each) => each.verdict === "accepted")).map((quote) => ({ ...quote, kind: "kept" })),
      ...placed(card ? [card] : []).flatMap((quote) => [{ ...quote, kind: "evidence" }, ...reasonsIn(card, quote)]),
    ]);
  }

  function showEvidence(card) {
    highlight();
    if (card) text.scrollTo(card.annotation.quotes[0]);
  }

  function annotate() {
    const quotes = text.selected();
    const known = findProtein(proteins, chosenProtein());
    // The suggestions have the gene as the curator may have corrected it.
    const like = deck.cards.find((card) => card.annotation.protein === known?.name)?.annotation;
    const gene = { protein: chosenProtein() ?? "", gene: like?.gene ?? "", taxon: like?.taxon || String(known?.taxon ?? "") };
    getSelection().removeAllRanges();
    startEditing({ annotation: { ...article.blank, ...gene, quotes }, mentions: [] });
  }

  function startEditing(card) {
    const known = findProtein(proteins, chosenProtein());
    const start = card.annotation.term || card.annotation.protein ? {} : { protein: chosenProtein() ?? "", gene: known?.gene ?? "" };
    editor = new Editor({ ...card, annotation: { ...card.annotation, ...start } }, text, view.status, stopEditing);
    [side.hidden, view.keys] = [true, { Escape: () => editor.cancel(), Enter: () => editor.focus() }];
    fill(editing, editor.element);
    highlight();
    editor.begin();
  }

  async function stopEditing(saved) {
    [editor, side.hidden, view.keys] = [null, false, keys];
    fill(editing);
    text.choose([]);
    await deck.keepingPlace(load, saved ? keyOf(saved) : undefined).catch(complain);
  }

  proteins = await get("/article/proteins", { id: article.id });
  if (view !== current) return;
  await load(article.decisions);
  if (view !== current) return;
  deck.restore(at);
  if (edit) remember({ edit: "" });
  if (edit && deck.chosen && keyOf(deck.chosen) === at) startEditing(deck.chosen);
}

function textPane(article, text) {
  const about = dotted(article.journal, article.year, ...article.public_ids, !article.full_text && "abstract only");
  const gone = "This article has left the index. You are reading the copy that is kept with your decisions.";
  return h(
    "section.reading",
    { tabindex: "0", "aria-label": "Article text" },
    h("p.about", null, about || article.id),
    !article.indexed && h("p.notice", null, gone),
    text.element,
  );
}
