import { builtIn, type Predicate, USES } from "./ledger.ts";

/** Whether a book's genre or one of its tags calls for the LitRPG pack. */
export const isLitRpg = (labels: readonly string[]): boolean =>
  labels.some((label) => /\blit[ -]?rpg\b|\bgame[ -]?lit\b/i.test(label));

const counted = (id: string, meaning: string, rest: Partial<Predicate> = {}): Predicate => ({
  ...builtIn(id, meaning),
  type: "number",
  min: 0,
  ...rest,
});

export const LEVEL = "level";
export const XP = "xp";
export const STAT = "stat";
export const QUEST = "quest";

export const LITRPG_PREDICATES: readonly Predicate[] = [
  counted(LEVEL, "level"),
  counted(XP, "experience points; one fact for each gain"),
  counted("hp", "health now", { cap: "max-hp" }),
  counted("max-hp", "health when full"),
  counted("mp", "mana now", { cap: "max-mp" }),
  counted("max-mp", "mana when full"),
  counted("gold", "money in hand, in the main currency; one fact for each gain or loss"),
  counted(STAT, "an attribute's score; the object names it as the status screen does", { values: "many" }),
  builtIn(QUEST, "the object is the quest; the value is active, completed or failed", "many"),
  builtIn(USES, "uses an item or a skill of their own in this scene; the object is which", "many"),
];

/** What status screens call the pack's predicates. */
export const BOX_LABELS: ReadonlyMap<string, string> = new Map(
  Object.entries({
    lv: LEVEL,
    lvl: LEVEL,
    exp: XP,
    experience: XP,
    health: "hp",
    "hit-points": "hp",
    mana: "mp",
    coins: "gold",
  }),
);
