// Saves a mark whenever its form changes, and gives every [data-key] element its key.
const problem = document.getElementById("problem");
const unsaved = new Set();
let saving = Promise.resolve();
let leaving = false;

async function post(url, body) {
  const request = { method: "POST", headers: { "Content-Type": "application/json" }, keepalive: true };
  const response = await fetch(url, { ...request, body: JSON.stringify(body) }).catch(() => {
    throw new Error("the desk is closed. Run grader mark again and open its new address");
  });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

function complain(error) {
  problem.textContent = `Not saved: ${error.message}.`;
  problem.hidden = false;
}

// Saves run one after another, each carrying the version that the one before returned.
function save(form) {
  clearTimeout(form.timer);
  unsaved.add(form);
  form.dataset.state = "saving";
  const edit = (form.edits = (form.edits ?? 0) + 1);
  saving = saving.then(async () => {
    if (edit !== form.edits) return;
    const fields = new FormData(form);
    try {
      const reply = await post(form.action, {
        ...Object.fromEntries(fields),
        ticks: fields.getAll("tick"),
        together: fields.has("together"),
        version: Number(form.dataset.version),
      });
      form.dataset.version = reply.version;
      if (edit === form.edits) shown(form, reply);
    } catch (error) {
      form.dataset.state = "refused";
      complain(error);
    }
  });
}

function shown(form, reply) {
  unsaved.delete(form);
  form.dataset.state = "saved";
  if (!unsaved.size) problem.hidden = true;
  for (const [name, value] of Object.entries(reply)) {
    const scope = ["total", "done"].includes(name) ? document : form;
    for (const element of scope.querySelectorAll(`[data-show=${name}]`)) {
      if (element.matches("progress")) element.value = value;
      else element.textContent = value;
    }
  }
}

// Leaves the page only when everything on it is saved. Keys pressed meanwhile are dropped,
// so that none meant for the next answer lands on this one.
async function leave(action) {
  leaving = true;
  unsaved.forEach(save);
  await saving;
  try {
    if (!unsaved.size) return await action();
  } catch (error) {
    complain(error);
  }
  leaving = false;
}

const boxes = (form) => form.querySelectorAll("[name=tick]");
const untick = (form) => boxes(form).forEach((box) => (box.checked = false));

for (const form of document.querySelectorAll("form.mark")) {
  const { score, comment } = form.elements;
  form.oninput = ({ target }) => {
    if (target.name === "together") return;
    if (target.name === "tick") {
      score.value = "";
      return save(form);
    }
    if (target === score && form.id === "marking") untick(form);
    unsaved.add(form);
    form.edits = (form.edits ?? 0) + 1;
    form.dataset.state = "saving";
    clearTimeout(form.timer);
    form.timer = setTimeout(() => save(form), 500);
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    const { give, comment: text } = event.submitter?.dataset ?? {};
    if (give !== undefined) {
      score.value = give === "all" ? "" : give;
      boxes(form).forEach((box) => (box.checked = give === "all" && "credit" in box.dataset));
      if (give === "all" && !boxes(form).length) score.value = form.dataset.maximum;
    }
    if (text) comment.value = comment.value ? `${comment.value}\n${text}` : text;
    save(form);
  };
}

document.getElementById("rubric")?.addEventListener("submit", (event) => {
  event.preventDefault();
  const values = (selector) => Object.fromEntries(
    [...event.target.querySelectorAll(selector)].map((field) => [field.dataset.item, field.value]));
  const body = { points: values("input"), moves: values("select") };
  leave(() => post(event.target.action, body).then(() => location.reload()));
});

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]:not([target])");
  const poster = event.target.closest("[data-post]");
  if (poster) leave(() => post(poster.dataset.post, {}).then(() => location.reload()));
  if (link && !event.ctrlKey && !event.metaKey && !event.shiftKey) {
    event.preventDefault();
    leave(() => location.assign(link.href));
  }
});

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (leaving) return event.preventDefault();
  const typing = target.matches("textarea, select, input:not([type=checkbox])");
  if (typing && key === "Escape") return target.blur();
  const modified = event.ctrlKey || event.metaKey || event.altKey;
  if (typing) {
    const finished = key === "Enter" && !event.shiftKey && !event.isComposing;
    if (!finished || target.form?.id !== "marking") return;
  } else if (modified || (key === "Enter" && target.matches(":is(a, button, summary):focus-visible"))) {
    return;
  }
  const keyed = [...document.querySelectorAll("[data-key]")];
  const element = keyed.find((each) => each.dataset.key.split(" ").includes(key));
  if (!element) return;
  event.preventDefault();
  if (event.repeat && element.matches("input, button")) return;
  if (element.matches("textarea, input:not([type=checkbox])")) {
    element.focus();
    element.setSelectionRange(element.matches("input") ? 0 : element.value.length, element.value.length);
  } else element.click();
});

// A control clicked with the mouse gives the keyboard back, so that Enter still means "next".
document.addEventListener("pointerup", ({ target }) => target.closest("button, summary")?.blur());
addEventListener("pageshow", (event) => event.persisted && location.reload());
addEventListener("beforeunload", (event) => {
  if (!unsaved.size) return;
  unsaved.forEach(save);
  event.preventDefault();
});
