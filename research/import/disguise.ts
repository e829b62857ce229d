// The opening chapters of Little Fuzzy under other names, so that a model cannot answer from memory.
//   npx tsx research/import/disguise.ts little-fuzzy.txt CHAPTERS > disguised.md
import { chaptersIn, readManuscript } from "../../src/features/importing/manuscript.ts";

const NAMES = Object.fromEntries(
  `Fuzzy:Tuftle Fuzzies:Tuftles Little:Wee Kellogg:Dunmore Jack:Abel Rainsford:Whitlow Riebeek:Doorn Holloway:Garrick
  Mallin:Fessen Leonard:Conrad Len:Con Ruth:Edith Ben:Tom Bennett:Thomas Jimenez:Ortega Pappy:Gaffer Terra:Earth Terran:Earthly
  Borch:Stang Zarathustra:Ormuzd Zarathustran:Ormuzdian Ortheris:Callender Gerd:Piet Lunt:Marsh Goldilocks:Rapunzel Ko-Ko:Pooh-Bah
  Mallorysport:Dacresport Victor:Hector Extee:Arko Mitzi:Lotte Mike:Max Grego:Varga Juan:Luis Ernst:Anton Khadra:Nassar Nick:Sam
  Emmert:Lindqvist George:Frank Cinderella:Thumbelina Coombes:Ferrars Stenson:Aldous Kurt:Rolf Blackwater:Redmire Henry:Walter
  Ahmed:Yusuf Xerxes:Cambyses Darius:Cyrus Hennen:Roper Gus:Ned Brannhard:Tallant Leslie:Evelyn Napier:Rodney Alex:Hugh
  Greibenfeld:Osterhaus Aelborg:Nyland Pancho:Diego Ybarra:Salcedo Beta:Gamma sunstone:emberstone sunstones:emberstones`
    .split(/\s+/)
    .map((pair) => pair.split(":")),
);

const [path = "", chapters = "8"] = process.argv.slice(2);
const renamed = (text: string) =>
  text.replace(/Ko-Ko|\p{L}+/gu, (word) => (Object.hasOwn(NAMES, word) ? NAMES[word] : word));
console.log("---\ntitle: The Ormuzd Charter\n---");
for (const [i, { scenes }] of chaptersIn(await readManuscript(path))
  .slice(0, Number(chapters))
  .entries()) {
  const body = scenes.map(({ text, runsOn }, at) => (runsOn || at === scenes.length - 1 ? text : `${text}\n\n* * *`));
  console.log(`\n# Chapter ${i + 1}\n\n${renamed(body.join("\n\n"))}`);
}
