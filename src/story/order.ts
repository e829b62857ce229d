import { type NoteWritten, noteKind } from "./notes.ts";

/** Work that the operator has ordered on an accepted scene. A scene has one order at most, and the story waits for it. */
export type Order = { scene: number } & (
  | { kind: "rewrite" | "repair"; note: string }
  /** After a hand edit. `before` is the text that the ledger last read. */
  | { kind: "reread"; before: string }
);

/** The coordinate is the scene's while an order is open, and 0 afterwards. */
export const ORDERS = noteKind<Order | null>("order");

export const openOrder = (order: Order): NoteWritten => ORDERS.write(String(order.scene), order.scene, order);

export const closeOrder = (scene: number): NoteWritten => ORDERS.write(String(scene), 0, null);
