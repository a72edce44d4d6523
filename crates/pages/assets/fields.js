// Reads a form as the fields of a command. The server puts them together, so typed text stays text.

/** @typedef {[name: string, value: string]} Field */
/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Control */

/**
 * What a control holds now or, if `original`, held when it was drawn.
 * @param {Control} control
 * @param {boolean} original
 */
function valueOf(control, original) {
  if (control instanceof HTMLSelectElement) {
    const options = [...control.options];
    return original ? ((options.find((option) => option.defaultSelected) ?? options[0])?.value ?? "") : control.value;
  }
  if (control instanceof HTMLInputElement && ["checkbox", "radio"].includes(control.type)) {
    return (original ? control.defaultChecked : control.checked) ? control.value : "";
  }
  return (original ? control.defaultValue : control.value).trim();
}

/** @type {(input: HTMLInputElement, value: string) => string} */
const labelled = ({ dataset: { label } }, value) => (label && value ? `${label} ${value}` : value);

/**
 * @param {HTMLElement} form
 * @param {boolean} original
 * @returns {Field[]}
 */
function read(form, original) {
  /** @type {NodeListOf<Control | HTMLDivElement>} */
  const controls = form.querySelectorAll("[name]:not([name=''], details, [data-joined] *), [data-joined]");
  /** @type {(control: Control | HTMLDivElement) => Field[]} */
  const fieldsOf = (control) => {
    if (control instanceof HTMLDivElement) {
      const inputs = [...control.querySelectorAll("input")];
      const parts = inputs.map((input) => labelled(input, valueOf(input, original)));
      const typed = parts.filter((_, index) => inputs[index]?.type !== "hidden");
      const isFilled = control.hasAttribute("data-labelled") ? typed.some(Boolean) : typed[0];
      return isFilled ? [[control.dataset.joined ?? "", parts.join(control.dataset.joint ?? ":")]] : [];
    }
    return valueOf(control, original)
      .split(control.hasAttribute("data-several") ? /[\n,]/ : "\n")
      .map((line) => [control.name, line.trim()]);
  };
  return [...controls].flatMap(fieldsOf).filter(([, value]) => value);
}

/**
 * A form's fields. One marked `data-changes-only` leaves out the flags that were not touched.
 * @param {HTMLElement} form
 * @returns {Field[]}
 */
export function fieldsOf(form) {
  const now = read(form, false);
  if (!form.hasAttribute("data-changes-only")) return now;

  const before = read(form, true);
  /** @type {(fields: Field[], flag: string) => string} */
  const values = (fields, flag) => JSON.stringify(fields.filter(([name]) => name === flag));
  const changed = now.filter(([name]) => !name.startsWith("--") || values(now, name) !== values(before, name));
  const emptied = new Set(before.map(([name]) => name).filter((name) => values(now, name) === "[]"));
  return [...changed, ...[...emptied].map((flag) => /** @type {Field} */ (["--clear", flag.slice(2)]))];
}

/**
 * Whether a form sends only changes, and has none.
 * @param {HTMLElement} form
 */
export const isUntouched = (form) =>
  form.hasAttribute("data-changes-only") && JSON.stringify(read(form, false)) === JSON.stringify(read(form, true));

/**
 * Adds an empty copy of the row above a button. It stays when the form is drawn again.
 * @param {HTMLElement} button
 */
export function addRow(button) {
  const row = button.previousElementSibling?.cloneNode(true);
  if (!(row instanceof HTMLElement)) return;
  row.dataset.added = "";
  button.before(row);
  for (const input of row.querySelectorAll("input")) input.value = input.defaultValue;
  row.querySelector("input")?.focus();
}
