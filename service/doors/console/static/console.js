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

// Leaving the hits would mean searching again, and so using them again.
async function submitInPlace(form) {
  const reply = await fetch(form.action, { method: "POST", body: new URLSearchParams(new FormData(form)) }).catch(() => null);
  // These are safe to repeat, and the page that answers says what went wrong.
  if (!reply?.ok || new URL(reply.url).pathname !== "/console/memory") return form.submit();
  const hit = form.closest("li");
  hit.querySelector("[role=status]").textContent = form.dataset.done;
  hit.querySelector(".byline > :is(.warning, .cold)")?.remove();
}

// A double click must not create two keys.
document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.hasAttribute("aria-busy")) return event.preventDefault();
  form.setAttribute("aria-busy", "true");
  setTimeout(() => form.removeAttribute("aria-busy"), 5000);
  if (form.matches(".hits [data-done]")) {
    event.preventDefault();
    submitInPlace(form).then(() => form.removeAttribute("aria-busy"));
  }
});

document.addEventListener("DOMContentLoaded", () => {
  // A page that answers a POST takes the address of a GET, so that reloading or going back repeats nothing.
  if (document.body.dataset.address) history.replaceState(null, "", document.body.dataset.address);
  for (const cell of document.querySelectorAll("td")) {
    cell.dataset.label = cell.closest("table").rows[0].cells[cell.cellIndex].textContent;
  }
  const canvas = document.querySelector(".graph")?.parentElement;
  if (canvas) canvas.scrollLeft = (canvas.scrollWidth - canvas.clientWidth) / 2;
});

// A browser may keep a page whole for its back button, a new key and all, even after sign-out.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
