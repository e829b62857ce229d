import * as z from "zod";
import { act } from "../../engine/act.ts";
import { type Book, isOnBranch } from "../../engine/feature.ts";
import { Fault, fault } from "../../host/fault.ts";
import { outlineEnd } from "../../prompt/outline.ts";
import { ceilingsIn } from "../../story/ceilings.ts";
import { type Settings, settingName, settingsSchema } from "../../story/settings.ts";
import { figure, typedNumber } from "../../text/figures.ts";
import { remedy } from "../../text/remedy.ts";
import { comingChapter } from "./coming.ts";
import { relaid, rescaled } from "./resize.ts";

type Key = keyof Settings;

const KEYS = Object.keys(settingsSchema.shape) as Key[];

function keyOf(name: string): Key {
  const key = KEYS.find((each) => each === name || settingName(each) === name);
  if (!key) throw fault`There is no setting called "${name}". ${remedy("config")} lists them.`;
  return key;
}

/** Says what a setting does take. */
export function refusal(name: string, value: unknown, schema: z.ZodType, { issues }: z.ZodError): Fault {
  const { anyOf, ...whole } = z.toJSONSchema(schema);
  const { type, minimum = 0, maximum = Number.MAX_SAFE_INTEGER, enum: choices } = anyOf?.[0] ?? whole;
  const range = `from ${figure(minimum)}${maximum < Number.MAX_SAFE_INTEGER ? ` to ${figure(maximum)}` : ""}${anyOf ? ', or "none"' : ""}`;
  const wanted: Record<string, string> = {
    integer: `Give a whole number ${range}`,
    number: `Give a number ${range}`,
    boolean: "Give on or off",
  };
  const advice = choices ? `Choose one of ${choices.join(", ")}` : (wanted[String(type)] ?? issues[0]?.message);
  return new Fault(`${name} cannot be ${JSON.stringify(value)}. ${advice}.`);
}

/** Settings from a caller, checked, with the undefined ones left out. */
export function checkSettings(settings: Partial<Settings>): Partial<Settings> {
  const given = Object.entries(settings).filter(([, value]) => value !== undefined);
  return Object.fromEntries(
    given.map(([name, value]) => {
      const parsed = settingsSchema.shape[keyOf(name)].safeParse(value);
      if (parsed.success) return [keyOf(name), parsed.data];
      throw refusal(settingName(name), value, settingsSchema.shape[keyOf(name)], parsed.error);
    }),
  );
}

const WORDS: Record<string, unknown> = {
  true: true,
  on: true,
  yes: true,
  false: false,
  off: false,
  no: false,
  none: null,
};

/** The first reading of typed text that a setting accepts, or else the likeliest, for the error's sake. */
function readValue(key: Key, typed: string): unknown {
  if (key === "refrains") return typed.split("|").flatMap((each) => each.trim() || []);
  const number = typedNumber(typed);
  const readings = [typed, number, WORDS[typed.toLowerCase()]].filter((each) => each !== undefined);
  const accepted = readings.findIndex((each) => settingsSchema.shape[key].safeParse(each).success);
  return accepted >= 0 ? readings[accepted] : Number.isNaN(number) ? typed : number;
}

export interface Setting {
  name: string;
  value: Settings[Key];
  about: string;
}

export function listSettings({ view }: Book): Setting[] {
  const settings = view.book.settings();
  return KEYS.map((key) => ({
    name: settingName(key),
    value: settings[key],
    about: settingsSchema.shape[key].description ?? "",
  }));
}

export const getSetting = ({ view }: Book, name: string): Settings[Key] => view.book.settings()[keyOf(name)];

/** A changed size applies at once to whatever is not yet drafted. */
export function changeSettings(book: Book, settings: Partial<Settings>): void {
  const { view } = book;
  const [ceiling] = Object.keys(isOnBranch(book) ? ceilingsIn(settings) : {});
  if (ceiling)
    throw new Fault(`A book and its branches have one budget. Set ${settingName(ceiling)} without --branch.`);
  book.db.write(() => {
    const before = view.book.settings();
    act(book, () => [{ type: "settings.changed", settings }]);
    const differs = (key: Key) => view.book.settings()[key] !== before[key];
    // The scenes of an outlined chapter are counted from its words.
    const recounts = differs("sceneWords") && outlineEnd(view) >= comingChapter(view);
    if (recounts || differs("chapterScenes") || differs("arcChapters"))
      act(book, () => relaid(view, { reason: "What is not yet drafted took its new size." }));
    if (differs("sceneWords")) act(book, () => rescaled(view, before));
  });
}

/** "none" lifts a limit, and "|" parts refrains. */
export function setSetting(book: Book, name: string, typed: string): Settings[Key] {
  setSettings(book, { [name]: typed });
  return getSetting(book, name);
}

export function setSettings(book: Book, typed: Record<string, string>): void {
  const values = Object.entries(typed).map(([name, value]) => [keyOf(name), readValue(keyOf(name), value)]);
  changeSettings(book, checkSettings(Object.fromEntries(values)));
}
