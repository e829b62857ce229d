import { Marked, type Token, type Tokens } from "marked";
import { escaped } from "../../../text/html.ts";

const never = () => undefined;

/** With these tokenizers off, tags, links and images are never recognised, and stay the text that they were. */
const marked = new Marked({ gfm: false, tokenizer: { tag: never, link: never, reflink: never, autolink: never } });

/** Matching emphasis takes time by the square of the marks. No prose has this many in a paragraph. */
const MOST_MARKS = 500;

function tokensOf(text: string): Token[] {
  const marks = text.match(/[*_`\\]/g)?.length ?? 0;
  if (marks === 0 || marks > MOST_MARKS) return [{ type: "text", raw: text, text }];
  return marked.Lexer.lexInline(text, marked.defaults);
}

type Wrap = (tag: "em" | "strong" | "code", inner: string) => string;

function render(tokens: Token[], plain: (text: string) => string, wrap: Wrap): string {
  const one = (token: Token): string => {
    if (token.type === "em" || token.type === "strong")
      return wrap(token.type, render((token as Tokens.Em).tokens, plain, wrap));
    if (token.type === "codespan") return wrap("code", plain(token.text));
    return plain(token.type === "escape" ? token.raw.slice(1) : token.raw);
  };
  return tokens.map(one).join("");
}

/** A paragraph's content, valid as HTML and as XHTML. Its only tags are em, strong, code and br. */
export const inlineHtml = (text: string): string =>
  render(
    tokensOf(text),
    (each) => escaped(each).replaceAll("\n", "<br/>"),
    (tag, inner) => `<${tag}>${inner}</${tag}>`,
  );

/** A paragraph without its emphasis marks. */
export const inlineText = (text: string): string =>
  render(
    tokensOf(text),
    (each) => each,
    (_, inner) => inner,
  );

export interface Run {
  text: string;
  italic?: boolean;
  bold?: boolean;
}

/** A paragraph as stretches of text that are each set one way. */
export function inlineRuns(text: string): Run[] {
  const runs = (tokens: Token[], look: Omit<Run, "text">): Run[] =>
    tokens.flatMap((token) => {
      if (token.type !== "em" && token.type !== "strong")
        return { ...look, text: token.type === "escape" ? token.raw.slice(1) : token.raw };
      return runs((token as Tokens.Em).tokens, { ...look, [token.type === "em" ? "italic" : "bold"]: true });
    });
  return runs(tokensOf(text), {});
}
