// Keeps the keyboard's place. A control that is removed, hidden or disabled loses the focus to the
// top of the page, so whatever does that goes through `keepingFocus`.

import { indexAt, isShortcut } from "./dom.js";

const CONTROLS = "a[href], button, input, summary";

/**
 * Runs `change`. If that takes the focus from a control in `root`, the focus goes to the control
 * in the same place, or to the last one before it, or to `fallback`.
 * @param {HTMLElement} root
 * @param {() => void} change
 * @param {HTMLElement} [fallback]
 */
export function keepingFocus(root, change, fallback = root) {
  const focused = document.activeElement;
  if (!focused || !root.contains(focused)) return change();
  const place = [...root.querySelectorAll(CONTROLS)].indexOf(focused);
  change();
  if (focused === document.activeElement && canHoldFocus(focused)) return;
  const controls = [...root.querySelectorAll(CONTROLS)];
  const heir = controls.slice(0, place + 1).findLast(canHoldFocus) ?? controls.find(canHoldFocus);
  moveFocus(heir instanceof HTMLElement ? heir : fallback);
}

/**
 * Gives the focus to any element, and leaves the page where it is.
 * @param {HTMLElement} element
 */
export function moveFocus(element) {
  if (element.tabIndex < 0) element.tabIndex = -1;
  element.focus({ preventScroll: true });
}

/** @param {Element} control */
function canHoldFocus(control) {
  return !control.matches(":disabled") && control.getClientRects().length > 0;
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
