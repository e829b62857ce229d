import { html } from "hono/html";
import { Fault } from "../../../host/fault.ts";
import { count } from "../../../text/figures.ts";
import { errandNote } from "../../../ui/web/errand.ts";
import {
  button,
  choiceField,
  fileField,
  form,
  inlineForm,
  numberField,
  row,
  textField,
} from "../../../ui/web/forms.ts";
import type { Content, Done, Html, Page, Visit } from "../../../ui/web/page.ts";
import { badge, section } from "../../../ui/web/parts.ts";
import { inTwoSteps, priceSummary } from "../../../ui/web/preview.ts";
import { inputFor, uploadLimit } from "../../../ui/web/sent.ts";
import * as operations from "../../operations.ts";
import { sending, volumeChoices } from "./files.ts";

export const MOST_ART_BYTES = uploadLimit(operations.makeCovers);

const coverCard = (
  base: string,
  { name, stamp, variant, volume, inUse }: ReturnType<typeof operations.covers>[number],
): Html =>
  html`<figure>
    <a href="${base}/covers/${name}?full=1&v=${stamp}" download="${name}.jpg">
      <img src="${base}/covers/${name}?v=${stamp}" width="400" height="600" loading="lazy" alt="Download ${name}"></a>
    <figcaption class="row">
      ${inUse ? badge("in use", "good") : inlineForm(`${base}/cover-in-use`, [button("Use this"), variant > 0 && button("Delete", `${base}/delete-cover`)], { variant, volume })}
      ${volume > 0 && html`<small>Volume ${volume}</small>`}
    </figcaption>
  </figure>`;

export const coversSection = (visit: Visit, volumes: number, hasArtist: boolean): Content =>
  section(
    "Covers",
    errandNote(visit, "covers"),
    html`<div class="covers">${operations.covers(visit.book).map((cover) => coverCard(visit.base, cover))}</div>`,
    form(
      `${visit.base}/covers`,
      [
        row(
          numberField("How many", "variants", { value: 1 }),
          choiceField("For", "volume", volumeChoices(volumes)),
          fileField("Your own art, if any", "art", MOST_ART_BYTES),
        ),
        hasArtist && textField("Art direction", "direction", { placeholder: "What the picture should show" }),
        row(button("Make covers"), !hasArtist && html`<small>With no image model set up, they are abstract.</small>`),
      ],
      { asks: "yes" },
    ),
  );

export async function coverImage({ book, sent }: Visit): Promise<Response> {
  const input = inputFor(operations.coverImage, sent, "name", "full");
  return sending(await operations.coverImage(book, input), {
    "Content-Type": input.full ? "image/jpeg" : "image/png",
    "Cache-Control": "private, max-age=86400",
  });
}

export async function makeCovers(visit: Visit): Promise<Page | Done> {
  const { book, sent, options } = visit;
  const { upload, ...input } = inputFor(
    operations.makeCovers,
    { ...sent, upload: sent.art },
    "variants",
    "volume",
    "direction",
    "upload",
  );
  const making: Parameters<Visit["begin"]>[1] = async (own, given) => {
    const { covers, unmade } = await operations.makeCovers(own, { ...input, upload }, given);
    const made = `Made ${count(covers.length, "cover")}.`;
    if (unmade === 0) return made;
    const cause =
      operations.jobs(own).findLast(({ role, reason }) => role === "cover" && reason)?.reason ??
      operations.status(own).waiting[0]?.reason;
    throw new Fault(
      `${count(unmade, "cover")} could not be painted. ${cause ?? ""} ${covers.length > 0 ? made : ""}`.trim(),
    );
  };
  const isPainted = !upload && operations.publishable(book, {}, options).hasArtist;
  if (!isPainted || !sent.asks) return { at: "/publish", notice: await making(book, options) };
  return inTwoSteps(visit, {
    what: `Paint ${count(input.variants ?? 1, "cover")}`,
    act: "/covers",
    back: "/publish",
    hidden: { ...input, asks: true },
    preview: async () => ({ ...operations.paintingCost(book, { variants: input.variants }, options), token: "" }),
    summary: priceSummary,
    async make() {
      visit.begin("covers", making);
      return "The painting has begun.";
    },
  });
}

export async function useCover({ book, sent, options }: Visit): Promise<Done> {
  await operations.useCover(
    book,
    inputFor(operations.useCover, { variant: "0", ...sent }, "variant", "volume"),
    options,
  );
  return { at: "/publish", notice: "That cover is now in use." };
}

export async function deleteCover({ book, sent, options }: Visit): Promise<Done> {
  await operations.removeCover(
    book,
    inputFor(operations.removeCover, { ...sent, remove: sent.variant }, "remove", "volume"),
    options,
  );
  return { at: "/publish", notice: "That cover is deleted." };
}
