import { act } from "../../engine/act.ts";
import type { Book } from "../../engine/feature.ts";
import { Fault, fault } from "../../host/fault.ts";
import type { Entity } from "../../story/ledger.ts";
import { type Cadence, type Contour, cadenceOf } from "../../text/cadence.ts";
import { anyName, type Naming } from "../../text/dialogue.ts";
import { remedy } from "../../text/remedy.ts";
import { rounded } from "../../text/series.ts";
import { wordKeys } from "../../text/words.ts";
import { type Extent, readProse, scenesIn, textsOf } from "./extent.ts";
import { CADENCE_AIMS, type CadenceAim } from "./records.ts";

export interface CadenceReport extends Omit<Cadence, "contours"> {
  scenes: (Contour & { scene: number; file?: string })[];
  aims: (CadenceAim & { name: string })[];
}

const NOW = Number.MAX_SAFE_INTEGER;
/** An aim that is taken from the text needs this many sentences behind it. */
const LEAST_SENTENCES = 5;

/** The character with this id, name or alias, or else the only one of the main cast whose name holds it. */
function characterCalled({ view }: Book, name: string): Entity | undefined {
  const exact = view.ledger.resolve(name, NOW);
  if (exact?.kind === "character") return exact;
  const last = wordKeys(name).at(-1) ?? "";
  const [only, other] = view.ledger.mainCast(NOW).filter((each) => wordKeys(each.name).includes(last));
  return other ? undefined : only;
}

/** A name that the ledger lacks stands for itself, as in a book that has just been imported. */
export function namingIn(book: Book): Naming {
  const known = new Map<string, string | undefined>();
  return (name) => {
    if (!known.has(name)) known.set(name, anyName(name) && (characterCalled(book, name)?.name ?? name));
    return known.get(name);
  };
}

export function cadenceInBook(book: Book, extent: Extent = {}): CadenceReport {
  const scenes = scenesIn(book, extent);
  const { contours, ...voices } = cadenceOf(textsOf(book, scenes), namingIn(book));
  const aims = book.view.records
    .between(CADENCE_AIMS)
    .flatMap(({ key, body }) => (body ? { name: characterCalled(book, key)?.name ?? key, ...body } : []));
  return { scenes: contours.map((each, i) => ({ scene: scenes[i] ?? 0, ...each })), ...voices, aims };
}

export function cadenceInFiles(files: string[]): CadenceReport {
  const { contours, ...voices } = cadenceOf(files.map(readProse), anyName);
  return { scenes: contours.map((each, i) => ({ scene: i + 1, file: files[i], ...each })), ...voices, aims: [] };
}

function requireCharacter(book: Book, name: string): Entity {
  const character = characterCalled(book, name);
  if (character) return character;
  throw fault`There is no one character called "${name}". ${remedy("characters")} lists them.`;
}

function measuredAim(book: Book, name: string, extent: Extent): CadenceAim {
  const heard = cadenceInBook(book, extent).characters.find((each) => each.name === name);
  if (heard && heard.sentences >= LEAST_SENTENCES)
    return { mean: heard.mean, spread: rounded(Math.sqrt(heard.variance)) };
  throw new Fault(`Too little speech can be attributed to ${name} to take an aim from. Give one with --mean WORDS.`);
}

/** Sets a character's drafting aim: to the figures given, or without `mean` to how they speak in the extent. */
export function setCadenceAim(book: Book, who: string, { mean, spread, ...extent }: Partial<CadenceAim> & Extent = {}) {
  const { id, name } = requireCharacter(book, who);
  const base = mean === undefined ? measuredAim(book, name, extent) : { mean, spread: mean / 2 };
  const aim = { mean: base.mean, spread: spread ?? base.spread };
  if (!(aim.mean >= 1 && aim.mean <= 200 && aim.spread >= 0 && aim.spread <= 200))
    throw new Fault("An aim is in words a sentence. Give a mean from 1 to 200, and a spread from 0 to 200.");
  act(book, () => [CADENCE_AIMS.write(id, 0, aim)]);
  return { name, ...aim };
}

export function clearCadenceAim(book: Book, who: string): { name: string } {
  const { id, name } = requireCharacter(book, who);
  act(book, () => [CADENCE_AIMS.write(id, 0, null)]);
  return { name };
}
