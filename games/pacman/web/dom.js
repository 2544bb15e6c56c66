// Small helpers for the page. Strings only ever become text nodes.

/** @param {string} id */
export const element = (id) => typed(id, HTMLElement);

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 */
export function typed(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page lacks #${id}`);
  return found;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Partial<HTMLElementTagNameMap[K]>} properties
 * @param {(Node | string)[]} children
 */
export function make(tag, properties = {}, ...children) {
  const made = document.createElement(tag);
  Object.assign(made, properties);
  made.append(...children);
  return made;
}

/**
 * Leaves unchanged text alone, so that screen readers do not repeat it.
 * @param {HTMLElement} target
 * @param {string} text
 */
export function write(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

/** @param {string} text */
export const sentence = (text) => text.replace(/^./, (c) => c.toUpperCase()).replace(/\.?$/, ".");

/** @param {unknown} error */
export const reason = (error) => sentence(error instanceof Error ? error.message : String(error));

/** @param {unknown} error */
export function complain(error) {
  document.getElementById("problem")?.remove();
  const toast = make("p", { id: "problem", role: "alert" }, reason(error));
  toast.onclick = () => toast.remove();
  document.body.append(toast);
  setTimeout(() => toast.remove(), 10_000);
}

/**
 * Replaces the page with the reason that it cannot go on.
 * @param {unknown} error
 */
export function giveUp(error) {
  for (const part of document.querySelectorAll("main, dialog"))
    part.toggleAttribute("hidden", true);
  document.body.append(
    make(
      "div",
      { className: "page" },
      make("h1", {}, "GPS Pac-Man"),
      make("p", { id: "dead-end", role: "alert" }, reason(error)),
      make("a", { href: "/" }, "Front page"),
    ),
  );
}

/**
 * A click handler that ignores clicks while it is at work, and shows what went wrong.
 * @param {() => unknown} work
 */
export function attempt(work) {
  let busy = false;
  return async () => {
    if (busy) return;
    busy = true;
    document.getElementById("problem")?.remove();
    try {
      await work();
    } catch (error) {
      complain(error);
    } finally {
      busy = false;
    }
  };
}

/**
 * Like confirm(), which would stop the location from updating while it was open.
 * @param {string} question
 * @param {string} yes
 * @param {Node[]} fields
 * @returns {Promise<boolean>}
 */
export function ask(question, yes, ...fields) {
  const agree = make("button", { value: "yes", className: "primary" }, yes);
  const cancel = make("button", { type: "button", onclick: () => dialog.close() }, "Cancel");
  const buttons = make("div", { className: "row" }, agree, cancel);
  const form = make("form", { method: "dialog" }, make("p", {}, question), ...fields, buttons);
  const dialog = make("dialog", {}, form);
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    };
  });
}

/**
 * Calls `use` with each file chosen through a button.
 * @param {string} id the button; its hidden input is `id-file`
 * @param {(file: File) => unknown} use
 */
export function onFile(id, use) {
  const input = typed(`${id}-file`, HTMLInputElement);
  element(id).onclick = () => input.click();
  input.onchange = attempt(async () => {
    const file = input.files?.[0];
    try {
      if (file) await use(file);
    } finally {
      input.value = "";
    }
  });
}

/**
 * @param {string} name
 * @param {BlobPart} content
 */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {number} milliseconds */
export const sleep = (milliseconds) => new Promise((wake) => setTimeout(wake, milliseconds));
