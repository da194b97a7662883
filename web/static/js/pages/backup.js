// Restoring a backup, on the host's Settings page.

import { byId, confirmed, el, fill, onFile, toast } from "../dom.js";

const ASK_MS = 500;

const answerOf = (request) => request.then((response) => response.json()).catch(() => null);

onFile(byId("restore"), async (file) => {
  if (!(await confirmed(`Replace everything here with “${file.name}”?`, "Restore"))) return;
  const status = byId("restored");
  fill(status, "Restoring…");
  const summary = await answerOf(fetch("/api/restore", { method: "POST", body: file }));
  if (!summary?.made) {
    fill(status);
    return toast(summary?.error ?? "The file could not be sent. Is it a backup, and is unoref still running?");
  }
  // unoref starts again on the restored data, and does not answer meanwhile.
  while ((await answerOf(fetch("/api/restore")))?.restoring !== false) {
    await new Promise((resolve) => setTimeout(resolve, ASK_MS));
  }
  const made = new Date(summary.made).toLocaleString([], { dateStyle: "long", timeStyle: "short" });
  const games = `${summary.games} game${summary.games === 1 ? "" : "s"}`;
  fill(status, `Restored ${games}, as of ${made}. `, el("a", { href: "/history" }, "Open History"));
});
