// Chooses all or none of a batch's rows without the round trip that the buttons otherwise make.
"use strict";

for (const button of document.querySelectorAll("button[name=choose]")) {
  button.addEventListener("click", (event) => {
    event.preventDefault();
    for (const box of button.form.querySelectorAll("[name=row]")) box.checked = button.value === "all";
  });
}
