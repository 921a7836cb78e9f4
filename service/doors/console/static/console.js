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
  if (button?.matches("[data-menu]")) button.setAttribute("aria-expanded", button.getAttribute("aria-expanded") !== "true");
});

// A double click must not create two keys.
document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.hasAttribute("aria-busy")) return event.preventDefault();
  form.setAttribute("aria-busy", "true");
  setTimeout(() => form.removeAttribute("aria-busy"), 5000);
});

document.addEventListener("DOMContentLoaded", () => {
  // A page that answers a POST takes the address of a GET, so that reloading or going back repeats nothing.
  if (document.body.dataset.address) history.replaceState(null, "", document.body.dataset.address);
});

// A browser may keep a page whole for its back button, a new key and all, even after sign-out.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
