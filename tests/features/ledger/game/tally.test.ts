import { describe, expect, test } from "vitest";
import { builtIn } from "../../../../src/story/ledger.ts";
import { amend, slot } from "../story.ts";
import { box, copied, fact, number, SHEET, table } from "./table.ts";

const SHOP = [
  number("The pelts fetched fifty silver.", "gains gold 50 silver"),
  number("Twenty went on a lamp.", "loses gold 20 silver"),
  number("Eighteen went on boots.", "loses gold 18 silver"),
];
const DRINK = number("Kit drank a draught.", "loses holds/healing-draught 1");

describe.each([
  ["with no sheet declared", undefined],
  ["with a declared sheet", SHEET],
])("%s", (_, sheet) => {
  const play = (...pieces) => table({ sheet }).play(...pieces);

  test("code does the sums, and a correct box raises nothing", () => {
    const shown = box(
      "Name: Kit",
      "Level: 1",
      "HP: 30/50",
      "STR 6 | DEX 11",
      "Coins: 26 silver, 90 copper",
      "Skills: Parry (Lv 1)",
    );
    expect(play(...SHOP).totals).toEqual({ gold: "26 silver, 90 copper" });
    expect(play(...SHOP, shown).found).toEqual([]);
  });

  test.each([
    ["in a box", [box("Name: Kit", "Coins: 36 silver, 90 copper")], "status-box"],
    ["in short", [box("Name: Kit", "Purse: 36s 90c")], "status-box"],
    ["in the small coin", [box("Name: Kit", "Coins: 26 silver, 80 copper")], "status-box"],
    ["in the prose", [number("That left thirty-six silver.", "reads gold 36 silver")], "balance"],
    [
      "copied from a box",
      ["[Coins: 36 silver]", copied(fact("Coins: 36 silver", "gold", "", "36 silver"))],
      "status-box",
    ],
  ])("14 + 50 - 20 - 18 is proven wrong %s", (_, pieces, rule) => {
    const { found, doubts } = play(...SHOP, ...pieces);
    expect(found).toEqual([rule]);
    expect(doubts[0].message).toContain("is 26 silver, 90 copper");
  });

  test("prose that disagrees with the box above it is proven wrong", () => {
    const said = number("Thirty-six silver, she thought.", "reads gold 36 silver");
    expect(play(...SHOP, box("Name: Kit", "Coins: 26 silver, 90 copper"), said).found).toEqual(["balance"]);
    expect(play(said).found).toEqual(["balance?"]);
  });

  test("a number that has drained with no amounts is only suspected when one amount does not account for it", () => {
    const toll = number("Midnight took its one.", "loses gold 1 silver");
    const left = number("That left five silver.", "reads gold 5 silver");
    expect(play(number("By six she had ten silver.", "becomes gold 10 silver"), toll, left).found).toEqual([
      "balance?",
    ]);
    expect(play(toll, left).found).toEqual(["balance"]);
  });

  test("the ledger takes the page's word, so one slip is one finding", () => {
    const wrong = box("Name: Kit", "Coins: 36 silver, 90 copper");
    expect(play(...SHOP, wrong).next(wrong).found).toEqual([]);
  });

  test("nobody spends more than they have, and a silver may be broken", () => {
    const spend = number("The horse cost twenty silver.", "loses gold 20 silver 95 copper");
    expect(play(spend).found).toEqual(["bounds"]);
    expect(play(spend, SHOP[0]).found).toEqual(["bounds?"]);
    const broken = number("The pie was ninety-five copper.", "loses gold 95 copper");
    expect(play(broken, box("Name: Kit", "Coins: 13 silver, 95 copper"))).toMatchObject({
      found: [],
      totals: { gold: "13 silver, 95 copper" },
    });
  });

  test("a second draught cannot be drunk from a stock of one", () => {
    expect(play(DRINK)).toMatchObject({ found: [], totals: { "holds healing-draught": "0" } });
    const { found, doubts, text } = play(DRINK, "The rat bit again.", DRINK);
    expect(found).toEqual(["item-unheld"]);
    expect(doubts[0].span.start).toBe(text.lastIndexOf("Kit drank"));
    expect(play(DRINK).next(DRINK).found).toEqual(["item-unheld"]);
    expect(play(number("Kit bought two more.", "gains holds/healing-draughts 2"), DRINK, DRINK, DRINK).found).toEqual(
      [],
    );
  });

  test("a use that is told twice, or given as a fact too, counts once", () => {
    const use = fact("It burned going down.", "uses", "healing-draught", "once");
    const gone = fact("The last of it.", "holds", "healing-draught", "0", { ended: true });
    expect(play(gone, DRINK, use).found).toEqual([]);
  });

  test("a stock that is given only in facts is counted too", () => {
    const use = (quote) => fact(quote, "uses", "healing-draught", "once");
    const gone = copied(fact("She drank another.", "holds", "healing-draught", "none left"));
    expect(play(use("She drank one."), use("She drank another."), gone).found).toEqual(["item-unheld?"]);
    expect(play(use("She drank another."), gone, use("And a third.")).found).toEqual(["item-unheld"]);
  });

  test("every blow of a long fight counts, though each message is the same", () => {
    const bite = number("[-2 HP]", "loses hp 2");
    const fight = Array.from({ length: 12 }, (_, i) => [`The rat came again, time ${i}.`, bite]).flat();
    expect(play(...fight, box("Name: Kit", "HP: 6/50"))).toMatchObject({ found: [], totals: { hp: "6" } });
    expect(play(...fight.slice(0, 4), "And then:", "[HP: 26/50]", ...fight.slice(4)).found).toEqual([]);
  });

  test("a pool stops at its ends, and refills between scenes", () => {
    expect(play(number("It healed forty.", "gains hp 40")).totals.hp).toBe("50");
    expect(play(number("It struck for ninety.", "loses hp 90"))).toMatchObject({ found: [], totals: { hp: "0" } });
    expect(play(number("She slept.", "becomes hp full")).totals.hp).toBe("50");
    expect(play(box("Name: Kit", "HP: 44/50"))).toMatchObject({ found: [], totals: { hp: "44" } });
    const hit = number("It struck for ten.", "loses hp 10");
    expect(play(hit, box("Name: Kit", "HP: 40/50")).found).toEqual([]);
    expect(play(hit, box("Name: Kit", "HP: 25/50")).found).toEqual(["status-box?"]);
    expect(play(box("Name: Kit", "Mana: 12/10")).found).toEqual(["bounds"]);
    expect(play(number("The spell took twelve.", "loses mp 12")).found).toEqual(["bounds?"]);
  });

  test("experience carried over a level raises nothing", () => {
    const gain = number("[+30 XP]", "gains xp 30");
    const up = number("Level up! Kit is level 2.", "becomes level 2");
    const after = box("Name: Kit", "Level: 2", "XP: 10/150", "HP: 60/60");
    expect(play(gain, up, after)).toMatchObject({ found: [], totals: { level: "2", xp: "10", "max-hp": "60" } });
    expect(play(gain, after).found).toEqual([]);
    expect(play(gain, box("Name: Kit", "XP: 110/100"), up, after).found).toEqual([]);
    const later = play(gain, up).next(number("[+5 XP]", "gains xp 5")).next(box("Name: Kit", "XP: 15/150"));
    expect(later.found).toEqual([]);
    expect(play(gain, up, after).next(box("Name: Kit", "XP: 5/150")).found).toEqual(["status-box"]);
  });

  test("a point goes to the attribute that the scene says, and to no other", () => {
    const point = number("She put the point in Dexterity.", "gains stat/DEX 1");
    const up = [number("[+30 XP]", "gains xp 30"), number("Level up!", "gains level 1")];
    expect(play(...up, point, box("Name: Kit", "STR 6 | DEX 12")).found).toEqual([]);
    expect(play(...up, point, box("Name: Kit", "STR 7 | DEX 12")).found).toEqual(["status-box"]);
    expect(play(...up, box("Name: Kit", "STR 7 | DEX 12")).found).toEqual([]);
  });

  test("a box may show a change a line before the prose tells of it", () => {
    expect(play(box("Name: Kit", "Coins: 64 silver, 90 copper"), SHOP[0])).toMatchObject({
      found: [],
      totals: { gold: "64 silver, 90 copper" },
    });
  });

  test("a total that rested on a past since changed is found out", () => {
    const { book, play, weighed } = table({ sheet });
    const { text, delta } = play(...SHOP);
    amend(book, 0, [slot("kit", "gold", "", "20 silver, 90 copper")]);
    const { found, doubts } = weighed(1, text, delta);
    expect(found).toEqual(["balance"]);
    expect(doubts[0].message).toContain("comes to 32 silver, 90 copper");
  });
});

