// The terminal. Like a tty, it echoes, lets a line be corrected, and sends it on Enter, unless the
// program asks for raw keys.

import { FitAddon } from "@xterm/addon-fit";
import { Terminal } from "@xterm/xterm";
import { createChannel, END_OF_INPUT, INPUT_LENGTH, UNSHOWN, weight } from "./channel.mjs";

const terminal = new Terminal({ convertEol: true, cursorBlink: true, scrollback: 10_000 });
const fit = new FitAddon();
terminal.loadAddon(fit);
terminal.open(document.body);
terminal.focus();
new ResizeObserver(() => fit.fit()).observe(document.body);

const channel = createChannel();
const worker = new Worker("worker.mjs", { type: "module" });
/** @type {Uint8Array[]} Input that the program has yet to take. An empty one is the end. */
const unsent = [];
/** @type {string[]} */
let line = [];
let raw = false;

function deliver() {
  const bytes = Atomics.load(channel.control, INPUT_LENGTH) === 0 && unsent.shift();
  if (!bytes) return;
  const part = bytes.subarray(0, channel.input.length);
  if (part.length < bytes.length) unsent.unshift(bytes.subarray(part.length));
  channel.input.set(part);
  Atomics.store(channel.control, INPUT_LENGTH, part.length || END_OF_INPUT);
  Atomics.notify(channel.control, INPUT_LENGTH);
}

/** @param {string} ending */
function sendLine(ending) {
  unsent.push(new TextEncoder().encode(line.join("") + ending));
  line = [];
  terminal.write(ending);
  deliver();
}

/** @param {string} reason */
function stop(reason) {
  worker.terminate();
  keys.dispose();
  terminal.write(`\n\x1b[2m[${reason}; reload to build and run again]\x1b[0m\n`);
}

const keys = terminal.onData((typed) => {
  if (raw) {
    unsent.push(new TextEncoder().encode(typed.replaceAll("\r", "\n")));
    return deliver();
  }
  // Arrow and function keys, which a line editor this small has no use for.
  if (typed.startsWith("\x1b")) return;
  for (const key of typed) {
    if (key === "\x03") return stop("stopped");
    if (key === "\x04") sendLine("");
    else if (key === "\r") sendLine("\n");
    else if (key === "\x7f") terminal.write(line.pop() ? "\b \b" : "");
    else if (key >= " " || key === "\t") {
      line.push(key);
      terminal.write(key);
    }
  }
});

/** @param {MessageEvent<import("./channel.mjs").Report>} event */
worker.onmessage = ({ data }) => {
  if ("output" in data) {
    terminal.write(data.output, () => {
      Atomics.sub(channel.control, UNSHOWN, weight(data.output));
      Atomics.notify(channel.control, UNSHOWN);
    });
  } else if ("took" in data) deliver();
  else if ("raw" in data) raw = data.raw;
  else stop("status" in data ? `exit status ${data.status}` : data.error);
};
worker.postMessage(channel);
