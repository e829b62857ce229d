// npm run example [litrpg]: unpacks an example book into example/, and builds its library.
import { mkdirSync, rmSync } from "node:fs";
import { relative } from "node:path";
import { buildLibrary } from "../src/features/publishing/library/build.ts";
import { packaged } from "../src/host/package.ts";
import { closeBook, status } from "../src/index.ts";
import { unpackExample } from "./example-book.ts";

const [name = "mystery"] = process.argv.slice(2);
if (name !== "mystery" && name !== "litrpg" && name !== "book") {
  console.error("The examples are mystery, litrpg, and book for the first seven chapters of the mystery.");
  process.exit(2);
}

const folder = packaged("example");
rmSync(folder, { recursive: true, force: true });
mkdirSync(folder);

const book = unpackExample(folder, name);
const { page } = await buildLibrary(book);
const { title, chapters, words } = status(book);
closeBook(book);

console.log(`${title}: ${chapters.complete} chapters, ${words} words, model-written.`);
console.log(`Read it: ${relative(".", page)}`);
console.log("Ask about it: node dist/cli.js why --scene 1 --database example/book.db");
