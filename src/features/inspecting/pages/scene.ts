import { html } from "hono/html";
import { count, figure } from "../../../text/figures.ts";
import { wordDiff } from "../../../text/word-diff.ts";
import { button, form, inlineForm, numberField, primary, row, textArea, textField } from "../../../ui/web/forms.ts";
import type { Content, Html, Page, Visit } from "../../../ui/web/page.ts";
import {
  badge,
  diff,
  folded,
  heading,
  moment,
  money,
  moneySpent,
  section,
  spaced,
  table,
} from "../../../ui/web/parts.ts";
import { offer } from "../../../ui/web/remedy.ts";
import { inputFor } from "../../../ui/web/sent.ts";
import { contractTerms, findingNote } from "../../../ui/web/story.ts";
import { plainly } from "../../../ui/web/wording.ts";
import * as operations from "../../operations.ts";

const VERDICT_TONES = { accept: "good", repair: "warn", retake: "warn", park: "bad" } as const;

type Story = ReturnType<typeof operations.why>;

function originOf(takes: Story["takes"], i: number): string {
  const [before, take] = [takes[i - 1], takes[i]];
  if (take?.by === "operator") return before?.text === take.text ? "your decision" : "your text";
  if (take?.round) return "a repair";
  if (!before) return "the first draft";
  return takes.slice(0, i).some(({ verdict }) => verdict === "accept") ? "a rewrite" : "a fresh draft";
}

function takeCards({ prose }: Visit, at: string, { takes, hash: present }: Story): Html[] {
  return takes.map(({ round, verdict, by, reason, findings, text, hash, at: when }, i) => {
    const before = takes[i - 1];
    const isRevision = before && (round > 0 || by === "operator") && before.text !== text;
    const restorable = verdict === "accept" && present !== null && hash !== present;
    return html`<div class="card">
      <b>Version ${i + 1}: ${originOf(takes, i)}</b> ${badge(verdict, VERDICT_TONES[verdict])}
      ${verdict === "accept" && hash === present && badge("in the book", "accent")}
      <small>${plainly(reason)} ${moment(when)}.</small>
      ${findings.map((finding) => findingNote(finding))}
      ${isRevision ? folded("What changed", diff(wordDiff(before.text, text))) : folded("Its text", html`<div class="prose" dir="auto">${prose(text)}</div>`)}
      ${restorable && inlineForm(`${at}/edit`, button("Revert to this text…"), { text, base: present })}
    </div>`;
  });
}

function orderNote({ book, base }: Visit, scene: number): Content {
  const order = operations.orderedRewrite(book, { scene });
  const message =
    order && `A ${order.kind} is ordered, and the next run does it. ${order.note && `Your note: “${order.note}”`}`;
  return (
    message &&
    html`<div class="wait"><span dir="auto">${message}</span>${offer(base, { operation: "cancel-rewrite", args: { scene } })}</div>`
  );
}

function changes(base: string, { scene, text, hash, findings }: Story): Content {
  const at = `${base}/scenes/${scene}`;
  if (text === null || hash === null) return undefined;
  const canRepair = findings.some((finding) => !("dismissed" in finding && finding.dismissed !== null));
  return section(
    "Change it",
    html`<p class="about">Later scenes are kept. You will see what a change touches before it is made.</p>`,
    folded(
      "Edit the text yourself",
      form(`${at}/edit`, [textArea("Text", "text", 22, { value: text }), row(primary("Preview the edit"))], {
        base: hash,
      }),
    ),
    folded(
      "Have it rewritten",
      form(`${at}/rewrite`, [
        textField("What should be different", "note"),
        row(primary("Preview the rewrite"), canRepair && button("Only repair its findings", `${at}/rewrite?repair=1`)),
      ]),
    ),
    folded(
      "Insert a scene after it",
      form(
        `${base}/insert-scene`,
        [
          textField("What should happen in it", "note"),
          textArea("Or its text, if you have written it", "text", 8),
          row(primary("Preview the new scene")),
        ],
        { after: scene },
      ),
    ),
    folded("Move it, or take it out", [
      inlineForm(`${at}/move`, [
        numberField("To follow scene", "after", { least: 0, required: true }),
        button("Move…"),
      ]),
      inlineForm(`${at}/delete`, button("Take it out…")),
    ]),
  );
}

export function scenePage(visit: Visit): Page {
  const { book, base, sent } = visit;
  const seen = operations.why(book, inputFor(operations.why, sent, "scene"));
  const { scene, chapter, origin, summary, contract, findings, calls, cost, prompt, model } = seen;
  const at = `${base}/scenes/${scene}`;
  const tools = [
    scene > 1 &&
      html`<a class="button" rel="prev" href="${base}/scenes/${scene - 1}" aria-label="Previous scene">←</a>`,
    origin &&
      html`<a class="button" href="${base}/chapters/${chapter}#scene-${scene}">Read in chapter ${figure(chapter)}</a>`,
    scene < operations.extent(book).scene &&
      html`<a class="button" rel="next" href="${base}/scenes/${scene + 1}" aria-label="Next scene">→</a>`,
  ];
  const rows = calls.map((call) => [
    [spaced(call.step), call.sharedWith && ` (counted under scene ${call.sharedWith})`],
    call.model,
    call.state,
    ...[figure(call.inputTokens), figure(call.outputTokens), call.costUsd === null ? "no price" : money(call.costUsd)],
  ]);
  return {
    title: `Scene ${scene}`,
    body: html`${heading(`Scene ${figure(scene)}`, badge(origin ? `${origin} text` : "not accepted"), tools)}
        ${summary && html`<p class="blurb" dir="auto">${summary}</p>`}
        ${origin && orderNote(visit, scene)}${changes(base, seen)}
        ${
          findings.length > 0 &&
          section(
            "Findings",
            findings.map((finding) => findingNote(finding, base)),
          )
        }
        ${contract && section("Contract", contractTerms(visit, contract))}
        ${seen.takes.length > 0 && section("Versions", html`<div class="cards">${takeCards(visit, at, seen)}</div>`)}
        ${section(
          `${count(cost.calls, "call")}, ${moneySpent(cost)}`,
          table(["Step", "Model", "State", "#In", "#Out", "#Cost"], rows, "No model has been called for this scene."),
          prompt && folded(`The prompt, as sent to ${model}`, html`<pre>${prompt.system}\n\n${prompt.user}</pre>`),
        )}`,
  };
}
