// What a stretch of a book keeps doing that code can count alone.

import { runningProse } from "./running.ts";
import { GRAMMAR } from "./tells/across.ts";
import { type Span, type Word, wordKeys, words } from "./words.ts";

export interface Page {
  scene: number;
  text: string;
}

export interface Instance extends Span {
  scene: number;
}

export interface Recurrence {
  kind: "phrase" | "opening" | "exit";
  /** In lower case. */
  words: string;
  instances: Instance[];
}

const PHRASE_WORDS = 4;
/** A phrase counts once it is in so many scenes, and a way to open or close once it has this share of them. */
const LEAST_SCENES = 4;
const LEAST_SHARE = 0.25;
/** The words that make a scene's opening or its exit. */
const EDGE_WORDS = 25;
/** How much commoner a word must be at the edge than elsewhere. A lead's boat is in every scene, and that is no habit. */
const LEAST_LIFT = 4;

/** They end many a sentence, and say nothing of how a scene ends. */
const PARTICLES = new Set("round around away along across past behind under here still yet".split(" "));

const scenesOf = (instances: Instance[]): number => new Set(instances.map(({ scene }) => scene)).size;

/** The words of each page that are prose, and whether each could be part of a habit: a name cannot. */
function read(pages: readonly Page[]) {
  const all = pages.map(({ scene, text }) => ({ scene, text, words: words(runningProse(text)) }));
  const lower = new Set<string>();
  for (const { text, words } of all)
    for (const { start, key } of words) if (text[start] === text[start]?.toLowerCase()) lower.add(key);
  return { all, isPlain: ({ key }: Word) => lower.has(key) || GRAMMAR.has(key) };
}

function gather(found: Map<string, Instance[]>, key: string, instance: Instance): void {
  const earlier = found.get(key);
  if (earlier) earlier.push(instance);
  else found.set(key, [instance]);
}

const widestFirst = (found: Map<string, Instance[]>, least: number) =>
  [...found]
    .filter(([, instances]) => instances.length >= least && scenesOf(instances) >= least)
    .sort((a, b) => scenesOf(b[1]) - scenesOf(a[1]) || b[1].length - a[1].length);

/** Leaves out whatever mostly stands where an earlier one does, as the parts of one long phrase do. */
function apart(found: [string, Instance[]][], reach: number): [string, Instance[]][] {
  const kept: [string, Instance[]][] = [];
  const isNear = (a: Instance) => (b: Instance) => a.scene === b.scene && Math.abs(a.start - b.start) < reach;
  for (const [key, instances] of found.slice(0, 40)) {
    const taken = kept.flatMap(([, each]) => each);
    if (instances.filter((each) => taken.some(isNear(each))).length * 2 <= instances.length)
      kept.push([key, instances]);
  }
  return kept;
}

function phrases({ all, isPlain }: ReturnType<typeof read>): Recurrence[] {
  const found = new Map<string, Instance[]>();
  for (const { scene, text, words } of all) {
    for (let at = 0; at + PHRASE_WORDS <= words.length; at++) {
      const run = words.slice(at, at + PHRASE_WORDS);
      const [start = 0, end = 0] = [run[0]?.start, run.at(-1)?.end];
      if (run.filter(({ key }) => !GRAMMAR.has(key)).length < 2 || !run.every(isPlain)) continue;
      if (!/[.!?\n"“”]/.test(text.slice(start, end)))
        gather(found, run.map(({ key }) => key).join(" "), { scene, start, end });
    }
  }
  return apart(widestFirst(found, LEAST_SCENES), 40).map(([words, instances]) => ({
    kind: "phrase",
    words,
    instances,
  }));
}

function edges({ all, isPlain }: ReturnType<typeof read>, kind: "opening" | "exit"): Recurrence[] {
  const everywhere = new Map<string, number>();
  const found = new Map<string, Instance[]>();
  for (const { scene, words } of all) {
    for (const { key } of words) everywhere.set(key, (everywhere.get(key) ?? 0) + 1);
    const edge = kind === "opening" ? words.slice(0, EDGE_WORDS) : words.slice(-EDGE_WORDS);
    const span = { scene, start: edge[0]?.start ?? 0, end: edge.at(-1)?.end ?? 0 };
    const telling = edge.filter((word) => isPlain(word) && !GRAMMAR.has(word.key) && !PARTICLES.has(word.key));
    for (const key of new Set(telling.map(({ key }) => key))) gather(found, key, span);
  }
  const share = (all.length * EDGE_WORDS) / all.reduce((sum, { words }) => sum + words.length, 1);
  const lifted = widestFirst(found, Math.max(3, all.length * LEAST_SHARE)).filter(
    ([key, instances]) => instances.length >= LEAST_LIFT * share * (everywhere.get(key) ?? 0),
  );
  return apart(lifted, 1).map(([words, instances]) => ({ kind, words, instances }));
}

/** Ways to open and close first, and then phrases, the most widespread first. */
export function recurrences(pages: readonly Page[]): Recurrence[] {
  const reading = read(pages);
  return [...edges(reading, "exit"), ...edges(reading, "opening"), ...phrases(reading)];
}

/** Every place at which some words stand. */
export function placesOf(pages: readonly Page[], phrase: string): Instance[] {
  const keys = wordKeys(phrase);
  return pages.flatMap(({ scene, text }) => {
    const all = keys.length > 0 ? words(text) : [];
    return all.flatMap(({ start }, at) =>
      keys.every((key, i) => all[at + i]?.key === key)
        ? { scene, start, end: all[at + keys.length - 1]?.end ?? start }
        : [],
    );
  });
}

/** Whether some chapters are all but the same length. */
export const areAlike = (lengths: readonly number[]): boolean =>
  lengths.length >= 4 && Math.max(...lengths) <= 1.12 * Math.min(...lengths);
