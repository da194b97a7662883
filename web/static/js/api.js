// Calls to the server. A refusal is shown to the user and resolves to null, so callers need no try.

import { toast } from "./dom.js";

export const get = (path) => call("GET", path);
export const post = (path, body = {}) => call("POST", path, body);
export const put = (path, body) => call("PUT", path, body);
export const remove = (path) => call("DELETE", path);

/** `body` is a value to send as JSON, or a file to send as it is. */
async function call(method, path, body) {
  const limit = Number(document.body.dataset.largestFile);
  if (body instanceof Blob && body.size > limit) {
    toast(`That file is too large: nothing over ${limit / 1e6} MB is taken.`);
    return null;
  }
  const isJson = body !== undefined && !(body instanceof Blob);
  const request = isJson ? { headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) } : { body };
  let response;
  try {
    response = await fetch(path, { method, ...request });
  } catch {
    toast("unoref is not answering. Is it still running?");
    return null;
  }
  const answer = await response.json().catch(() => ({}));
  if (response.ok) return answer;
  toast(answer.error ?? "That did not work.");
  return null;
}
