export { type Book, isBook, openBook } from "../store/open.ts";
