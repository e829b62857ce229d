import type { Browser } from "playwright-core";
import { afterAll, beforeAll, describe, expect, onTestFinished } from "vitest";
import { CHROMIUM, launchChromium, served } from "./served.ts";

const skipped = !CHROMIUM && !process.env.CI;
if (skipped) console.warn("Skipped the web console's browser tests: there is no Chromium on the PATH.");

/** Tests that are given `visit`, which opens a console in a page of one shared browser. */
export const inChromium = (tests) =>
  describe.skipIf(skipped)("in Chromium", () => {
    let browser: Browser;
    beforeAll(async () => {
      browser = await launchChromium();
    });
    afterAll(() => browser?.close());

    /** The test fails if a page breaks its own policy, throws, or asks for anything from elsewhere. */
    async function visit(where, worker, options) {
      const { url, origin } = await served(where, worker);
      const page = await browser.newPage(options);
      const faults = [];
      page.on("pageerror", (error) => faults.push(error.message));
      page.on("console", (line) => line.text().includes("Content Security Policy") && faults.push(line.text()));
      page.on("request", (sent) => !sent.url().startsWith(origin) && faults.push(sent.url()));
      onTestFinished(async () => {
        await page.close();
        expect(faults).toEqual([]);
      });
      await page.goto(url);
      return {
        page,
        /** To a path within book.db. */
        open: (path) => page.goto(`${origin}/books/book.db${path}`),
        unfold: (name) => page.locator("summary", { hasText: name }).first().click(),
        press: (name) => page.getByRole("button", { name, exact: true }).first().click(),
        follow: (name) => page.getByRole("link", { name, exact: true }).first().click(),
        see: (text) => page.getByText(text).first().waitFor(),
      };
    }

    tests(visit);
  });
