// Runs a freestd wasm module. Import `run`, or use it as a command:
//   node freestd.mjs [--disk IMG] program.wasm [ARGS]

/**
 * The console. The module cannot be suspended, so these block instead of returning promises.
 * @typedef {object} Host
 * @property {string[]} args The program's name, then its arguments.
 * @property {(stream: number, bytes: Uint8Array) => number} write Returns how many it took.
 * @property {(buffer: Uint8Array) => number} read Returns how many; 0 for none yet, -1 at the end.
 * @property {(milliseconds: number) => void} sleep May return early.
 * @property {(raw: boolean) => boolean} [rawKeys] Passes keys on unechoed; false with no terminal.
 * @property {Disk} [disk] With none, the program finds no card.
 */

/**
 * A card. It is given whole sectors that it has, and returns 0 or the number of a `DiskError`.
 * @typedef {object} Disk
 * @property {number} sectors How many it has, of 512 bytes each.
 * @property {(sector: number, buffer: Uint8Array) => number} read
 * @property {(sector: number, bytes: Uint8Array) => number} write
 */

const SECTOR_SIZE = 512;
const DiskError = { noCard: 1, outOfRange: 6, io: 9 };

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
    ...diskImports(host.disk, bytes),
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
 * @param {Disk | undefined} disk
 * @param {(at: number, length: number) => Uint8Array} bytes The module's memory.
 * @returns {Record<string, (...args: number[]) => number>}
 */
function diskImports(disk, bytes) {
  /** @type {(verb: "read" | "write") => (...args: number[]) => number} */
  const transfer = (verb) => (sector, at, count) => {
    if (!disk) return DiskError.noCard;
    if ((sector >>> 0) + count > disk.sectors) return DiskError.outOfRange;
    return disk[verb](sector >>> 0, bytes(at, count * SECTOR_SIZE));
  };
  return {
    disk_open: (at) => {
      if (!disk) return DiskError.noCard;
      new DataView(bytes(at, 4).buffer).setUint32(at >>> 0, disk.sectors, true);
      return 0;
    },
    disk_read: transfer("read"),
    disk_write: transfer("write"),
  };
}

/**
 * A card in an image file, which must exist.
 * @param {string} path
 * @returns {Promise<Disk>}
 */
export async function nodeDisk(path) {
  const [fs, { spawnSync }] = await Promise.all([import("node:fs"), import("node:child_process")]);
  const file = fs.openSync(path, "r+");
  // Node cannot lock a file, but a lock that a child takes on this descriptor outlives the child.
  if (spawnSync("flock", ["-n", "0"], { stdio: [file] }).status === 1) {
    throw new Error(`another run is using ${path}`);
  }
  /** @type {(move: (file: number, bytes: Uint8Array, at: number, length: number, position: number) => number) => Disk["read"]} */
  const transfer = (move) => (sector, bytes) => {
    try {
      const moved = move(file, bytes, 0, bytes.length, sector * SECTOR_SIZE);
      return moved === bytes.length ? 0 : DiskError.io;
    } catch (error) {
      console.error(`warning: ${path}: ${error}`);
      return DiskError.io;
    }
  };
  const sectors = Math.min(Math.floor(fs.fstatSync(file).size / SECTOR_SIZE), 2 ** 32 - 1);
  return { sectors, read: transfer(fs.readSync), write: transfer(fs.writeSync) };
}

/** @param {Error} error */
function refuseDisk(error) {
  console.error(`error: cannot use the disk: ${error.message}`);
  return process.exit(1);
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
    const image = args[0] === "--disk" ? args.splice(0, 2)[1] : undefined;
    if (args.length === 0) console.error("usage: node freestd.mjs [--disk IMG] app.wasm [ARGS]");
    const disk = image ? await nodeDisk(image).catch(refuseDisk) : undefined;
    const host = { ...(await nodeHost(args)), disk };
    process.exitCode = args.length ? await run(fs.readFileSync(args[0]), host) : 2;
  }
}
