import { basename } from "node:path";
import { html } from "hono/html";
import {
  choiceField,
  form,
  manuscriptField,
  numberField,
  primary,
  row,
  textArea,
  textField,
} from "../../../ui/web/forms.ts";
import { baseOf, type Done, type OuterVisit, type Page } from "../../../ui/web/page.ts";
import { folded, heading } from "../../../ui/web/parts.ts";
import { inputFor, uploadLimit } from "../../../ui/web/sent.ts";
import * as operations from "../../operations.ts";

export function startPage({ site }: OuterVisit): Page {
  const writers = operations.roster(site).map(({ name }): [string, string] => [name, name]);
  const fromBrief = form("/new", [
    textArea("Brief", "brief", 6, {
      placeholder: "A retired smuggler is made harbour inspector.",
      hint: "A sentence or a page. Left empty, the model chooses.",
    }),
    textField("Title", "title", { placeholder: "The model's choice" }),
    row(
      numberField("Scenes", "scenes", { placeholder: "24" }),
      numberField("Words a scene", "words", { placeholder: "900" }),
      choiceField("Voice", "writer", [["", "The model's own"], ...writers]),
    ),
    folded("Your own world, cast or outline", textArea("Bible", "bible", 8)),
    row(primary("Start the book")),
  ]);
  const upload = [
    manuscriptField("Manuscript", uploadLimit(operations.importBook)),
    textField("Title", "title", { placeholder: "From the file" }),
    folded("If it cannot be read", textField("Encoding", "encoding", { placeholder: "windows-1252" })),
    row(primary("See how it divides")),
  ];
  const fromUpload = form("/import", upload, { asks: "yes" });
  return {
    title: "Start a book",
    body: html`${heading("Start a book", "No model is called until you press Run.")}
      <div class="columns">
        <section class="card"><h2>From a brief</h2>${fromBrief}</section>
        <section class="card"><h2>From your manuscript</h2>${fromUpload}</section>
      </div>`,
  };
}

export async function startFromBrief({ site, sent }: OuterVisit): Promise<Done> {
  const input = inputFor(operations.createBook, sent, "title", "brief", "bible", "scenes", "words", "writer");
  const { path } = await operations.createBook(site, input);
  return { at: baseOf(basename(path)), notice: "The book is started." };
}
