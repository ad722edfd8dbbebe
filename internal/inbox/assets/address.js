// A local inbox lives under a random path, which is half of its credential (see local.go). This keeps that path in
// storage, which no other port can read, and out of addresses that people copy. Plain links then work, and are safe to share.
"use strict";

{
  const base = document.documentElement.dataset.base;
  const plain = ({ pathname, search, hash }) => pathname.replace(/^\/s\/\w+\/+/, "/") + search + hash;

  if (base) localStorage.setItem("base", base);
  const known = localStorage.getItem("base");
  if (known && !location.pathname.startsWith(known + "/")) {
    location.replace(known + plain(location));
  } else {
    history.replaceState(null, "", location.origin + plain(location));
  }

  for (const copying of ["contextmenu", "dragstart"]) {
    addEventListener(copying, ({ target }) => {
      const link = target.closest?.("a[href]");
      if (link) link.href = plain(link);
    });
  }
}
