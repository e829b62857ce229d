import { countWords } from "../../text/words.ts";
import { capital, nameFor, QUALITIES, sentence, THINGS } from "./filler.ts";
import { additions, loadOf, times, town } from "./load.ts";
import { field, listed, numberAfter, type Reading, sheets, type Tagged } from "./reading.ts";

export function listing({ one, choose }: Reading) {
  const brief =
    one("brief").replace(/\s+/g, " ").slice(0, 300).toWellFormed() || "Three neighbours fall out over a small matter.";
  const titles = QUALITIES.flatMap((quality) => THINGS.map((thing) => `The ${capital(quality)} ${capital(thing)}`));
  const taken = listed(one("titles-taken"));
  return {
    title: choose.pick(titles.filter((title) => !taken.includes(title))) ?? nameFor(choose.below(1e6)),
    blurb: `${brief} This is a rehearsal, so its prose is filler.`,
    tags: ["rehearsal", "slice of life"],
    warnings: [],
    audience: "Operators trying Serialist out",
    genre: /litrpg/i.test(brief) ? "LitRPG" : "General fiction",
    tone: "Even",
    language: "English",
    person: "close third",
    tense: "past",
    writer: "plain",
  };
}

const person = (name: string, main: boolean, thing: string) => ({
  name,
  aliases: [],
  description: `A neighbour who mends things for a living and is known for a ${thing}.`,
  main,
  want: main ? `To own the ${thing} outright before the year ends.` : "",
  fear: main ? "Being in anyone's debt." : "",
  contradiction: main ? `Cannot have the ${thing} without asking for help.` : "",
  lines: main ? [`Mind the ${thing}.`, "I never said that.", "We can settle up on market day."] : [],
  evasion: main ? "Finds something to tidy." : "",
  humour: main ? "Dry, and mostly about prices." : "",
});

const eyes = (entity: string, value: string) => ({ entity, predicate: "look", object: "eyes", value, knownTo: [] });
const place = (name: string) => ({
  name,
  aliases: [],
  kind: "place",
  description: "A place where the neighbours meet to do business.",
});
const NOTHING = { characters: [], things: [], rules: [], predicates: [], secrets: [], facts: [] };

const PLACES = ["Tollhouse", "Long Market", "Ferry Stairs"];

/** The two-word names that an imported manuscript uses most. */
function castOf(pages: string): string[] {
  const names = [...pages.matchAll(/(?=\b(?!The |Mr)([A-Z][a-z]{2,} [A-Z][a-z]{2,})\b)/g)].map(([, name = ""]) => name);
  const uses = (name: string) => names.filter((each) => each === name).length;
  return [...new Set(names)]
    .filter((name) => uses(name) > 1 && !PLACES.includes(name))
    .sort((x, y) => uses(y) - uses(x));
}

export function architect({ choose, all }: Reading) {
  const first = choose.below(230);
  const own = castOf(
    all("manuscript")
      .map(({ body }) => body)
      .join("\n"),
  );
  const [a = nameFor(first), b = nameFor(first + 3), c = nameFor(first + 6)] = own;
  return {
    ...NOTHING,
    characters: [a, b, c].map((name) => person(name, true, choose.pick(THINGS))),
    things: PLACES.map(place),
    rules: [
      {
        name: "market day",
        text: "Debts are settled in public on market day.",
        cost: "A defaulter loses their stall.",
      },
    ],
    secrets: [
      {
        name: "first",
        truth: `${b} forged the harbour charter and buried the original beneath the chapel floor.`,
        surface: `${b} changes the subject whenever paperwork comes up.`,
        about: [b],
        holders: [{ character: b, stance: "conceals" }],
      },
    ],
    facts: [eyes(a, "grey"), eyes(b, "brown"), eyes(c, "blue")].slice(own.length),
  };
}

const isOpen = ({ body }: Tagged) => !field(body, "Reader").startsWith("knows");

