import type { Settings } from "../../story/settings.ts";
import { countWords } from "../../text/words.ts";
import { median } from "./chapters/lines.ts";
import type { SceneText } from "./scenes.ts";

/** The book is to go on as it lately has. */
const RECENT_CHAPTERS = 20;
/** Shorter chapters are a sample or an outline, and say nothing of the book's length. */
const SHORTEST_CHAPTER = 300;
/** A longer stretch is written as several scenes that run on. */
const SCENE_WORDS = { least: 300, most: 1500 };
const MOST_SCENES = 12;

/** The words between the author's own breaks. */
function stretchesOf(scenes: SceneText[]): number[] {
  const stretches = [0];
  for (const { text, runsOn } of scenes) {
    stretches.push((stretches.pop() ?? 0) + countWords(text));
    if (!runsOn) stretches.push(0);
  }
  return stretches.filter(Boolean);
}

function lengthsOf(chapters: SceneText[][], given?: number): Partial<Settings> {
  const stretches = chapters.map(stretchesOf);
  const words = median(stretches.map((each) => each.reduce((a, b) => a + b, 0)));
  if (words < SHORTEST_CHAPTER) return {};
  const usual = given ?? Math.min(SCENE_WORDS.most, Math.max(SCENE_WORDS.least, median(stretches.flat())));
  const chapterScenes = Math.min(MOST_SCENES, Math.max(1, Math.round(words / usual)));
  return { chapterScenes, sceneWords: given ?? Math.min(5000, 10 * Math.round(words / chapterScenes / 10)) };
}

const SPEECH = /["“][^"“”\n]*["”]?|(?<!\p{L})[‘'](?:[^‘'’\n]|['’](?=\p{L}))*['’]?|^—.*|\*[^*\n]*\*/gmu;

/** From the narration, where English leaves no doubt. Otherwise the listing's model says. */
function narrationOf(text: string): Partial<Settings> {
  const narration = text.replace(SPEECH, " ");
  const words = countWords(narration);
  const rate = (some: string) => (1000 * (narration.match(new RegExp(`\\b(?:${some})\\b`, "gi"))?.length ?? 0)) / words;
  if (!(words >= 100 && rate("the|and") > 30)) return {};
  const [first, second, third] = [rate("I|me|my"), rate("you|your"), rate("he|she|his|her")];
  const [past, present] = [rate("was|were|had|said|did"), rate("is|am|are|has|says|say|does")];
  const person = first > 15 ? "first" : second > 25 ? "second" : first < 5 && third > 10 && "third";
  const tense = past > 2 * present ? "past" : present > 2 * past && "present";
  return { ...(person && { person }), ...(tense && { tense }) };
}

/** The settings under which new chapters will be like a manuscript's. `sceneWords` is the author's choice, if they made one. */
export function shapeOf(chapters: SceneText[][], sceneWords?: number): Partial<Settings> {
  const recent = chapters.slice(-RECENT_CHAPTERS);
  const text = recent.flatMap((scenes) => scenes.map(({ text }) => text.slice(0, 6000))).join("\n");
  return { ...lengthsOf(recent, sceneWords), ...narrationOf(text) };
}
