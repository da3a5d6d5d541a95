// The list of indexed articles.

import { get, url } from "./api.js";
import { counted, dotted, field, fill, h, input } from "./dom.js";
import { dropZone } from "./drop.js";
import { go } from "./router.js";

const PAGE = 50;

export function articleList(articles) {
  const item = ({ id, title, journal, year, species = [], full_text = true }) => {
    const about = dotted(id, journal, year, species.join(", "), !full_text && "abstract only");
    return h("li", null, h("a", { href: url("/article", { id }) }, title || id), h("p.about", null, about));
  };
  return h("ul.articles", null, articles.map(item));
}

/** Links to the pages before and after, for a view with an `offset` parameter. */
export function pager({ parameters }, total) {
  const offset = Number(parameters.offset) || 0;
  const link = (label, to) => h("a", { href: url(location.pathname, { ...parameters, at: "", offset: to }) }, label);
  const before = offset > 0 && link("Previous", Math.max(offset - PAGE, 0));
  return h("p.row", null, before, offset + PAGE < total && link("Next", offset + PAGE));
}

export async function articlesView(view) {
  const { find, offset } = view.parameters;
  const box = input("find", find, "Words of the title, or an id");
  const onsubmit = (event) => {
    event.preventDefault();
    go(url("/articles", { find: box.value }));
  };
  view.title("Articles");
  const { total, articles } = await get("/articles", { find, offset, limit: PAGE });
  const form = h("form.row", { onsubmit }, field("Find an article", box), h("button", null, "Find"));
  const page = [view.status.articles ? form : dropZone(), articleList(articles), pager(view, total)];
  fill(view.root, h("div.page", null, h("h1", null, counted(total, "article")), page));
}