export function growth({ task, choose, all, one }: Reading) {
  const chapter = numberAfter(task, "Chapter");
  const name = nameFor(240 + chapter);
  // The request does not say how many scenes the chapter has, and four is usual.
  const isLoaded = loadOf(countWords(one("chapter")) / 4) > 0.2;
  // It has a summary of each other chapter since the world last grew, and adds as much for each.
  const load = isLoaded ? 1 + all("summary").length : 0;
  const others = times(1, Math.max(0, load - 1), (i) => person(nameFor(239 + chapter - i), false, choose.pick(THINGS)));
  return {
    characters: [person(name, isLoaded && chapter % 10 < load, choose.pick(THINGS)), ...others],
    facts: [eyes(name, choose.pick(["grey", "brown", "black"]))],
    ...additions(choose, load, chapter, name, all("secret").filter(isOpen).length),
    changed: times(chapter % 6 === 0 ? 1 : 0, Number(isLoaded), () => ({
      id: all("character")[0]?.id ?? name,
      because: "The last matter was settled.",
      want: `To be trusted with the ${choose.pick(THINGS)} at ${town(choose)}.`,
      ...{ description: "", fear: "", contradiction: "" },
    })),
  };
}

/** Looks up someone whom the index shows, and now and then opens a stretch of it. */
export function lookups({ all, choose }: Reading) {
  const row = choose.pick(listed(all("index").at(-1)?.body ?? "")) ?? "";
  const [, first, last] = /^Chapters (\d+) to (\d+)/.exec(row) ?? [];
  const opens = first && all("index").length === 1 && choose.below(8) === 0;
  return {
    searches: opens ? [] : (/Entered: ([^,.]+)/.exec(row)?.slice(1) ?? []),
    open: opens ? [{ first: Number(first), last: Number(last) }] : [],
  };
}

const habitAnswers = ({ one }: Reading) =>
  listed(one("habits")).map((line) => ({
    ...{ id: line.split(" ")[0], choice: "rest", reason: "It has worn thin." },
    ...{ instead: "Let them simply get on with the work.", scenes: [1] },
  }));

export function director(request: Reading) {
  const { task, choose } = request;
  const thing = choose.pick(THINGS);
  return {
    series: {
      question: "Will the neighbours settle up?",
      opposition: "Pride, and the market's rules.",
      destination: "A fair reckoning.",
      peaks: ["A quarrel.", "A truce."],
    },
    habits: habitAnswers(request).map(({ scenes: _, ...answer }) => answer),
    arc: {
      title: `The Matter of the ${capital(thing)}`,
      question: `Who should have the ${thing}?`,
      answer: "They agree to share it.",
      cost: "Each gives up a grievance.",
      advance: "One more debt is cleared.",
      chapters: Array.from({ length: numberAfter(task, "exactly") }, (_, i) => ({
        events: `The neighbours dispute a ${choose.pick(QUALITIES)} ${thing}, and one of them gives way.`,
        pressure: i % 3 === 2 ? "lower" : "raise",
        length: numberAfter(task, "of about") > 2000 ? ["usual", "long", "short"][i % 3] : "usual",
      })),
    },
  };
}

/** The details on a sheet that it marks as unknown to someone. */
const newsFor = (id: string, sheet: string): string[] =>
  sheet
    .split(/^Unknown to /m)
    .filter((group, i) => i > 0 && group.split(", as far as")[0]?.split(", ").includes(id))
    .flatMap(listed)
    .filter((line) => line.startsWith("detail "));

