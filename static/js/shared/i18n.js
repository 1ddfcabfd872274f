/**
 * Text in the player's language. Pass literal strings, so that `make translations` finds them.
 * A translated page loads Django's catalogue first; an English page loads none.
 */

/**
 * @typedef {object} Catalogue
 * @property {(text: string) => string} gettext
 * @property {(context: string, text: string) => string} pgettext
 * @property {(one: string, many: string, n: number) => string} ngettext
 */

/** @type {Catalogue} */
const ENGLISH = {
  gettext: (text) => text,
  pgettext: (_context, text) => text,
  ngettext: (one, many, n) => (n === 1 ? one : many),
};

export const { gettext, pgettext, ngettext } =
  /** @type {{django?: Catalogue}} */ (globalThis).django ?? ENGLISH;

/**
 * Fills each `%(name)s`. Every value is isolated, so a right-to-left name cannot scramble the sentence.
 * @param {string} text
 * @param {Record<string, string | number>} values
 */
export function format(text, values) {
  return text.replace(/%\((\w+)\)[sd]/g, (_, name) => `\u2068${values[name]}\u2069`);
}
