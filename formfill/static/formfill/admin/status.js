// Keeps the status page current while a refresh is due or running. On a site with no broker,
// these requests are also what lets a finished refresh be stored.

import { fetchElement } from "./pages.js";

const ID = "formfill-sections";

for (let delay = 1500; document.getElementById(ID)?.hasAttribute("data-busy"); delay *= 1.2) {
  await new Promise((resolve) => setTimeout(resolve, delay));
  const fresh = await fetchElement(ID, location.href);
  if (fresh && !fresh.isEqualNode(document.getElementById(ID)))
    document.getElementById(ID)?.replaceWith(fresh);
}
