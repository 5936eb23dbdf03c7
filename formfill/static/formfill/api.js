// Requests to the fill endpoints.

import { format } from "./dom.js";
import { Offsets } from "./offsets.js";

/** A failure whose message is fit to show. */
export class Refusal extends Error {}

/** The questions about one text. */
export class Requests {
  /** @param {HTMLFormElement} form @param {string} text @param {AbortSignal} signal */
  constructor(form, text, signal) {
    this.form = form;
    this.text = text;
    this.signal = signal;
    this.offsets = new Offsets(text);
  }

  /** @param {Config} config @param {Corrections} corrections @returns {Promise<Reply>} */
  async fill(config, corrections) {
    const reply = await this.#post(config, config.url, { corrections: this.#outgoing(corrections) });
    this.#incoming(reply.fields);
    return reply;
  }

  /** @param {Config} config @param {Corrections[]} corrections @returns {Promise<ItemsReply>} */
  async fillItems(config, corrections) {
    const body = { partial: true, corrections: corrections.map((each) => this.#outgoing(each)) };
    /** @type {ItemsReply} */
    const reply = await this.#post(config, config.manyUrl, body);
    for (const item of reply.records) {
      item.span = this.offsets.toUnits(item.span);
      this.#incoming(item.fields);
    }
    return reply;
  }

  /** @param {Config} config @param {string | null} url @param {object} body */
  async #post({ token, limit, strings }, url, body) {
    if (this.offsets.length > limit) throw new Refusal(format(strings.tooLong, { limit }));
    if (!url) throw new Refusal(strings.failed);
    const response = await fetch(url, {
      method: "POST",
      signal: this.signal,
      headers: {
        Accept: "application/json",
        "Content-Type": "application/json",
        "X-CSRFToken": csrfToken(this.form),
      },
      body: JSON.stringify({ text: this.text, token, ...body }),
    }).catch(() => null);
    // A proxy, a login page or Django itself may answer with HTML.
    const reply = await response?.json().catch(() => null);
    if (response?.ok && reply) return reply;
    if (reply?.code === "token_expired") throw new Refusal(strings.expired);
    throw new Refusal(typeof reply?.detail === "string" ? reply.detail : strings.failed);
  }

  /** @param {Corrections} corrections */
  #outgoing(corrections) {
    return Object.fromEntries(
      Object.entries(corrections).map(([name, value]) =>
        value && typeof value === "object" && "span" in value
          ? [name, { span: this.offsets.toCodePoints(value.span) }]
          : [name, value],
      ),
    );
  }

  /** @param {Suggestions} fields */
  #incoming(fields) {
    for (const suggestion of Object.values(fields)) {
      for (const choice of [suggestion, ...suggestion.alternatives]) {
        choice.spans = choice.spans.map((span) => this.offsets.toUnits(span));
      }
    }
  }
}

/** The form's own input comes first, since the cookie may be unreadable. @param {HTMLFormElement} form */
function csrfToken(form) {
  const selector = "input[name=csrfmiddlewaretoken]";
  const input = form.querySelector(selector) ?? document.querySelector(selector);
  if (input instanceof HTMLInputElement) return input.value;
  return /(?:^|; )csrftoken=([^;]*)/.exec(document.cookie)?.[1] ?? "";
}
