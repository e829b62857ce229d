import { html } from "hono/html";
import { text } from "../../../engine/input.ts";
import { count } from "../../../text/figures.ts";
import { wordDiff } from "../../../text/word-diff.ts";
import { row, textArea } from "../../../ui/web/forms.ts";
import type { Done, Page, Visit } from "../../../ui/web/page.ts";
import { diff, folded, section } from "../../../ui/web/parts.ts";
import { inputFor, read } from "../../../ui/web/sent.ts";
import * as operations from "../../operations.ts";
import { setAsideLine } from "../lines.ts";
import { withImpact } from "./impact.ts";

function editing(
  visit: Visit,
  input: { scene: number; text: string; base: string },
  what = `Save scene ${input.scene}`,
): Promise<Page | Done> {
  const back = `/scenes/${input.scene}`;
  const present = operations.textToEdit(visit.book, { scene: input.scene, force: true }).text;
  return withImpact(visit, {
    what,
    act: `${back}/edit`,
    back,
    operation: operations.edit,
    input,
    typed: ["text"],
    detail: [
      section("What changes", html`<div class="prose">${diff(wordDiff(present, input.text))}</div>`),
      folded("Go on editing", [
        textArea("Text", "text", 22, { value: input.text }),
        row(html`<button name="again" value="yes">Preview again</button>`),
      ]),
    ],
    done({ changed, setAside }) {
      if (!changed) return "The text is as it was.";
      const done = "Your text is in the book. The next run reads it, and rechecks the scenes that it touches.";
      return setAside ? `${done} ${setAsideLine(setAside)}` : done;
    },
  });
}

export const editScene = (visit: Visit) =>
  editing(visit, {
    ...inputFor(operations.edit, visit.sent, "scene", "text"),
    ...read(visit.sent, { base: text("its hash") }),
  });

/** It puts the old text back as a new edit, so that the scenes written since then stay. */
export function undoEdit(visit: Visit): Promise<Page | Done> {
  const { book, sent } = visit;
  const { scene, text } = operations.beforeEdit(book, inputFor(operations.beforeEdit, sent, "revision"));
  return editing(
    visit,
    { scene, text, base: operations.textToEdit(book, { scene, force: true }).base },
    `Put back the earlier text of scene ${scene}`,
  );
}

export function rewriteScene(visit: Visit): Promise<Page | Done> {
  const input = inputFor(operations.rewrite, visit.sent, "scene", "note", "repair");
  const back = `/scenes/${input.scene}`;
  return withImpact(visit, {
    what: `${input.repair ? "Repair" : "Rewrite"} scene ${input.scene}`,
    act: `${back}/rewrite`,
    back,
    operation: operations.rewrite,
    input,
    detail: input.note && html`<p class="blurb" dir="auto">${input.note}</p>`,
    done: () => "Ordered. The scene keeps this text until a run has a new one accepted.",
  });
}

export async function withdrawRewrite({ book, sent, options }: Visit): Promise<Done> {
  await operations.cancelRewrite(book, { ...inputFor(operations.cancelRewrite, sent, "scene"), force: true }, options);
  return { notice: "The rewrite is withdrawn." };
}

export async function recheck({ book, options }: Visit): Promise<Done> {
  const { scenes } = await operations.recheck(book, {}, options);
  return { notice: `The next run rechecks ${count(scenes, "scene")}.` };
}
