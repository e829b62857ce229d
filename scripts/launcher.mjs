#!/usr/bin/env node
// The build copies this to dist/cli.js. V8 ignores a cache that another version of Node made, and parses the bundle.
import { createRequire } from "node:module";

const require = createRequire(import.meta.url);
const { readFileSync } = require("node:fs");
const { Script } = require("node:vm");

const filename = require.resolve("./main.js");
const script = new Script(readFileSync(filename, "utf8"), { filename, cachedData: readFileSync(`${filename}.cache`) });
script.runInThisContext()(require, import.meta.url);
