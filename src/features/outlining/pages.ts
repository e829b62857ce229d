import { html } from "hono/html";
import { text } from "../../engine/input.ts";
import { Fault } from "../../host/fault.ts";
import { digest } from "../../text/digest.ts";
import { form, primary, row, textArea, textField } from "../../ui/web/forms.ts";
import type { Done, Page, Visit } from "../../ui/web/page.ts";
import { heading, section } from "../../ui/web/parts.ts";
import { action, bookRoutes, page } from "../../ui/web/routes.ts";
import { inputFor, read } from "../../ui/web/sent.ts";
import * as operations from "../operations.ts";

const TEXTS = {
  outline: {
    label: "Outline",
    hint: "What is to happen, chapter by chapter or as loosely as you like. The plan follows it.",
    present: operations.outlineText,
    give: operations.giveOutline,
  },
  bible: {
    label: "Bible",
    hint: "Your world, cast and rules. They outrank what a model invents.",
    present: operations.bibleText,
    give: operations.giveBible,
  },
};

function sourcePage({ book, base }: Visit): Page {
  const { title, blurb, tags, warnings } = operations.listing(book);
  const listing = form(`${base}/listing`, [
    textField("Title", "title", { value: title }),
    textArea("Blurb", "blurb", 6, { value: blurb }),
    textField("Tags", "tags", { value: tags.join(", "), hint: "Parted by commas." }),
    textField("Content warnings", "warnings", { value: warnings.join(", ") }),
    row(primary("Save the listing")),
  ]);
  const texts = Object.entries(TEXTS).map(([name, { label, hint, present }]) => {
    const value = present(book);
    return section(
      label,
      form(
        `${base}/${name}`,
        [textArea(`Your ${name}`, "text", 12, { value, hint }), row(primary(`Save the ${name}`))],
        { base: digest(value) },
      ),
    );
  });
  return {
    title: "Your words",
    body: html`${heading("Your words", "What the book is written from. Where they disagree with a written page, the inbox asks you.")}
      ${texts}${section("Listing", listing)}`,
  };
}

const giving =
  ({ label, present, give }: (typeof TEXTS)[keyof typeof TEXTS]) =>
  async ({ book, sent, options }: Visit): Promise<Done> => {
    const typed = read(sent, { text: text("the text").default(""), base: text("the text that it began from") });
    if (typed.base !== digest(present(book)))
      throw new Fault(
        `The ${label.toLowerCase()} has changed since this page was drawn. Load the page again: your text will still be here.`,
      );
    await give(book, { text: typed.text }, options);
    return { notice: "Saved. The next run takes it in." };
  };

async function saveListing({ book, sent, options }: Visit): Promise<Done> {
  const lists = { tags: String(sent.tags ?? "").split(","), warnings: String(sent.warnings ?? "").split(",") };
  await operations.setListing(book, { ...inputFor(operations.setListing, sent, "title", "blurb"), ...lists }, options);
  return { notice: "The listing is saved." };
}

async function settle({ book, sent, options }: Visit): Promise<Done> {
  const input = inputFor(operations.settleDisagreement, sent, "id", "stands");
  await operations.settleDisagreement(book, input, options);
  return { notice: input.stands === "page" ? "The page stands." : "Your words stand. The next run rewrites the page." };
}

async function answerOffer({ book, sent, options }: Visit): Promise<Done> {
  const input = inputFor(operations.answerOffer, sent, "id", "decline");
  await operations.answerOffer(book, input, options);
  return { notice: input.decline ? "It is not locked." : "Locked." };
}

export const pages = bookRoutes()
  .get("/source", page(sourcePage))
  .post("/outline", ...action(giving(TEXTS.outline)))
  .post("/bible", ...action(giving(TEXTS.bible)))
  .post("/listing", ...action(saveListing))
  .post("/settle", ...action(settle))
  .post("/lock", ...action(answerOffer));
