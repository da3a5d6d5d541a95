// The fields of an annotation, and the remarks under them.

import { spoken } from "./card.js";
import { completing, labelled } from "./complete.js";
import { button, field, fill, h, input, options } from "./dom.js";

/** `own` has the editor's `list` of quotes, its `outcome`, and what to do on its events. */
export function editorForm({ annotation: made, relations = [] }, status, own) {
  const term = input("term", made.term && labelled({ name: made.term_name, id: made.term }), "A GO term or a method");
  const [protein, gene] = [input("protein", made.protein), input("gene", made.gene, "DATABASE:ID")];
  const taxon = input("taxon", made.taxon, "Name or taxon id");
  const partners = input("with_from", made.with_from.join(" | "), "Symbols or ids, split by |");
  const pickGene = (choice) => ([protein.value, gene.value, taxon.value] = [choice.name, choice.id, choice.species]);
  const pickPartner = (choice) => (partners.value = partners.value.replace(/[^|,\s][^|,]*$/, choice.id));
  const inSpecies = { taxon: () => taxon.value };
  const lastPartner = { ...inSpecies, typed: () => partners.value.split(/[|,]/).at(-1) };
  const codes = Object.entries(status.evidence_codes).map(([code, meaning]) => [code, `${code} – ${meaning}`]);
  const checked = (label, control) => field(label, control, h("div.remarks", { "aria-live": "polite" }));
  const row = (...fields) => h("div.row", null, fields);
  const negated = h("input", { type: "checkbox", name: "negated", checked: made.negated });
  return h(
    "form.editor",
    { "aria-label": "Annotation", onsubmit: own.onSave, onkeydown: own.onKey },
    h("h2", null, made.term ? "Edit the annotation" : "New annotation"),
    checked(
      "Term",
      completing(term, ["go", "method"], (choice) => (term.value = labelled(choice))),
    ),
    row(checked("Protein", completing(protein, ["protein"], pickGene, inSpecies)), checked("Database id", gene)),
    row(
      checked(
        "Species",
        completing(taxon, ["species"], (choice) => (taxon.value = choice.name)),
      ),
      checked("Reference", input("reference", made.reference, "PMID or DOI")),
    ),
    row(
      checked("Relation", h("select", { name: "relation" }, relationOptions(relations, made.relation))),
      checked("NOT", negated),
    ),
    row(
      checked(
        "Evidence code",
        h("select", { name: "evidence_code" }, options([["", "Choose…"], ...codes], made.evidence_code)),
      ),
      checked("With/from", completing(partners, ["protein"], pickPartner, lastPartner)),
    ),
    h(
      "div.field.for-quotes",
      null,
      h(
        "div.group-head",
        null,
        h("h3", null, "Sentences"),
        button("Choose by keyboard", own.onChoose, { kind: "quiet" }),
      ),
      own.list,
      h(
        "p.about",
        null,
        "Click sentences in the article to add or remove them. By keyboard: arrows, Space, then Enter.",
      ),
      h("div.remarks", { "aria-live": "polite" }),
    ),
    field("Note", input("note", made.note)),
    own.outcome,
    h("div.actions", null, h("button.primary", null, "Save and accept"), button("Cancel", own.onCancel)),
  );
}

export const relationOptions = (relations, chosen) =>
  options(
    relations.map((each) => [each, spoken(each)]),
    chosen,
  );

export function showRemarks(box, control, problems, hint) {
  const remarks = box.querySelector(".remarks");
  if (!remarks) return;
  const lines = problems.map((each) => h(each.blocks ? "p.broken" : "p.about", null, each.message));
  const shown = lines.length || !hint ? lines : [h("p.about", null, hint)];
  // Left alone if the same, or a screen reader would say it again at every key.
  if (remarks.textContent !== shown.map((line) => line.textContent).join("")) fill(remarks, shown);
  if (!control) return;
  control.ariaInvalid = String(problems.some((each) => each.blocks));
  control.setAttribute("aria-describedby", (remarks.id = `remarks-${control.name}`));
}
