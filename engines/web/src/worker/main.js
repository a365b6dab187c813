// A worker, which fetches, checks and decodes files so that the game's thread never waits for them.

import { JOBS } from "./jobs.js";
import { Reader } from "./reader.js";

/** @import { Job, Reply } from "./jobs.js" */

/** @param {MessageEvent<{ id: number, job: Job, folder: string, isRetry: boolean }>} event */
onmessage = async ({ data: { id, job, folder, isRetry } }) => {
  const reader = new Reader(folder, job.files, isRetry ? "reload" : "default");
  try {
    const result = await JOBS[job.kind](job, (name) => reader.read(name));
    reply({ id, result });
  } catch (error) {
    const reason = error instanceof Error ? error.message : String(error);
    reply({ id, failure: reader.failure ?? { file: job.files[0].name, reason } });
  }
};

/** @param {Reply} message */
function reply(message) {
  postMessage(message, { transfer: [...new Set(transferablesOf(message))] });
}

/** @type {(value: any) => Transferable[]} */
function transferablesOf(value) {
  if (ArrayBuffer.isView(value)) return [/** @type {ArrayBuffer} */ (value.buffer)];
  return value && typeof value === "object" ? Object.values(value).flatMap(transferablesOf) : [];
}
