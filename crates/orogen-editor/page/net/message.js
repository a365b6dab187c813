// An error or a warning as the terminal has it, taken apart.

/**
 * @typedef {object} Message
 * @property {"error" | "warning"} severity
 * @property {string} headline
 * @property {string | undefined} advice
 * @property {string} summary Both in one sentence.
 * @property {string} quotation The lines that place it and quote the recipe.
 */

const ADVICE = /^ *= help: /m;

/** @type {(text: string) => Message} */
export function readMessage(text) {
  const [body, advice] = text.split(ADVICE).map((part) => part.trimEnd());
  const [first, ...rest] = body.split("\n");
  const headline = first.replace(/^(error|warning): /, "");
  return {
    severity: first.startsWith("warning") ? "warning" : "error",
    headline,
    advice,
    summary: advice ? `${headline}; ${advice}` : headline,
    quotation: rest.join("\n").replace(/\s*\|$/, ""),
  };
}
