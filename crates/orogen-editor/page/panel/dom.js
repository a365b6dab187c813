// Changes to the document that leave what is right alone, so that clicks, focus and selections
// outlive them. Names and messages only ever become text nodes.

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} [className]
 * @param {string} [text]
 */
export function element(tag, className = "", text = "") {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.textContent = text;
  return made;
}

/**
 * @param {Element} target
 * @param {string} text
 */
export function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

/**
 * Sets an element's text, and hides it if there is none.
 * @param {HTMLElement} target
 * @param {string | undefined} text
 */
export function showText(target, text) {
  setHidden(target, !text);
  setText(target, text ?? "");
}

/**
 * @param {HTMLElement} target
 * @param {boolean} isHidden
 */
export function setHidden(target, isHidden) {
  if (isHidden) passFocusOn(target);
  target.hidden = isHidden;
}

/** Children of one element, each made once for its key. */
export class KeyedList {
  /** @type {Map<string, HTMLElement>} */
  #children = new Map();
  #parent;
  #create;

  /**
   * @param {HTMLElement} parent
   * @param {(key: string) => HTMLElement} create
   */
  constructor(parent, create) {
    this.#parent = parent;
    this.#create = create;
  }

  /**
   * Adds and removes children until they are those of `keys`. Those that stay are not moved.
   * @param {string[]} keys
   * @returns {HTMLElement[]} The child of each key.
   */
  update(keys) {
    const wanted = new Set(keys);
    for (const [key, child] of this.#children) {
      if (!wanted.has(key)) this.#remove(key, child);
    }
    /** @type {HTMLElement[]} */
    const children = [];
    for (const key of keys) {
      children.push(this.#children.get(key) ?? this.#add(key, children.at(-1)));
    }
    return children;
  }

  /**
   * @param {string} key
   * @param {HTMLElement | undefined} previous
   */
  #add(key, previous) {
    const child = this.#create(key);
    this.#children.set(key, child);
    if (previous) previous.after(child);
    else this.#parent.prepend(child);
    return child;
  }

  /**
   * @param {string} key
   * @param {HTMLElement} child
   */
  #remove(key, child) {
    passFocusOn(child);
    child.remove();
    this.#children.delete(key);
  }
}

/**
 * If an element that is about to go has the focus, gives that to a neighbour, or else to the view.
 * @param {HTMLElement} leaving
 */
function passFocusOn(leaving) {
  if (!leaving.contains(document.activeElement)) return;
  for (const heir of [leaving.nextElementSibling, leaving.previousElementSibling, byId("view")]) {
    if (heir instanceof HTMLElement) heir.focus();
    if (document.activeElement === heir) return;
  }
}
