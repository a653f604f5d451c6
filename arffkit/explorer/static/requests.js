// Sends forms and links without a reload. Requests go one at a time, and each reads its form only when its turn comes.
//
// A request has one of: `form` (with its `submitter`), `href` to show, `query` (a box whose text goes into the address),
// `download`, or `leave` (the address of another tab). `after` is called once its answer is on the page.
import { edited, patch } from "./patch.js";

const POLL_MILLISECONDS = 300;
const GONE = "The explorer does not answer. Is it still running in the terminal?";
const waiting = [];
let current;
let timer;

export function showError(text) {
  Object.assign(document.getElementById("trouble"), { textContent: text, hidden: !text });
}

export function refresh() {
  send({ href: location.pathname, quiet: true });
}

export async function send(request) {
  if (!isRepeat(request)) waiting.push({ ...request, stamp: document.body.dataset.stamp });
  if (current) return;
  while ((current = waiting.shift())) {
    document.documentElement.ariaBusy = !current.quiet;
    await exchange(current).then(current.after).catch(() => showError(GONE));
  }
  document.documentElement.ariaBusy = false;
  pollIfBusy();
}

// A change goes with a request that is waiting anyway. A button counts once until it is answered or something is edited.
function isRepeat({ form, submitter, query }) {
  if (query) return waiting.some((other) => other.query === query);
  if (submitter) return (waiting.at(-1) ?? current)?.submitter === submitter && ![...form.elements].some((each) => edited.has(each));
  return form && waiting.some((other) => other.form === form);
}

async function exchange(request) {
  const { form, href, query, download, leave } = request;
  if (leave) return go(leave);
  if (download) return save(await fetch(download));
  if (form) return show(await fetch(form.getAttribute("action"), { method: "POST", body: takeBody(request) }));
  edited.delete(query);
  return show(await fetch(query ? `?${query.dataset.query}=${encodeURIComponent(query.value)}` : href));
}

// The stamp names the data that was in view when the user acted. If that has changed, the server only refreshes the page.
function takeBody({ form, submitter, stamp }) {
  const body = new FormData(form);
  body.append("stamp", stamp);
  if (submitter?.name) body.append(submitter.name, submitter.value);
  for (const control of form.elements) {
    if (!control.dataset.query) edited.delete(control);
    if (control.type === "file") control.value = "";
  }
  showError("");
  return body;
}

// This promise never settles, so the page stays busy until the browser has left it.
function go(address) {
  return new Promise(() => location.assign(address));
}

async function show(response) {
  if (response.status === 404) {
    showError(await response.text());
    return response.url === location.href || refresh();
  }
  if (!response.ok) return showError(`The explorer answered "${response.status} ${response.statusText}". Reload the page.`);
  const { pathname } = new URL(response.url);
  if (pathname !== location.pathname) return go(pathname);
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
  const focused = document.activeElement;
  patch(document.body, fresh.body);
  if (!focused.isConnected) document.getElementById(focused.id)?.focus();
}

// Only a file is saved. If it could not be written, the answer is the tab with the error.
async function save(response) {
  const header = response.headers.get("Content-Disposition") ?? "";
  if (!header.startsWith("attachment")) return show(response);
  const [encoded, plain] = [/filename\*=UTF-8''([^;]+)/, /filename="?(.+?)"?$/].map((pattern) => header.match(pattern)?.[1]);
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement("a"), { href, download: encoded ? decodeURIComponent(encoded) : plain }).click();
  setTimeout(URL.revokeObjectURL, 60_000, href);
  showError("");
  refresh(); // Writing it may have given a warning.
}

function pollIfBusy() {
  clearTimeout(timer);
  if ("busy" in document.body.dataset) timer = setTimeout(refresh, POLL_MILLISECONDS);
}

// A change that still waits its turn, such as a slider's last value, must not be lost when the user leaves.
addEventListener("beforeunload", () => {
  for (const request of waiting.splice(0)) {
    if (request.form) navigator.sendBeacon(request.form.getAttribute("action"), takeBody(request));
  }
});

pollIfBusy();
