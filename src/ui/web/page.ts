import type { html } from "hono/html";
import type { Book, Site } from "../../engine/feature.ts";
import type { CallOptions, Operation } from "../../engine/operation.ts";
import type { Sent } from "./sent.ts";

/** Markup from the `html` tag, which escapes every value put into it that is not itself such markup. */
export type Html = ReturnType<typeof html>;
export type Content = Html | string | number | false | null | undefined | Content[];

export interface Page {
  title: string;
  body: Html;
  /** It stands in place of an act that was not done. */
  isConflict?: boolean;
}

/** What to tell the author after an act, and where: at a path under the base, or else on the page that they came from. */
export interface Done {
  notice: string;
  at?: string;
  /** What was typed in the form is still wanted there. */
  keepsForm?: boolean;
}

/** A piece of a page, for the script to put in place of the old one. */
export interface Fragment {
  fragment: Html;
}

export type Answer = Page | Done | Fragment | Response;

/** Work that outlasts a request: under way, or ended with a notice or a fault. */
export type Errand = { state: "working" } | { state: "done" | "failed"; message: string };

interface Request {
  sent: Sent;
  /** For operations: the console's models and ceilings, and the form's request key and confirmation. */
  options: CallOptions;
  /** The same operation in another process, so that the console goes on answering while it works. */
  apart<Target extends Site, Input, Result, Preview>(
    operation: Operation<Target, Input, Result, Preview>,
  ): Operation<Target, Input, Promise<Awaited<Result>>, Preview>;
  /** The books that this console is working. */
  background: {
    run(book: Book): void;
    /** Leaves a book alone from now on. Resolves once this console no longer has it open. */
    stop(book: Pick<Book, "path">): Promise<void>;
    isRunning(book: Pick<Book, "path">): boolean;
    fault(book: Pick<Book, "path">): string | undefined;
  };
}

/** One request about one book. */
export interface Visit extends Request {
  book: Book;
  /** The start of every address within the book. */
  base: string;
  /** Lets some work go on after its page has been sent, with the book open for it. It returns its notice. */
  begin(name: string, work: (book: Book, options: CallOptions) => Promise<string>): void;
  /** How this book's latest work of that name stands. */
  errand(name: string): Errand | undefined;
  /** Does something with the book closed, as for a restore. The visit's own handle is of no use afterwards. */
  closed<T>(work: (site: Site) => Promise<T>): Promise<T>;
  /** Where the book is, for operations that open it themselves, and the folder that holds it. */
  site: Site;
  folder: string;
  /** The same request, about one of the book's branches. */
  onBranch(name: string): Visit;
  /** Story text, as markup. */
  prose(text: string): Html;
  /** What an author calls the thing that an id stands for. */
  nameOf(id: string): string;
}

/** One request about no book in particular. */
export interface OuterVisit extends Request {
  site: Site;
  /** The folder, when the console serves a shelf. */
  shelf?: string;
}

export const baseOf = (file: string): string => `/books/${encodeURIComponent(file)}`;
