// Helpers for the document. Text only ever enters it as text nodes and attribute values.

import { messageOf } from "./words.js";

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} [parent]
 * @returns {T}
 */
export function find(selector, type, parent = document) {
  const element = parent.querySelector(selector);
  if (!(element instanceof type)) throw new Error(`the page has no ${selector}`);
  return element;
}

/** @param {string} id */
export function byId(id) {
  return find(`#${id}`, HTMLElement);
}

/**
 * @param {HTMLFormElement} form
 * @param {string} name
 */
export function field(form, name) {
  return find(`[name="${name}"]`, HTMLInputElement, form);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} [attributes]
 * @param {...(Node | string)} children
 */
export function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/**
 * Unlike `disabled`, this lets a control keep the keyboard's focus.
 * @param {Element} control
 * @param {boolean} isEnabled
 */
export function enable(control, isEnabled) {
  control.setAttribute("aria-disabled", String(!isEnabled));
}

/**
 * @template {HTMLElement} T
 * @param {T} control
 * @param {() => void} action
 */
export function onPress(control, action) {
  control.addEventListener("click", () => {
    if (control.getAttribute("aria-disabled") !== "true") action();
  });
  return control;
}

/**
 * Runs `action` when the form is sent, and shows in the form what it throws.
 * @param {HTMLFormElement} form
 * @param {() => Promise<void>} action
 */
export function onSubmit(form, action) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    showError(form, "");
    action().catch((error) => showError(form, messageOf(error)));
  });
}

/**
 * @param {HTMLFormElement} form
 * @param {string} message
 */
export function showError(form, message) {
  find(".error", HTMLElement, form).textContent = message;
}

/**
 * The `data-index` of the element at or around `target`.
 * @param {EventTarget | null} target
 */
export function indexAt(target) {
  const holder = target instanceof Element ? target.closest("[data-index]") : null;
  return holder ? Number(holder.getAttribute("data-index")) : null;
}

/**
 * Makes the buttons in `group` one stop for Tab, with arrows, Home and End to move among them.
 * @param {HTMLElement} group
 */
export function roveFocus(group) {
  group.addEventListener("focusin", ({ target }) => {
    for (const button of group.querySelectorAll("button")) {
      if (button === target) button.tabIndex = 0;
      else if (button.tabIndex === 0 && target instanceof HTMLButtonElement) button.tabIndex = -1;
    }
  });
  group.addEventListener("keydown", (event) => {
    const [buttons, at] = [group.querySelectorAll("button"), indexAt(event.target) ?? 0];
    const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: buttons.length - 1 }[
      event.key
    ];
    if (to === undefined || isShortcut(event)) return;
    event.preventDefault();
    buttons[to]?.focus();
  });
}

/**
 * Whether the key belongs to the browser.
 * @param {KeyboardEvent} event
 */
export function isShortcut(event) {
  return event.altKey || event.ctrlKey || event.metaKey;
}

export function wantsMotion() {
  return !matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/**
 * Scrolls to the top of the game that `element` is in, if that is out of sight.
 * @param {Element} element
 */
export function reveal(element) {
  const stage = element.closest(".stage");
  if (stage && stage.getBoundingClientRect().top < 0) {
    stage.scrollIntoView({ behavior: wantsMotion() ? "smooth" : "instant" });
  }
}

/** @param {number} milliseconds */
export function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
