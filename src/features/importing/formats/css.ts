/** What a style does to the text, as far as a manuscript cares. */
export interface Look {
  italic?: boolean;
  bold?: boolean;
  hidden?: boolean;
}

/** By selector: ".thought", "p.thought" or "#note". */
export type Styles = Map<string, Look>;

const HIDDEN =
  /display:\s*none|visibility:\s*hidden|mso-hide:\s*all|font-size:\s*0(?:p[xt]|em|%)?\s*(?:[;!]|$)|text-decoration[\w-]*:[^;]*line-through/i;

export function lookOf(css: string): Look {
  const slant = /(?<![\w-])font-style:\s*(\w+)/i.exec(css)?.[1];
  const weight = /(?<![\w-])font-weight:\s*(\w+)/i.exec(css)?.[1];
  return {
    ...(slant && { italic: /italic|oblique/i.test(slant) }),
    ...(weight && { bold: /bold|[6-9]00/i.test(weight) }),
    ...(/display:|visibility:|font-size:|line-through|mso-hide/i.test(css) && HIDDEN.test(css) && { hidden: true }),
  };
}

/** Only rules for a lone class or id are read. One that is for print or for one device does not say what the text is. */
export function readStyles(css: string, styles: Styles): void {
  let depth = 0;
  for (const [, head = "", brace] of css
    .replace(/\/\*(?:(?!\/\*|\*\/)[\s\S])*\*\//g, "")
    .matchAll(/([^{}]*)(\{[^{}]*\}|[{}]|$)/g)) {
    depth += Number(brace === "{") - Number(brace === "}");
    if (depth > 0 || !brace || brace.length < 2) continue;
    for (const selector of head.slice(head.lastIndexOf(";") + 1).split(",")) {
      const name = /^\w*[.#][\w-]+$/.exec(selector.trim())?.[0];
      if (name) styles.set(name, { ...styles.get(name), ...lookOf(brace.slice(1, -1)) });
    }
  }
}
