// Text coming in: from the clipboard, or dropped as text or as a file.

import { format } from "./dom.js";

const MOST_BYTES_A_CHARACTER = 4;

/** @param {import("./review.js").Review} review @param {HTMLElement} target what takes drops @param {AbortSignal} signal */
export function takeText(review, target, signal) {
  const { textarea, config } = review.subform;
  let fromInside = false;

  /** A second text adds to the first, unless it is pasted over a selection. @param {string} text */
  function add(text, replacing = false) {
    const { value, selectionStart, selectionEnd } = textarea;
    if (replacing) review.paste(value.slice(0, selectionStart) + text + value.slice(selectionEnd));
    else review.paste(value.trim() ? `${value.replace(/\n$/, "")}\n${text}` : text);
  }

  /** @param {DataTransfer | null} data */
  async function receive(data, replacing = false) {
    const [text, file] = [data?.getData("text/plain"), data?.files[0]];
    if (!file || (text && text !== file.name)) return text ? add(text, replacing) : undefined;
    if (file.size > config.limit * MOST_BYTES_A_CHARACTER) {
      const long = file.type.startsWith("text/");
      return review.say(
        long ? format(config.strings.tooLong, { limit: config.limit }) : config.strings.notText,
      );
    }
    // A dropped folder cannot be read.
    const content = await file.arrayBuffer().then(decode, () => null);
    return content === null ? review.say(config.strings.notText) : add(content);
  }

  textarea.addEventListener(
    "paste",
    (event) => {
      event.preventDefault();
      receive(event.clipboardData, textarea.selectionStart < textarea.selectionEnd);
    },
    { signal },
  );
  for (const type of /** @type {const} */ (["dragstart", "dragend", "dragover", "dragleave", "drop"])) {
    target.addEventListener(
      type,
      (event) => {
        target.classList.toggle("formfill-target", type === "dragover" && !fromInside);
        if (type === "dragstart" || type === "dragend") fromInside = type === "dragstart";
        else event.preventDefault();
        if (type === "drop" && !fromInside) receive(event.dataTransfer);
      },
      { signal },
    );
  }
}

/** The file's text, or null if it is not text. @param {ArrayBuffer} buffer */
function decode(buffer) {
  const mark = new Uint8Array(buffer).subarray(0, 2).join();
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[mark] ?? "utf-8";
  let text;
  try {
    text = new TextDecoder(encoding, { fatal: true }).decode(buffer);
  } catch {
    text = new TextDecoder("windows-1252").decode(buffer);
  }
  return text.includes("\0") || text.startsWith("%PDF-") ? null : text;
}
