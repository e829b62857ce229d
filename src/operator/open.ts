import type { Book } from "../store/open.ts";

export { type Book, isBook, openBook } from "../store/open.ts";

/** The last connection to close also folds the write-ahead log back into the file. */
export const closeBook = (book: Book): void => book.db.close();