export function planner(request: Reading) {
  const { task, choose, one, all } = request;
  const known = (kind: string) => [
    ...sheets(request, kind),
    ...listed(one("others")).flatMap((line) => {
      const [, id, name = ""] = new RegExp(`^(\\S+) \\(${kind}\\): (.+?)\\. `).exec(line) ?? [];
      return id ? { id, name, body: "" } : [];
    }),
  ];
  const people = known("character");
  const open = listed(one("promises")).map((line) => line.split(" ")[0]);
  const due = open.filter((id = "", i) => task.includes(id) || (i === 0 && open.length > 1));
  const count = numberAfter(task, "exactly");
  const load = loadOf(numberAfter(task, "scenes, of") / count);
  const secrets = all("secret").filter(isOpen);
  const rules = all("rules").flatMap(({ body }) => listed(body).map((line) => line.split(":")[0] ?? ""));
  const oldRules = one("index").match(/\brule-[\w-]+/g) ?? rules;
  // Whoever was looked up has the last sheet.
  const returning = sheets(request, "character").at(-1);
  const scenes = Array.from({ length: count }, (_, i) => {
    const a = choose.pick(people.slice(0, 3));
    const b = choose.pick(people.filter((each) => each !== a)) ?? a;
    const where = choose.pick(known("place"));
    const thing = `${choose.pick(QUALITIES)} ${choose.pick(THINGS)}`;
    // A longer scene has more beats, not longer ones.
    const more = (sentences: number) =>
      times(sentences, Math.min(load, 1), () => ` ${sentence(choose, a.name, b.name)}`).join("");
    const guests = times(1, load, () => (i === 0 && returning) || choose.pick(people)).filter((each) => each !== b);
    const customs = times(1, load, () => choose.pick(i % 2 ? rules : oldRules) ?? []).flat();
    return {
      viewpoint: a.id,
      cast: [b.id, ...new Set(guests.map(({ id }) => id))],
      setting: `${where?.name ?? "Indoors"}, later the same day.${more(2)}`,
      involves: [...(where ? [where.id] : []), ...customs],
      opposition: `${b.name}, who wants the ${thing} too.${more(2)}`,
      beats: [
        `${a.name} asked for the ${thing}.`,
        `${b.name} refused, because it had been promised elsewhere.`,
        ...times(3, load, () => `There was word from ${town(choose)}.${more(3)}`),
      ],
      mustChange: [`${a.name} took the ${thing}.`],
      mustNotChange: [],
      learns: times(i === 2 ? 1 : 0, load, () => choose.pick(newsFor(a.id, b.body)) ?? []).flat(),
      tested: `${a.name}, by having to ask.${more(2)}`,
      turn: `${a.name} chooses to insist.${more(2)}`,
      reveals: load > 0 && i === count - 1 && secrets.length > 2 ? secrets.slice(0, 1).map(({ id }) => id) : [],
      shows:
        i === 1 && (choose.below(2) === 0 || request.task.startsWith("Plan chapter 1:"))
          ? all("secret")
              .slice(0, 1)
              .map(({ id }) => id)
          : [],
      plants: i === 0 && numberAfter(task, "at most") > 0 ? [`Who first owned the ${thing}?`] : [],
      pays: i === count - 1 ? due : [],
      shift: `From patience to resolve.${more(2)}`,
      question: `What will ${b.name} do about it?`,
      exit: `${a.name} has the ${thing}.${more(2)}`,
      type: choose.pick(["negotiation", "work", "discovery", "aftermath"]),
      pressure: choose.pick(["raise", "hold", "lower"]),
      incident: choose.pick(["small", "medium"]),
      runsOn: choose.below(4) === 0,
      lookups: choose.below(4) === 0 ? [`the ${thing}`] : [],
      preferences: listed(one("preferences")).map((line) => line.split(":")[0]),
      direction: "",
      words: 700 + choose.below(400),
    };
  });
  return {
    title: `A ${capital(choose.pick(QUALITIES))} ${capital(choose.pick(THINGS))}`,
    shape: "A request becomes a quarrel, and the quarrel a bargain.",
    hook: {
      kind: choose.pick(["question", "decision", "quiet"]),
      strength: "soft",
      text: "The matter is not yet settled.",
    },
    scenes,
    putOff: [],
    habits: habitAnswers(request),
  };
}

export function summary({ all, one }: Reading) {
  const notes = listed(one("scene-notes"));
  const openings = all("candidate").map(({ body }) => body.split(/\s+/, 40).join(" "));
  const told = [...notes, ...openings, ...all("summary").map(({ body }) => body)].join(" ");
  return {
    text: told.split(/\s+/, 300).join(" ") || `Little happened in ${field(one("book"), "Title")}.`,
    stages: listed(one("main-characters")).map((line) => ({
      character: line.split(":")[0],
      stage: "conviction",
      change: "A little surer than before.",
    })),
    outgrown: [],
  };
}
