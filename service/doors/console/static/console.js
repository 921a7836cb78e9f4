// Conveniences only: every page and form works without this file.
"use strict";

const root = document.documentElement;
root.classList.add("scripted");
// Set before the first paint, so that no page flashes in the other theme.
root.dataset.theme = localStorage.getItem("memhold-theme") ?? "";

function switchTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const next = (root.dataset.theme || system) === "dark" ? "light" : "dark";
  // Switching back to the system's theme follows the system again.
  root.dataset.theme = next === system ? "" : next;
  localStorage.setItem("memhold-theme", root.dataset.theme);
}

async function copy(button) {
  const source = document.getElementById(button.dataset.copy);
  try {
    await navigator.clipboard.writeText(source.textContent);
    button.textContent = "Copied";
  } catch {
    // A page served over plain HTTP has no clipboard.
    getSelection().selectAllChildren(source);
    button.textContent = "Selected: copy it now";
  }
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button?.matches("[data-theme-switch]")) switchTheme();
  if (button?.matches("[data-copy]")) copy(button);
  if (button?.matches("[data-tick-all]")) tickAll(button.form);
  if (button?.matches("[data-menu]")) button.setAttribute("aria-expanded", button.getAttribute("aria-expanded") !== "true");
});

function tickAll(form) {
  const boxes = [...form.elements].filter((element) => element.type === "checkbox");
  const ticking = boxes.some((box) => !box.checked);
  for (const box of boxes) box.checked = ticking;
}

// An action leads back to the page that it was begun on, which a browser would open at its top.
// Only how far down the last few pages were left is kept, for this tab.
const SCROLLED = "memhold-scrolled";
const here = () => location.pathname + location.search;
const scrolled = () => JSON.parse(sessionStorage.getItem(SCROLLED) ?? "[]");

function noteScroll() {
  const others = scrolled().filter(([address]) => address !== here());
  sessionStorage.setItem(SCROLLED, JSON.stringify([[here(), scrollY], ...others].slice(0, 5)));
}

function restoreScroll() {
  const [, top] = scrolled().find(([address]) => address === here()) ?? [];
  if (top) scrollTo(0, top);
}

// A double click must not create two keys.
document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.hasAttribute("aria-busy")) return event.preventDefault();
  form.setAttribute("aria-busy", "true");
  setTimeout(() => form.removeAttribute("aria-busy"), 5000);
});

document.addEventListener("DOMContentLoaded", () => {
  // A page that answers a POST takes the address of a GET, so that reloading or going back repeats nothing.
  const { address = here() } = document.body.dataset;
  const isReturn = address === here();
  if (!isReturn) history.replaceState(null, "", address);
  for (const cell of document.querySelectorAll("td")) {
    cell.dataset.label = cell.closest("table").rows[0].cells[cell.cellIndex].textContent;
  }
  const canvas = document.querySelector(".graph")?.parentElement;
  if (canvas) {
    const { x, width } = (canvas.querySelector(".node.chosen") ?? canvas.firstElementChild).getBoundingClientRect();
    canvas.scrollLeft = x + width / 2 - canvas.getBoundingClientRect().x - canvas.clientWidth / 2;
  }
  const fault = document.querySelector("[aria-invalid]");
  (fault?.querySelector("input") ?? fault)?.focus();
  if (isReturn && !location.hash && !fault) restoreScroll();
  if (!document.querySelector(".dialog")) addEventListener("pagehide", noteScroll);
});

// A browser may keep a page whole for its back button, a new key and all, even after sign-out.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
