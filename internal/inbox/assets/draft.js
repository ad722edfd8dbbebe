// Keeps what a person is typing about a request until it is recorded, through a new revision, a lost connection or a
// restart, and says when it is too long. Drafts stay in this browser, for a day at most.
"use strict";

{
  const prefix = "draft/";
  const limit = 1024;
  const lifetime = 24 * 60 * 60 * 1000;
  const boxes = "textarea:is([name=comment], [name=evidence], [name=lift])";
  const subject = document.querySelector("[data-draft]")?.dataset.draft;
  const keyOf = (box) => `${prefix}${subject}/${box.name}`;
  const seen = new WeakSet();

  const forget = (unwanted) => {
    for (const key of Object.keys(localStorage)) {
      if (key.startsWith(prefix) && unwanted(key)) localStorage.removeItem(key);
    }
  };

  // The server counts code points, and not the space around the text.
  const measure = (box) => {
    const length = [...box.value.trim()].length;
    box.setCustomValidity(length > limit ? `This has ${length} characters, and the limit is ${limit}.` : "");
    const label = box.closest("label");
    if (length > limit * 0.8) label?.setAttribute("data-length", `${length} of ${limit} characters`);
    else label?.removeAttribute("data-length");
  };

  const restore = () => {
    for (const box of document.querySelectorAll(boxes)) {
      if (seen.has(box)) continue;
      seen.add(box);
      if (subject && !box.value) box.value = JSON.parse(localStorage.getItem(keyOf(box)))?.text ?? "";
      measure(box);
    }
  };

  document.addEventListener("input", ({ target }) => {
    if (!target.matches(boxes)) return;
    measure(target);
    if (subject) localStorage.setItem(keyOf(target), JSON.stringify({ text: target.value, at: Date.now() }));
  });
  document.addEventListener("submit", ({ submitter }) => {
    if (submitter?.id === "sign-out") forget(() => true);
  });
  addEventListener("refreshed", restore);

  forget((key) => Date.now() - JSON.parse(localStorage.getItem(key)).at > lifetime);
  if (location.hash === "#recorded") {
    forget((key) => key.startsWith(`${prefix}${subject}/`));
    history.replaceState(null, "", location.pathname + location.search);
  }
  restore();
}
