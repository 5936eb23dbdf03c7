/**
 * One element of a page as the server draws it now. Null if the request fails or leads elsewhere.
 * @param {string} id @param {string} url @param {RequestInit} [options]
 */
export async function fetchElement(id, url, options) {
  const page = await fetch(url, options)
    .then((response) => response.text())
    .catch(() => "");
  return new DOMParser().parseFromString(page, "text/html").getElementById(id);
}
