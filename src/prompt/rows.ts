// In a long list of small entries, the names of the fields take as many tokens as what they hold. A row leaves them out.

import * as z from "zod";

type Entry = Record<string, unknown>;

/** The one cell that holds all of an entry's flags, as the names of those that are set. */
const MARKS = "marks";

const bare = (schema: z.ZodType): z.ZodType =>
  schema instanceof z.ZodDefault ? (schema.unwrap() as z.ZodType) : schema;

const isText = (field: z.core.$ZodType) => field instanceof z.ZodString || field instanceof z.ZodEnum;
const isTexts = (field: z.ZodType) => field instanceof z.ZodArray && isText(field.element);

interface Column {
  name: string;
  about: string;
  read(cell: string): Entry;
}

const wordsOf = (cell: string, separator: RegExp) => cell.split(separator).flatMap((each) => each.trim() || []);

function columnOf(name: string, field: z.ZodType): Column {
  const choices = field instanceof z.ZodEnum ? `One of ${field.options.join(", ")}.` : "";
  const about = [field.description, choices, isTexts(field) && "Commas between them."].filter(Boolean).join(" ");
  return { name, about, read: (cell) => ({ [name]: isTexts(field) ? wordsOf(cell, /,/) : cell }) };
}

const marksColumn = (flags: string[]): Column => ({
  name: MARKS,
  about: `Whichever of these words hold: ${flags.join(", ")}. Or "".`,
  read: (cell) => Object.fromEntries(flags.map((flag) => [flag, wordsOf(cell.toLowerCase(), /\W/).includes(flag)])),
});

/** Undefined for anything but a list of flat entries. */
function columnsOf(list: z.ZodType): Column[] | undefined {
  if (!(list instanceof z.ZodArray && list.element instanceof z.ZodObject)) return undefined;
  const fields = Object.entries<z.ZodType>(list.element.shape).map(([name, field]) => [name, bare(field)] as const);
  const flags = fields.flatMap(([name, field]) => (field instanceof z.ZodBoolean ? name : []));
  if (!fields.every(([name, field]) => flags.includes(name) || isText(field) || isTexts(field))) return undefined;
  return fields.flatMap(([name, field]) => {
    if (!flags.includes(name)) return columnOf(name, field);
    return name === flags[0] ? marksColumn(flags) : [];
  });
}

/** The schema to ask under: each of its lists of flat entries is a list of rows. A column is explained once. */
export function tabled(schema: z.ZodObject): z.ZodObject {
  const explained = new Set<string>();
  const shape = Object.entries<z.ZodType>(schema.shape).map(([name, field]) => {
    const columns = columnsOf(bare(field));
    if (!columns) return [name, field];
    const notes = columns.flatMap(({ name, about }) => (about ? `${name}: ${about}` : []));
    const fresh = notes.filter((note) => !explained.has(note));
    for (const note of fresh) explained.add(note);
    const header = `Rows of [${columns.map((each) => each.name).join(", ")}].`;
    const description = [header, bare(field).description, ...fresh].filter(Boolean).join(" ");
    return [name, z.array(z.array(z.string())).describe(description)];
  });
  return z.object(Object.fromEntries(shape));
}

/** An answer under `tabled(schema)` as one under `schema`. What is no row stays as it is, for its reader to judge. */
export function untabled(schema: z.ZodObject, answer: Entry): Entry {
  const lists = Object.entries<z.ZodType>(schema.shape).flatMap(([name, field]) => {
    const [columns, rows] = [columnsOf(bare(field)), answer[name]];
    if (!columns || !Array.isArray(rows)) return [];
    const row = z
      .array(z.union([z.string(), z.array(z.string()), z.number()]).transform(String))
      .length(columns.length);
    const entries = rows.map((given: unknown) => {
      const cells = row.safeParse(given).data;
      return cells ? Object.assign({}, ...columns.map(({ read }, i) => read(cells[i] ?? ""))) : given;
    });
    return [[name, entries]];
  });
  return { ...answer, ...Object.fromEntries(lists) };
}