test("a declared curve brings levels, and holds the page to them", () => {
  const { play } = table({ sheet: SHEET });
  const gain = (xp) => number(`[+${xp} XP]`, `gains xp ${xp}`);
  const up = number("Level up!", "gains level 1");
  expect(play(gain(400), box("Name: Kit", "Level: 4"))).toMatchObject({ found: [], totals: { level: "4", xp: "10" } });
  expect(play(up, gain(30))).toMatchObject({ found: [], totals: { level: "2", xp: "10" } });
  expect(play(gain(10), up)).toMatchObject({ found: ["level-curve"], totals: { level: "2" } });
  const summed = fact("Thirty more made a hundred and ten.", "xp", "", "110", { change: "+30" });
  expect(play(summed, box("Name: Kit", "Level: 2", "XP: 10/150"))).toMatchObject({ found: [], totals: { xp: "10" } });
  expect(play(gain(30)).found).toEqual(["level-curve?"]);
  expect(play(gain(30), up, box("Name: Kit", "XP: 20/150")).found).toEqual(["status-box"]);
  expect(play(gain(30), up, box("Name: Kit", "XP: 10/200")).found).toEqual(["status-box"]);
});

test("a curve may count a lifetime's experience", () => {
  const { play } = table({ sheet: { ...SHEET, curve: { costs: [100, 150], resets: false } } });
  const scene = play(number("[+200 XP]", "gains xp 200"), box("Name: Kit", "Level: 3", "XP: 280/400"));
  expect(scene).toMatchObject({ found: [], totals: { level: "3", xp: "280" } });
});

