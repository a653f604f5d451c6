// The server renders every page. This turns what the user does into requests.
import "./keys.js";
import { edited } from "./patch.js";
import { refresh, send, showError } from "./requests.js";

function sendChange(control) {
  if ([...(control.files ?? [])].reduce((bytes, { size }) => bytes + size, 0) > Number(document.body.dataset.mostBytes)) {
    control.value = "";
    return showError(document.body.dataset.tooLarge);
  }
  if (control.dataset.query) send({ query: control, after: afterUsing(control) });
  else if (control.matches("[data-live]") || control.form?.matches("[data-live]")) send({ form: control.form });
}

// What to do once a control is answered: a new page starts at its top, and data-focus names what gets the focus.
function afterUsing(control) {
  const [card, focus] = [control?.closest(".pager")?.closest(".card"), control?.dataset.focus];
  return () => {
    card?.querySelectorAll(".scroll").forEach((pane) => pane.scrollTo(0, 0));
    const next = focus && document.querySelector(focus);
    next?.focus();
    next?.select?.();
  };
}

function zoom(on) {
  document.documentElement.classList.toggle("zoomed", on);
  document.querySelector(on ? "figure" : "[data-zoom]")?.focus();
}

function closePopups(except) {
  for (const popup of document.querySelectorAll(".popup[open]")) popup.open = popup === except;
}

addEventListener("submit", (event) => {
  event.preventDefault();
  const { target: form, submitter } = event;
  const question = submitter?.dataset.confirm;
  if (!question || confirm(question)) send({ form, submitter, after: afterUsing(submitter) });
});

addEventListener("change", ({ target }) => target.matches("[data-query][data-live]") || sendChange(target));

addEventListener("input", ({ target }) => {
  edited.add(target);
  if (target.matches("[data-query][data-live]")) sendChange(target);
  if (!target.dataset.sets) return;
  const field = document.getElementById(target.dataset.sets);
  field.value = target.dataset.stops.split(" ")[target.value];
  edited.add(field);
  sendChange(field);
});

addEventListener("click", (event) => {
  closePopups(event.target.closest("[data-closes]") ? null : event.target.closest(".popup"));
  // The second click of a double click does nothing, whichever button is under the pointer by then.
  if (event.detail > 1 && event.target.closest("button, a[download]")) return event.preventDefault();
  const target = event.target.closest("a[href^='?'], a[download], header nav a, [data-copy], [data-zoom]");
  if (!target || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (target.matches("[download]")) send({ download: target.href });
  else if (target.matches("header a")) send({ leave: target.href });
  else if (target.href) send({ href: target.href, after: afterUsing(target) });
  else if (target.dataset.copy) navigator.clipboard.writeText(target.dataset.copy).then(() => (target.textContent = "Copied"));
  else zoom(!document.documentElement.classList.contains("zoomed"));
});

addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (key === "Enter" && target.dataset.query) {
    event.preventDefault(); // The box may stand inside a form, which Enter would send.
    sendChange(target);
  }
  if (key !== "Escape") return;
  target.closest(".popup")?.querySelector("summary").focus();
  closePopups();
  if (document.querySelector(".zoomed")) zoom(false);
});

addEventListener("dragover", (event) => {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  document.body.classList.add("dropping");
});

addEventListener("dragleave", () => document.body.classList.remove("dropping"));

// Files go to the box under the pointer if it takes as many, and are otherwise opened.
addEventListener("drop", (event) => {
  const { files } = event.dataTransfer;
  if (!files.length) return;
  event.preventDefault();
  document.body.classList.remove("dropping");
  const near = event.target.closest(".testing, .sets")?.querySelector("[type=file]");
  const control = near && (near.multiple || files.length === 1) ? near : document.getElementById("file");
  control.files = files;
  sendChange(control);
});

addEventListener("pageshow", ({ persisted }) => persisted && location.reload()); // Back must not show an old state.
addEventListener("visibilitychange", () => document.hidden || refresh()); // Another browser tab may have changed it.
