// The server renders every page. This sends forms and links without a reload, and patches in the answer.
"use strict";

const POLL_MILLISECONDS = 300;
const GONE = "The explorer does not answer. Is it still running in the terminal?";
const edited = new Set(); // These controls changed after their form was sent, so an answer must not undo them.
const waiting = []; // Requests go one at a time, and each reads its form only when its turn comes.
let sending = false;
let timer;

function patch(old, fresh) {
  if (old.nodeName !== fresh.nodeName || old.id !== fresh.id) return old.replaceWith(fresh);
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return;
  }
  if (old.hasAttribute("data-own")) return;
  if (old.matches("details")) fresh.open = old.open;
  const { value, checked } = fresh;
  for (const { name } of [...old.attributes]) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  const [olds, news] = [[...old.childNodes], [...fresh.childNodes]];
  news.forEach((child, place) => (olds[place] ? patch(olds[place], child) : old.append(child)));
  olds.slice(news.length).forEach((child) => child.remove());
  if (old.matches("input:not([type=file]), select, textarea") && !isEdited(old)) {
    if (old.value !== value) old.value = value;
    if (checked !== undefined) old.checked = checked;
  }
}

function isEdited(control) {
  return edited.has(control) || (control.type === "radio" && [...edited].some(({ name }) => name === control.name));
}

function showError(text) {
  Object.assign(document.getElementById("trouble"), { textContent: text, hidden: !text });
}

async function exchange({ form, submitter, href }) {
  if (!form) return fetch(href);
  const body = new FormData(form);
  if (submitter?.name) body.append(submitter.name, submitter.value);
  for (const control of form.elements) {
    edited.delete(control);
    if (control.type === "file") control.value = "";
  }
  showError("");
  return fetch(form.getAttribute("action"), { method: "POST", body });
}

async function show(response) {
  if (!response.ok) return showError(`The explorer answered "${response.status} ${response.statusText}". Reload the page.`);
  const { pathname } = new URL(response.url);
  // This promise never settles, so the page stays busy until the browser has left it.
  if (pathname !== location.pathname) return new Promise(() => location.assign(pathname));
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
  const focused = document.activeElement;
  patch(document.body, fresh.body);
  if (!focused.isConnected) document.getElementById(focused.id)?.focus();
}

async function send(request) {
  const isRepeat = request.form && !request.submitter && waiting.some(({ form }) => form === request.form);
  if (!isRepeat) waiting.push(request);
  if (sending) return;
  sending = true;
  while (waiting.length) {
    const next = waiting.shift();
    document.documentElement.ariaBusy = !next.quiet;
    await exchange(next).then(show).catch(() => showError(GONE));
  }
  sending = false;
  document.documentElement.ariaBusy = false;
  pollIfBusy();
}

function pollIfBusy() {
  clearTimeout(timer);
  if ("busy" in document.body.dataset) {
    timer = setTimeout(send, POLL_MILLISECONDS, { href: location.pathname, quiet: true });
  }
}

function sendChange(control) {
  if (control.files?.[0]?.size > Number(document.body.dataset.mostBytes)) {
    control.value = "";
    return showError(document.body.dataset.tooLarge);
  }
  if (control.form?.hasAttribute("data-live")) send({ form: control.form });
}

function zoom(on) {
  document.documentElement.classList.toggle("zoomed", on);
  document.querySelector(on ? "figure" : "[data-zoom]")?.focus();
}

addEventListener("submit", (event) => {
  event.preventDefault();
  const question = event.submitter?.dataset.confirm;
  if (!question || confirm(question)) send({ form: event.target, submitter: event.submitter });
});

addEventListener("change", ({ target }) => sendChange(target));

addEventListener("input", ({ target }) => {
  edited.add(target);
  if (!target.dataset.sets) return;
  const field = document.getElementById(target.dataset.sets);
  field.value = target.dataset.stops.split(" ")[target.value];
  edited.add(field);
  sendChange(field);
});

addEventListener("click", (event) => {
  const target = event.target.closest("a[href^='?'], [data-copy], [data-zoom]");
  if (!target || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  if (target.href) send({ href: target.href });
  else if (target.dataset.copy) navigator.clipboard.writeText(target.dataset.copy).then(() => (target.textContent = "Copied"));
  else zoom(!document.documentElement.classList.contains("zoomed"));
});

addEventListener("keydown", ({ key }) => key === "Escape" && document.querySelector(".zoomed") && zoom(false));

addEventListener("dragover", (event) => {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  document.body.classList.add("dropping");
});

addEventListener("dragleave", () => document.body.classList.remove("dropping"));

addEventListener("drop", (event) => {
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  document.body.classList.remove("dropping");
  const control = document.getElementById(event.target.closest(".testing") ? "test" : "file");
  control.files = event.dataTransfer.files;
  sendChange(control);
});

addEventListener("pageshow", ({ persisted }) => persisted && location.reload()); // Back must not show an old state.

pollIfBusy();
