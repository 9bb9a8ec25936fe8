// Runs the program off the page's thread, where it may block.

import { END_OF_INPUT, INPUT_LENGTH, UNSHOWN, weight } from "./channel.mjs";
import { servedDisk } from "./disk.mjs";
import { run } from "./freestd.mjs";

/** A program that prints in a loop waits here, so that the page stays responsive. */
const MAX_UNSHOWN = 1 << 16;

/** @type {(report: import("./channel.mjs").Report) => void} */
const report = (message) => postMessage(message);

/** @param {string} path */
async function get(path) {
  const response = await fetch(path);
  if (!response.ok) throw new Error(await response.text());
  return response;
}

/**
 * @param {import("./channel.mjs").Channel} channel
 * @param {string[]} args
 * @returns {import("./freestd.mjs").Host}
 */
function pageHost({ control, input }, args) {
  let waiting = new Uint8Array();
  let starved = false;
  return {
    args,
    write(_stream, bytes) {
      for (let unshown = Atomics.load(control, UNSHOWN); unshown > MAX_UNSHOWN; ) {
        Atomics.wait(control, UNSHOWN, unshown);
        unshown = Atomics.load(control, UNSHOWN);
      }
      const output = bytes.slice(0, MAX_UNSHOWN);
      Atomics.add(control, UNSHOWN, weight(output));
      report({ output });
      return output.length;
    },
    read(buffer) {
      const length = waiting.length ? 0 : Atomics.load(control, INPUT_LENGTH);
      if (length) {
        waiting = input.slice(0, Math.max(length, 0));
        Atomics.store(control, INPUT_LENGTH, 0);
        report({ took: true });
      }
      const count = Math.min(buffer.length, waiting.length);
      buffer.set(waiting.subarray(0, count));
      waiting = waiting.subarray(count);
      starved = count === 0 && length !== END_OF_INPUT;
      return length === END_OF_INPUT ? -1 : count;
    },
    rawKeys(raw) {
      report({ raw });
      return true;
    },
    sleep(milliseconds) {
      // New input ends the sleep. Input that the program has left unread must not.
      const length = starved ? 0 : Atomics.load(control, INPUT_LENGTH);
      starved = false;
      Atomics.wait(control, INPUT_LENGTH, length, milliseconds);
    },
  };
}

self.onmessage = async ({ data: channel }) => {
  try {
    const args = await (await get("args.json")).json();
    const wasm = await (await get("program.wasm")).arrayBuffer();
    const host = { ...pageHost(channel, args), disk: await servedDisk() };
    report({ status: await run(wasm, host) });
  } catch (error) {
    report({ error: String(error) });
  }
};
