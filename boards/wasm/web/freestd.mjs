// Runs a freestd wasm module. Import `run`, or use it as a command:
//   node freestd.mjs program.wasm [ARGS]

/**
 * The console. The module cannot be suspended, so these block instead of returning promises.
 * @typedef {object} Host
 * @property {string[]} args The program's name, then its arguments.
 * @property {(stream: number, bytes: Uint8Array) => number} write Returns how many it took.
 * @property {(buffer: Uint8Array) => number} read Returns how many; 0 for none yet, -1 at the end.
 * @property {(milliseconds: number) => void} sleep May return early.
 * @property {(raw: boolean) => boolean} [rawKeys] Passes keys on unechoed; false with no terminal.
 */

const encoder = new TextEncoder();
/** The most that `getRandomValues` fills in one call. */
const MAX_RANDOM = 65536;

class Exit {
  /** @param {number} status */
  constructor(status) {
    this.status = status;
  }
}

/**
 * Runs the program to its end.
 * @param {BufferSource} wasm
 * @param {Host} host
 * @returns {Promise<number>} The exit status.
 */
export async function run(wasm, host) {
  const args = encoder.encode(host.args.map((arg) => `${arg}\0`).join(""));
  /** @type {(at: number, length: number) => Uint8Array<ArrayBuffer>} */
  const bytes = (at, length) => new Uint8Array(memory.buffer, at >>> 0, length >>> 0);

  /** @type {Record<string, (...args: number[]) => unknown>} */
  const freestd = {
    write: (stream, at, length) => host.write(stream, bytes(at, length)),
    read: (at, length) => (length ? host.read(bytes(at, length)) : 0),
    raw_keys: (raw) => Number(host.rawKeys?.(raw !== 0) ?? false),
    time_mono: () => BigInt(Math.floor(performance.now() * 1e6)),
    time_wall: () => BigInt(Date.now()) * 1_000_000n,
    sleep: (ns) => host.sleep(Number(BigInt.asUintN(64, BigInt(ns))) / 1e6),
    entropy: (at, length) =>
      crypto.getRandomValues(bytes(at, length).subarray(0, MAX_RANDOM)).length,
    args: (at, length) => {
      if (args.length <= length >>> 0) bytes(at, length).set(args);
      return args.length;
    },
    exit: (status) => {
      throw new Exit(status);
    },
  };
  const { exports } = (await WebAssembly.instantiate(wasm, { freestd })).instance;
  const memory = /** @type {WebAssembly.Memory} */ (exports.memory);
  const call = /** @type {Record<string, () => number>} */ (exports);

  try {
    call.freestd_start();
    return 0;
  } catch (error) {
    if (error instanceof Exit) return error.status;
    const trapped = error instanceof WebAssembly.RuntimeError;
    // When the engine's own stack runs out, V8 throws a RangeError and Firefox an InternalError.
    const tooDeep = error instanceof Error && /call stack|recursion/.test(error.message);
    if (tooDeep || (trapped && call.freestd_stack_pointer() <= 0)) {
      const text = "thread 'main' has overflowed its stack\nfatal runtime error: stack overflow";
      host.write(2, encoder.encode(`\n${text}, aborting\n`));
      return 134;
    }
    if (!trapped) throw error;
    host.write(2, encoder.encode(`\nCPU fault: ${error.message}\n`));
    return 139;
  }
}

/**
 * A host on Node's standard streams.
 * @param {string[]} args
 * @returns {Promise<Host>}
 */
export async function nodeHost(args) {
  const fs = await import("node:fs");
  const never = new Int32Array(new SharedArrayBuffer(4));
  /** @type {Host["sleep"]} */
  const sleep = (milliseconds) => void Atomics.wait(never, 0, 0, milliseconds);
  /** @type {(transfer: () => number) => number} A stream may have been left non-blocking. */
  const patiently = (transfer) => {
    for (;;) {
      try {
        return transfer();
      } catch (error) {
        if (/** @type {NodeJS.ErrnoException} */ (error).code !== "EAGAIN") throw error;
        sleep(1);
      }
    }
  };
  return {
    args,
    sleep,
    write: (stream, bytes) => patiently(() => fs.writeSync(stream, bytes)),
    read: (buffer) => patiently(() => fs.readSync(0, buffer)) || -1,
  };
}

if (globalThis.process?.argv?.[1]) {
  const [fs, url] = await Promise.all([import("node:fs"), import("node:url")]);
  const [script, ...args] = process.argv.slice(1);
  if (fs.existsSync(script) && fs.realpathSync(script) === url.fileURLToPath(import.meta.url)) {
    if (args.length === 0) console.error("usage: node freestd.mjs program.wasm [ARGS]");
    process.exitCode = args.length ? await run(fs.readFileSync(args[0]), await nodeHost(args)) : 2;
  }
}
