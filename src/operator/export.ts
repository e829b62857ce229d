import { extname } from "node:path";
import { Fault } from "../host/fault.ts";
import { writeWhole } from "../host/write-file.ts";
import type { Book } from "../store/open.ts";
import { titleOf } from "../story/book.ts";
import { lastChapter, readChapter } from "./chapters.ts";

export async function exportBook(book: Book, path: string): Promise<void> {
  if (extname(path) !== ".md") throw new Fault(`Cannot export to ${path}. End its name in .md.`);
  const chapters = Array.from({ length: lastChapter(book) }, (_, i) => readChapter(book, i + 1));
  writeWhole(path, [
    `# ${titleOf(book.view.book.state())}\n`,
    ...chapters.map((each) => `\n## ${each.heading}\n\n${each.text}\n`),
  ]);
}
