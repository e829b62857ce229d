/**
 * A kind of record: something that the book remembers and reads back only by kind, key or coordinate, such as a
 * reader's observation or a cover. Declaring a kind fixes the type of its body for writers and readers alike.
 */
export interface RecordKind<T> {
  kind: string;
  /** The event that writes a record. Writing a key again replaces it; the log keeps both. */
  write(key: string, at: number, body: T): RecordWritten;
}

export interface RecordWritten {
  type: "record.written";
  kind: string;
  key: string;
  /** A scene or chapter number to look it up by, or 0. */
  at: number;
  body: unknown;
}

export const recordKind = <T>(kind: string): RecordKind<T> => ({
  kind,
  write: (key, at, body) => ({ type: "record.written", kind, key, at, body }),
});
