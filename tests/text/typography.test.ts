import { expect, test } from "vitest";
import { typeset } from "../../src/text/typography.ts";

test.each([
  ["en", `"She said 'no', didn't she?" It's the boys' boat.`, "“She said ‘no’, didn’t she?” It’s the boys’ boat."],
  ["en", `"Get 'em--" He stopped--"*now*." Wait...`, "“Get ’em—” He stopped—“*now*.” Wait…"],
  ["en", `*"Quiet,"* she said, in the '90s. 3 - 1 is 2.`, "*“Quiet,”* she said, in the ’90s. 3 - 1 is 2."],
  ["en-GB", "'It's late,' he said - too late.", "‘It’s late,’ he said – too late."],
  ["fr", `- "L'eau monte", dit-il.`, "— «\u00a0L’eau monte\u00a0», dit-il."],
  ["de", `"Wie geht's?" - "Gut."`, "„Wie geht’s?“ – „Gut.“"],
  ["ru", `Он сказал: "Нет".`, "Он сказал: «Нет»."],
  ["ja", `彼は"いいえ"と言った。`, "彼は「いいえ」と言った。"],
  ["de", "“Already” — set.", "“Already” — set."],
])("in %s: %s", (language, typed, set) => expect(typeset(typed, language)).toBe(set));
