import { createRequire } from "node:module";
import { Fault } from "./fault.ts";

// Required on first use: a command that reads no text file should not pay for their tables.
const load = createRequire(import.meta.url);
const iconv = (): typeof import("iconv-lite") => load("iconv-lite");
const detector = (): typeof import("jschardet") => load("jschardet");

/** Each further candidate takes some short Windows-1252 texts for its own: with Shift JIS, “Hi” is Japanese. */
const ENCODINGS = [
  "ascii",
  "utf-8",
  "utf-8-sig",
  "utf-16",
  "utf-16-le",
  "utf-16-be",
  "utf-32",
  "windows-1252",
  "gb18030",
];

/** In a text as long as a few paragraphs, these can be told apart too. */
const OF_LONGER_TEXTS = ["windows-1251", "koi8-r", "cp932", "shift_jis_2004", "euc_jis_2004", "cp949", "big5hkscs"];
const LONGER_BYTES = 600;

/** UTF-8 proves itself, and the other two are found by their byte-order marks. */
const CERTAIN = ["utf-8", "utf-16", "utf-32"];

/** The names that are reported, where the library spells them otherwise. */
const NAMES: Record<string, string> = {
  ascii: "utf-8",
  "utf-8-sig": "utf-8",
  shift_jis_2004: "shift_jis",
  cp932: "shift_jis",
  euc_jis_2004: "euc-jp",
  "utf-16-le": "utf-16le",
  "utf-16-be": "utf-16be",
};

/** Formats that are written in plain characters. Both ends must match, since a story may begin with anything. */
const DOCUMENTS = { "a PDF": /^%PDF-\d.*%%EOF\W*$/s, "an RTF file": /^\{\\rtf1.*\}\W*$/s };

/** Controls, and code points that are private or unassigned. Prose has next to none, in any encoding. */
const UNPRINTABLE = /(?!\s)[\p{Cc}\p{Co}\p{Cn}\p{Cs}]/gu;

/** What a terminal leaves in text that was copied from it. */
const COLOUR_CODE = /\p{Cc}(?<![\t\n\r])\[[\d;]*m/gu;

export interface Decoded {
  /** With LF line ends and no byte-order mark. */
  text: string;
  encoding: string;
  /** Set when the bytes could as well be something else: a clause that says why. */
  doubt?: string;
}

/** Undefined for bytes that are not text. */
function detect(bytes: Buffer): string | undefined {
  // An opening letter is hidden, since the library takes what begins "BM", "MZ" or "OTTO" for a picture, a program or a font.
  const masked = Buffer.from(bytes).fill(" ", 0, /^[!-~]/.test(bytes.toString("latin1", 0, 1)) ? 1 : 0);
  const includeEncodings = bytes.length < LONGER_BYTES ? ENCODINGS : [...ENCODINGS, ...OF_LONGER_TEXTS];
  const options = { includeEncodings, maxBytes: bytes.length + 1 };
  const found = detector().chardet.detect(masked, options).encoding?.toLowerCase();
  return found && (NAMES[found] ?? found);
}

const BINARY = "binary data, such as a PDF, a Word file or a picture";

const notText = (subject: string, kind: string) =>
  new Fault(`Cannot read ${subject}: it is ${kind}, not text. Save it as plain text in UTF-8, and give that file.`);

/** Any bytes can be decoded, so the result is what shows that a file was a picture or an archive. */
function requireText(text: string, subject: string): void {
  const start = text.slice(0, 4096);
  if ((start.match(UNPRINTABLE)?.length ?? 0) > 2 + start.length / 50) throw notText(subject, BINARY);
  for (const [kind, form] of Object.entries(DOCUMENTS)) if (form.test(text)) throw notText(subject, kind);
}

/** Bytes as text. `subject` names them in a fault. `named` is the user's word, and settles the encoding. */
export function decode(bytes: Buffer, subject: string, named?: string): Decoded {
  const encoding = named?.toLowerCase() ?? detect(bytes);
  if (encoding === undefined) throw notText(subject, BINARY);
  if (!iconv().encodingExists(encoding)) {
    throw new Fault(`There is no encoding called "${named}". Try utf-8, utf-16le, windows-1252 or gb18030.`);
  }
  const text = iconv()
    .decode(bytes, encoding)
    .replace(COLOUR_CODE, "")
    .replace(/^\ufeff+/, "")
    .replace(/\r{1,2}\n|[\r\u0085\u2028]/g, "\n");
  requireText(text, subject);
  if (!named && !CERTAIN.includes(encoding))
    return { text, encoding, doubt: `it was read as ${encoding}, which is a guess` };
  if (text.includes("\ufffd")) return { text, encoding, doubt: `some of its characters were lost, and show as \ufffd` };
  return { text, encoding };
}
