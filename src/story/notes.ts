/**
 * A kind of note: something that the book remembers and reads back only by kind, key or coordinate, such as a
 * reader's observation or a cover. Declaring a kind fixes the type of its body for writers and readers alike.
 */
export interface NoteKind<T> {
  kind: string;
  /** The event that writes a note. Writing a key again replaces it; the log keeps both. */
  write(key: string, at: number, body: T): NoteWritten;
}

export interface NoteWritten {
  type: "note.written";
  kind: string;
  key: string;
  /** A scene or chapter number to look it up by, or 0. */
  at: number;
  body: unknown;
}

export const noteKind = <T>(kind: string): NoteKind<T> => ({
  kind,
  write: (key, at, body) => ({ type: "note.written", kind, key, at, body }),
});
