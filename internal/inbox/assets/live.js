// Keeps the page current. Every page also works without this script.
"use strict";

const interval = 2000;
const live = document.getElementById("live");
// What a person sets by using the page.
const theirs = new Set(["open", "required", "data-length", "data-gone"]);

const clock = new Intl.DateTimeFormat(undefined, {
  year: "numeric", month: "short", day: "numeric", hour: "numeric", minute: "2-digit", second: "2-digit",
  timeZoneName: "short",
});

function localize(root) {
  for (const time of root.querySelectorAll("time[datetime]")) {
    const local = clock.format(new Date(time.dateTime));
    if (time.matches(".absolute")) time.textContent = local;
    else time.title = local;
  }
}

let touchedAt = -Infinity;
for (const use of ["touchstart", "touchmove"]) addEventListener(use, () => (touchedAt = performance.now()));

function inUse(list) {
  // After a touch, :hover sticks.
  const pointedAt = touchedAt < 0 ? list.matches(":hover") : performance.now() - touchedAt < 5000;
  return pointedAt || list.contains(document.activeElement);
}

// While a list is under the pointer or has the focus, no row moves: those that left are dimmed, and new ones come last.
function updateRows(list, freshRows) {
  const held = inUse(list);
  const shown = new Map([...list.children].map((row) => [row.dataset.key, row]));
  const rows = freshRows.map((fresh) => {
    const row = shown.get(fresh.dataset.key);
    shown.delete(fresh.dataset.key);
    if (!row) return fresh;
    row.removeAttribute("data-gone");
    updateChildren(row, fresh);
    return row;
  });
  for (const left of shown.values()) held ? left.setAttribute("data-gone", "") : left.remove();
  rows.forEach((row, i) => {
    if (held) row.parentNode === list || list.append(row);
    else if (list.children[i] !== row) list.insertBefore(row, list.children[i] ?? null);
  });
}

function shape(node) {
  const attributes = [...(node.attributes ?? [])].filter((a) => !theirs.has(a.name));
  return JSON.stringify([node.nodeName, attributes.map((a) => [a.name, a.value])]);
}

// Changes only what differs, so that focus, a selection and a half-written comment survive.
function update(shown, fresh) {
  // A finding is about the attempts that the person saw, so the server must learn if there has been another.
  if (shown.hasAttribute?.("data-seen") && shown.name === fresh.name) return;
  if (shape(shown) !== shape(fresh)) {
    shown.replaceWith(fresh);
  } else if (shown.nodeType === Node.TEXT_NODE) {
    if (shown.data !== fresh.data) shown.data = fresh.data;
  } else if (shown.matches?.("ul.rows")) {
    updateRows(shown, [...fresh.children]);
  } else if (shown.nodeName !== "TEXTAREA") {
    // A list that empties stays too, while it is in use.
    const list = shown.querySelector?.(":scope > ul.rows");
    if (list && inUse(list) && !fresh.querySelector(":scope > ul.rows")) updateRows(list, []);
    else updateChildren(shown, fresh);
  }
}

function updateChildren(shown, fresh) {
  const before = [...shown.childNodes];
  const after = [...fresh.childNodes];
  after.forEach((child, i) => (before[i] ? update(before[i], child) : shown.append(child)));
  before.slice(after.length).forEach((child) => child.remove());
}

function warn(text) {
  const banner = document.getElementById("connection");
  if (banner.textContent !== text) banner.textContent = text;
}

// A document from XMLHttpRequest is inert, and needs no exception from the Trusted Types policy.
function load() {
  return new Promise((resolve) => {
    const request = new XMLHttpRequest();
    request.open("GET", live.dataset.source);
    request.setRequestHeader("Inbox-Poll", "1");
    request.responseType = "document";
    request.timeout = 30000;
    request.onloadend = () => resolve(request);
    request.send();
  });
}

// Returns false once there is no point in asking again.
function show({ status, response }) {
  const fresh = status === 200 && response?.getElementById("live");
  if (!fresh) {
    const causes = {
      401: document.documentElement.dataset.hosted === "true"
        ? "You are signed out, so this page is no longer updated. Reload it to sign in. What you typed is kept."
        : "This page is no longer signed in. Open the latest link that kubectl actiongate ui printed, " +
          "and then reload this page. What you typed is kept.",
      403: "You may no longer read this, so this page is no longer updated.",
      404: "This record no longer exists.",
    };
    warn(causes[status] ?? "The inbox can't be reached, so this page may be out of date. Trying again…");
    return true;
  }
  // Other content must never appear under a button that the person was about to press.
  if (fresh.dataset.binding !== live.dataset.binding) {
    live.querySelectorAll("main button").forEach((button) => (button.disabled = true));
    warn("This changed while you were reading it. Reload the page to see it as it is now.");
    return false;
  }
  warn("");
  localize(fresh);
  document.title = response.title;
  update(live, fresh);
  dispatchEvent(new Event("refreshed"));
  return true;
}

function pause() {
  return new Promise((resolve) => {
    const timer = setTimeout(() => document.hidden || wake(), interval);
    function wake() {
      clearTimeout(timer);
      document.removeEventListener("visibilitychange", wake);
      resolve();
    }
    document.addEventListener("visibilitychange", wake);
  });
}

async function follow() {
  const place = () => document.querySelector(".confirm")?.getBoundingClientRect().top;
  for (let going = true; going; ) {
    await pause();
    const reply = await load();
    const before = place();
    going = show(reply);
    // News above the form can push its button under a pointer that was about to press something else.
    if (Math.abs(place() - before) > 1) dispatchEvent(new Event("form-moved"));
  }
}

localize(document);
if (live.dataset.source) follow();
