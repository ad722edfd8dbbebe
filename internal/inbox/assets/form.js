// A decision takes two acts: a choice, then the button. This keeps the second from happening by accident.
"use strict";

const settleTime = 600;
let settleTimer;

// For a moment the button takes no press, because the person has not yet seen what is under the pointer.
function settle() {
  document.body.classList.add("settling");
  clearTimeout(settleTimer);
  settleTimer = setTimeout(() => document.body.classList.remove("settling"), settleTime);
}

for (const cause of ["focus", "visibilitychange", "form-moved"]) addEventListener(cause, settle);

document.addEventListener("click", (event) => {
  const unintended = event.detail > 1 || document.body.classList.contains("settling");
  if (unintended && event.target.closest(".confirm")) event.preventDefault();
});

// A page that Back brings out of the browser's cache must not come with a choice already made.
addEventListener("pagehide", () => {
  for (const input of document.querySelectorAll(".answer :checked")) input.checked = false;
});

document.addEventListener("change", () => {
  const acknowledge = document.getElementById("acknowledge");
  if (acknowledge) acknowledge.required = document.getElementById("approve").checked;
});
