// Keys in tables and on tick boxes.

const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], PageUp: [-10, 0], PageDown: [10, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const CONTROLS = "a, [type=checkbox]";

// The control that a key leads to, in a table that has data-arrows. Home and End go to its first and last row.
function neighbour(control, key) {
  const row = control.closest("tr");
  const rows = row.parentElement.rows;
  const [down, across] = STEPS[key] ?? [key === "Home" ? -Infinity : Infinity, 0];
  const within = (items, place) => items[Math.max(0, Math.min(items.length - 1, place))];
  const controls = within(rows, row.sectionRowIndex + down).querySelectorAll(CONTROLS);
  const found = within(controls, [...row.querySelectorAll(CONTROLS)].indexOf(control) + across);
  return found.disabled ? controls[controls.length - 1] : found;
}

function moveInTable(event) {
  event.preventDefault();
  const table = event.target.closest("table");
  const next = neighbour(event.target, event.key);
  for (const control of table.querySelectorAll(`:is(${CONTROLS}):not([tabindex="-1"])`)) control.tabIndex = -1;
  next.tabIndex = 0;
  next.focus();
}

addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  if (target.closest("[data-arrows]") && (key in STEPS || key === "Home" || key === "End")) moveInTable(event);
  if (key === "Enter" && target.matches("[type=checkbox]")) {
    event.preventDefault(); // Enter would press the form's first button.
    target.click();
  }
});
