import { isGame, knownAt } from "../../prompt/ledger.ts";
import type { View } from "../../store/view.ts";
import { type Claim, claim, type Definition, type Delta, defined, RESERVED, STORY } from "../../story/ledger.ts";
import { contractOf, lastChapterOf } from "../../story/plan.ts";
import { numberIn, objectKey, resolver } from "../../story/world.ts";
import { shortId } from "../../text/digest.ts";
import type { Flaw } from "../../text/flaw.ts";
import { locate } from "../../text/locate.ts";
import { slug } from "../../text/words.ts";
import { addCalendar } from "./calendar/reply.ts";
import type { Extracted } from "./extractor.ts";
import type { NumberEntry } from "./game/numbers.ts";
import { withNumbers } from "./game/score.ts";
import { type Again, formerReading, introduced, withOutliving } from "./identities.ts";
import { hearsaySlot, knownBy, tellings, withKnowers } from "./knowers.ts";

/** The chapter by whose end a promise opened now should be paid. A model says how far; code says when. */
function dueChapter(view: View, scene: number, horizon: Extracted["opened"][number]["horizon"]): number {
  const chapter = view.plan.chapterAt(scene)?.number ?? 1;
  const arc = view.plan.arcFrom(scene);
  const { arcChapters } = view.book.settings();
  const arcEnd = arc ? lastChapterOf(arc) : chapter;
  // The outline may already answer it in a later chapter, and a debt that fell due sooner would force the plot.
  if (horizon === "soon") return Math.max(chapter + 2, arc?.outline ? arcEnd : 0);
  if (horizon === "arc") return arcEnd >= chapter + 2 ? arcEnd : arcEnd + arcChapters;
  return arcEnd + 4 * arcChapters;
}

const PROMISE_MOVES = { advanced: "active", paid: "resolved", abandoned: "abandoned" } as const;

/**
 * Turns an extractor's reply into ledger entries. An entry whose quote is not in the text is a flaw. `labels` has the id
 * of each claim that the extractor was shown.
 */
