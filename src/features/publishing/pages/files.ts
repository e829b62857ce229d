import { html } from "hono/html";
import { count } from "../../../text/figures.ts";
import { checkField, choiceField, primary, textField } from "../../../ui/web/forms.ts";
import type { Done, Html, Visit } from "../../../ui/web/page.ts";
import { inputFor } from "../../../ui/web/sent.ts";
import * as operations from "../../operations.ts";

const FORMATS = {
  epub: ["EPUB", "application/epub+zip"],
  docx: ["Word", "application/vnd.openxmlformats-officedocument.wordprocessingml.document"],
  html: ["HTML", "text/html; charset=utf-8"],
  md: ["Markdown", "text/markdown; charset=utf-8"],
  txt: ["Plain text", "text/plain; charset=utf-8"],
} as const;

export const volumeChoices = (volumes: number): [string, string][] => [
  ["", "The whole serial"],
  ...Array.from({ length: volumes }, (_, i): [string, string] => [String(i + 1), `Volume ${i + 1}`]),
];

export const downloadForm = (base: string, volumes: number): Html => html`<form class="row" action="${base}/export">
  ${choiceField(
    "Format",
    "format",
    Object.entries(FORMATS).map(([ending, [name]]) => [ending, name]),
  )}
  ${choiceField("Extent", "volume", volumeChoices(volumes))}
  ${textField("Or one run of chapters", "chapters", { placeholder: "12-20", pattern: "\\d+(-\\d+)?" })}
  ${checkField("Only finished, approved chapters", "ready")}${primary("Download")}</form>`;

export const sending = (bytes: Uint8Array, headers: Record<string, string>) =>
  new Response(bytes as Uint8Array<ArrayBuffer>, { headers });

export async function download({ book, sent, apart }: Visit): Promise<Response> {
  const input = inputFor(operations.download, sent, "format", "volume", "chapters", "ready");
  const { name, bytes } = await apart(operations.download)(book, input);
  const disposition = `attachment; filename*=UTF-8''${encodeURIComponent(name)}`;
  return sending(bytes, { "Content-Type": FORMATS[input.format][1], "Content-Disposition": disposition });
}

export async function buildLibrary({ book, options, apart }: Visit): Promise<Done> {
  const built = await apart(operations.buildLibrary)(book, {}, options);
  return { at: "/publish", notice: `The library has ${count(built.chapters, "chapter")}. Open ${built.page}` };
}
