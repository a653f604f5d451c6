// Makes the page equal to the server's answer, and keeps the focus, the scrolling and what is being typed.

export const edited = new Set(); // These controls changed after their form was sent, so an answer must not undo them.

export function patch(old, fresh) {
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