export function compileExtraction(
  view: View,
  scene: number,
  text: string,
  reply: Extracted & { numbers?: NumberEntry[] },
  labels: Record<string, string> = {},
): { delta: Delta; flaws: Flaw[] } {
  const known = knownAt(view, scene);
  const own = view.places.sceneId(scene);
  const former = formerReading(view, scene);
  const entities = introduced(view, scene, reply.entities, known);
  const resolve = resolver([...entities, ...defined(former, "entity")], known);
  const definitions: Definition[] = entities.map((body) => ({ kind: "entity", body }));
  const claims: Claim[] = [];
  const flaws: Flaw[] = [];
  const idOf = (at: string, name: string): string => {
    const id = resolve(name)?.id;
    if (!id) flaws.push({ at, message: `"${name}" is neither an id shown nor a name under entities.` });
    return id ?? "";
  };
  const knowers = (names: string[]) => knownBy(names, resolve);
  const add = (at: string, quote: string, made: Claim) => {
    const span = locate(text, quote);
    if (span) claims.push({ ...made, span });
    else flaws.push({ at, message: `The quote "${quote}" is not in the scene. Copy its words exactly.` });
  };

  for (const [i, { entity, value, ended, flashback, passing, knownTo, quote, ...fact }] of reply.facts.entries()) {
    const at = `facts.${i}`;
    const predicate = known.predicate(slug(fact.predicate));
    // A fact under an undeclared predicate is still a fact.
    const object = predicate
      ? objectKey(predicate, fact.object, value, resolve)
      : slug(`${fact.predicate} ${fact.object}`);
    const made = claim(idOf(at, entity), predicate?.id ?? "detail", value, {
      object,
      ended,
      flashback,
      ...(passing && { passing }),
      ...knowers(knownTo),
    });
    // Without its sign, a change could be either a gain or a loss.
    const change = predicate?.type === "number" && /^[-−+]\d/.test(fact.change) ? numberIn(fact.change) : undefined;
    add(at, quote, change === undefined ? made : { ...made, change });
  }
  reply.events.forEach(({ actor, what, cause, effect, knownTo, quote }, i) => {
    const value = [what, cause && `Cause: ${cause}`, effect && `Effect: ${effect}`].filter(Boolean).join(" | ");
    const at = `events.${i}`;
    add(at, quote, claim(idOf(at, actor), RESERVED.did, value, { object: `${own}.${i + 1}`, ...knowers(knownTo) }));
  });
  for (const [i, { speaker, about, topic, value, knownTo, quote }] of reply.hearsay.entries()) {
    const at = `hearsay.${i}`;
    const who = idOf(at, speaker);
    // What has no id of its own is filed under whoever spoke of it.
    const [subject, matter] = resolve(about) ? [idOf(at, about), topic] : [who, `${about} ${topic}`];
    const slot = hearsaySlot(view, scene, subject, matter, who, claims);
    add(at, quote, claim(subject, RESERVED.hearsay, value, { ...slot, ...knowers(knownTo) }));
  }
  for (const [i, { fact, to, quote }] of reply.told.entries()) {
    const at = `told.${i}`;
    const [, id] = Object.entries(labels).find(([label]) => label === fact.replace(/\W/g, "")) ?? [];
    if (id) for (const telling of tellings(view, id, to, resolve)) add(at, quote, telling);
    else flaws.push({ at, message: `"${fact}" is not the label of a fact shown.` });
  }
  for (const [i, { character, quote }] of reply.lines.entries()) {
    const at = `lines.${i}`;
    add(at, quote, claim(idOf(at, character), RESERVED.said, quote, { object: String(own) }));
  }
  addCalendar(reply, { view, scene, idOf, knowers, add });
  // A slot that changes twice in a scene ends as the page leaves it, in whatever order the reply came.
  claims.sort((a, b) => (a.span?.start ?? 0) - (b.span?.start ?? 0));
  if (reply.time) claims.push(claim(STORY, RESERVED.time, reply.time));

  const open = view.ledger.open("promise", scene).map(({ id }) => id);
  for (const [i, { id, move, how, quote }] of reply.promises.entries()) {
    const at = `promises.${i}`;
    // A payoff can run over two scenes, and the first has closed the promise. That is no reason to ask again.
    if (!view.ledger.definition("promise", id, scene)) flaws.push({ at, message: `"${id}" is not an open promise.` });
    else if (open.includes(id)) {
      add(at, quote, claim(id, RESERVED.promise, PROMISE_MOVES[move]));
      if (move !== "advanced") add(at, quote, claim(id, "detail", how, { object: "outcome" }));
    }
  }
  let room = view.book.field("concluding") ? 0 : view.book.settings().maxOpenPromises - open.length;
  for (const { question, horizon, quote, was } of reply.opened as Again<Extracted["opened"][number]>[]) {
    const same = defined(former, "promise").find(({ id, text }) => id === was || text === question);
    const id = same?.id ?? `promise-${own}-${shortId(question).slice(0, 3)}`;
    // The book already counts on one that the scene had before, however many are open.
    if (definitions.some(({ body }) => body.id === id) || (!same && room <= 0)) continue;
    room -= 1;
    const body = { id, due: dueChapter(view, scene, horizon), ...same, text: question };
    definitions.push({ kind: "promise", body });
    // A promise whose quote cannot be found is still owed.
    claims.push(claim(id, RESERVED.promise, "planted", { span: locate(text, quote) ?? null }));
  }

  const chapter = view.plan.chapterAt(scene);
  const contract = chapter && contractOf(chapter, scene);
  const viewpoint = contract?.viewpoint;
  for (const [i, { id, reader, shown, stances, quote }] of reply.secrets.entries()) {
    const at = `secrets.${i}`;
    if (!known.has("secret", id)) {
      flaws.push({ at, message: `"${id}" is not a secret.` });
      continue;
    }
    // A reader does not forget.
    const was = view.ledger.slot(id, RESERVED.reader, "", scene)?.value;
    if (was !== "knows" && reader !== "far" && reader !== was) add(at, quote, claim(id, RESERVED.reader, reader));
    // What the page tells the reader, it tells the character through whom the page is seen.
    const learns = viewpoint && was !== "knows" && reader === "knows";
    if (learns && view.ledger.slot(id, RESERVED.stance, viewpoint, scene)?.value !== "conceals")
      add(at, quote, claim(id, RESERVED.stance, "knows", { object: viewpoint }));
    if (shown) add(at, quote, claim(id, RESERVED.shown, shown, { object: String(own) }));
    for (const [j, { character, stance }] of stances.entries())
      add(at, quote, claim(id, RESERVED.stance, stance, { object: idOf(`${at}.stances.${j}`, character) }));
  }
  const witnessed = withKnowers(view, scene, claims, reply.present, contract, resolve);
  const delta = withOutliving(view, scene, { definitions, claims: witnessed });
  const scored = isGame(view, scene) ? withNumbers(view, scene, text, delta, reply.numbers ?? []) : undefined;
  return { delta: scored?.delta ?? delta, flaws: [...flaws, ...(scored?.flaws ?? [])] };
}
