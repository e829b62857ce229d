export * from "./operations/around.ts";
export * from "./operations/covers.ts";
export * from "./operations/text.ts";
