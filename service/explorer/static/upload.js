// Holds the chosen files, and sends them with each step, so that none is chosen twice and the server keeps none.

for (const region of document.querySelectorAll(".upload")) {
  const files = new Map();
  const find = (selector) => region.querySelector(selector);
  const element = (tag, properties, ...children) => {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  };
  const size = (bytes) => (bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`);
  const markStale = () => region.classList.add("stale");
  let busy = false;

  function asked(changes = {}) {
    const question = document.getElementById(find("form").dataset.question);
    if (!question) return null;
    const parameters = new URLSearchParams(new FormData(question));
    for (const [name, value] of Object.entries(changes)) {
      if (value === null) parameters.delete(name);
      else parameters.set(name, value);
    }
    return parameters;
  }

  function listFiles() {
    const rows = [...files.values()].map((file) => {
      const remove = element("button", { type: "button", className: "quiet", ariaLabel: `Remove ${file.name}` }, "Remove");
      remove.addEventListener("click", () => {
        files.delete(file.name);
        listFiles();
        markStale();
        find("[type=file]").focus();
      });
      return element("li", {}, `${file.name} `, element("span", { className: "muted" }, size(file.size)), remove);
    });
    find(".chosen").replaceChildren(...rows);
  }

  function add(chosen) {
    if (busy || !chosen.length) return;
    for (const file of chosen) files.set(file.name, file);
    listFiles();
    find("form").requestSubmit();
  }

  function refuse(message) {
    find(".filters > .outcome:not(.preview)")?.remove();
    const notice = element("p", { className: "notice bad", role: "alert" }, message);
    find(".chosen").after(element("div", { className: "outcome", tabIndex: -1 }, notice));
    markStale();
    notice.parentElement.focus();
  }

  async function show(response) {
    const text = await response.text();
    if (response.headers.get("content-type")?.includes("json")) return refuse(JSON.parse(text).errors[0].message);
    const answer = new DOMParser().parseFromString(text, "text/html").getElementById(region.id);
    // A proxy may answer in the server's place.
    if (!answer) return refuse(`The answer was ${response.status} ${response.statusText}. Try again.`);
    if ("done" in answer.dataset) files.clear();
    region.replaceChildren(...answer.children);
    region.classList.remove("stale");
    listFiles();
    find(".outcome").focus();
  }

  async function send(form, button) {
    const input = find("[type=file]");
    const total = [...files.values()].reduce((sum, file) => sum + file.size, 0);
    if (total > input.dataset.mostMb * 1e6) return refuse(`That is ${size(total)}, and the limit is ${input.dataset.mostMb} MB.`);
    const body = new FormData(form, button);
    body.delete(input.name);
    for (const file of files.values()) body.append(input.name, file);
    const address = new URL(form.getAttribute("action"), location);
    address.search = asked() ?? address.search;

    // What is typed meanwhile would be lost with the old form.
    const controls = [...form.elements];
    const setBusy = (now) => {
      busy = now;
      form.ariaBusy = now || null;
      for (const each of controls) each.disabled = now;
      form.querySelector(".progress").textContent = now ? `Sending and reading ${size(total)}…` : "";
    };
    setBusy(true);
    try {
      await show(await fetch(address, { method: "POST", body }));
    } catch {
      refuse("No answer came. If you have changed a file since you chose it, choose it again. A folder must be zipped.");
    } finally {
      setBusy(false);
    }
  }

  region.classList.add("scripted");
  region.addEventListener("submit", (event) => {
    event.preventDefault();
    if (!busy) send(event.target, event.submitter);
  });
  region.addEventListener("input", markStale);
  // The question may have been filled in further since the files were read.
  region.addEventListener("click", ({ target }) => {
    if (target.dataset.changes) target.search = asked(JSON.parse(target.dataset.changes)) ?? target.search;
  });
  region.addEventListener("change", ({ target }) => {
    if (target.type !== "file") return;
    const chosen = [...target.files];
    // So that choosing a mended file again is a change.
    target.value = "";
    add(chosen);
  });
  // Anywhere on the page, where the browser would leave it to show the file.
  for (const type of ["dragover", "dragleave", "drop"]) {
    document.addEventListener(type, (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      find(".drop").classList.toggle("over", type === "dragover");
      if (type !== "drop") return;
      region.closest("details")?.setAttribute("open", "");
      add([...event.dataTransfer.files]);
    });
  }
}
