// What is typed in a form outlasts the page, until the form has been accepted.

import { all } from "./page.js";

const TYPED = "textarea, select, input:not([type=hidden], [type=file], [type=password], [name=force])";

/** Forms for different things may share an address. Their hidden fields tell them apart. */
const keyOf = (form) =>
  JSON.stringify([
    form.getAttribute("action"),
    ...all("[type=hidden]", form)
      .filter(({ name }) => /^(?:id|hash|chapter|side|entity|after|volume)$/.test(name))
      .map(({ value }) => value),
  ]);

const stateOf = (field) => (field.type === "checkbox" ? field.checked : field.value);

function servedAs(field) {
  if (field.type === "checkbox") return field.defaultChecked;
  return field.options
    ? ([...field.options].find((each) => each.defaultSelected) ?? field.options[0])?.value
    : field.defaultValue;
}

const draftOf = (form) => JSON.parse(sessionStorage.getItem(keyOf(form)) ?? "{}");

export function keep(field) {
  const { form, name } = field;
  if (form?.getAttribute("method") !== "post" || !field.matches(TYPED)) return;
  // The hash of the text that an edit began from goes with it, so that a draft cannot overwrite a newer text unseen.
  const draft = { base: form.elements.base?.value, ...draftOf(form), [name]: stateOf(field) };
  sessionStorage.setItem(keyOf(form), JSON.stringify(draft));
}

export const forget = (form) => sessionStorage.removeItem(keyOf(form));

export function restore() {
  for (const form of all("form[method=post]:not(:has([name=confirm]))")) {
    const draft = draftOf(form);
    const changed = all(TYPED, form).filter((field) => field.name in draft && draft[field.name] !== servedAs(field));
    for (const field of changed) {
      field[field.type === "checkbox" ? "checked" : "value"] = draft[field.name];
      for (let fold = field.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
    }
    if (changed.length === 0) continue;
    const note = Object.assign(document.createElement("p"), {
      className: "quiet",
      textContent: "This is as you left it, and not yet saved. ",
    });
    const discard = Object.assign(document.createElement("button"), {
      type: "button",
      textContent: "Discard my changes",
    });
    discard.addEventListener("click", () => {
      forget(form);
      location.reload();
    });
    note.append(discard);
    if (draft.base && draft.base !== form.elements.base?.value)
      note.prepend("The saved text has changed since you began. ");
    form.append(note);
  }
}