test("a world may keep each coin as a number of its own", () => {
  const coin = (id) => ({ ...builtIn(id, id), type: "number", min: 0 });
  const { play } = table({
    predicates: [coin("silver"), coin("copper")],
    opening: { gold: undefined, silver: "14", copper: "90" },
  });
  const sale = number("The pelts fetched twelve silver.", "gains silver 12");
  expect(play(sale, box("Name: Kit", "Coins: 26 silver, 90 copper")).found).toEqual([]);
  expect(play(sale, box("Name: Kit", "Coins: 36 silver, 90 copper")).found).toEqual(["status-box"]);
});

test("a purse that was kept as a bare number is in its main coin", () => {
  const { play } = table({ opening: { gold: "14" } });
  expect(play(...SHOP, box("Name: Kit", "Coins: 26 silver, 90 copper")).found).toEqual([]);
  expect(play(...SHOP, box("Name: Kit", "Coins: 36 silver, 90 copper")).found).toEqual(["status-box"]);
});

test("a fact's change is taken in the coin that moved", () => {
  const pie = fact("The pie was thirty copper.", "gold", "", "14 silver, 60 copper", { change: "-30 copper" });
  expect(table().play(pie).found).toEqual([]);
});

test("an entry that cannot be counted is a flaw that says why", () => {
  const { play } = table({ sheet: SHEET });
  expect(play(number("She paid twenty.", "loses gold 20")).flaws).toEqual([
    'In "20", each number of a sum needs its coin: silver, copper.',
  ]);
  expect(play(number("She felt braver.", "gains courage 2")).flaws).toEqual([
    '"courage" is not a number of this game.',
  ]);
  expect(play(copied(number("Not on the page.", "loses hp 2"))).flaws[0]).toContain("is not in the scene");
});
