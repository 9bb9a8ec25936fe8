// As run.ts, with a blank SDHC card of 1,024 sectors on the default pins. The card is lenient: this
// checks the driver's use of the SPI controller and the pins on a second emulator.

import { GPIOPinState } from "rp2040js";
import { rp2040 } from "./pico.js";

const SECTOR = 512;
const CHIP_SELECT = 13;
const FUNCTION_SPI = 1;

const { gpio } = rp2040;
const spi = rp2040.spi[1];
const disk = new Uint8Array(1024 * SECTOR);
let idle = true;

/** Each `yield` sends a byte, and gives the one that came meanwhile. */
type Wire<T = void> = Generator<number, T, number>;

function* receive(count: number): Wire<number[]> {
  const bytes = [];
  while (bytes.length < count) bytes.push(yield 0xff);
  return bytes;
}

/** Sends `bytes`, but stops and returns false at the start of a command. */
function* send(bytes: number[]): Wire<boolean> {
  for (const byte of bytes) if ((yield byte) !== 0xff) return false;
  return true;
}

function block(bytes: Uint8Array): number[] {
  let crc = 0;
  for (const byte of bytes) {
    crc ^= byte << 8;
    for (let bit = 0; bit < 8; bit++) crc = ((crc << 1) ^ (crc & 0x8000 ? 0x1021 : 0)) & 0xffff;
  }
  return [0xff, 0xfe, ...bytes, crc >> 8, crc & 0xff];
}

function* read(first: number, many: boolean): Wire {
  for (let at = first * SECTOR; yield* send(block(disk.subarray(at, at + SECTOR))); at += SECTOR) {
    if (!many) return;
  }
  yield* receive(6);
  yield 0;
}

function* write(first: number, many: boolean): Wire {
  for (let at = first * SECTOR; ; at += SECTOR) {
    let token = 0xff;
    while (token === 0xff) token = yield 0xff;
    if (token === 0xfd) return;
    disk.set((yield* receive(SECTOR + 2)).slice(0, SECTOR), at);
    yield* send([0xe5, 0, 0]);
    if (!many) return;
  }
}

function* card(): Wire {
  for (;;) {
    const command = (yield 0xff) ^ 0x40;
    if (command > 0x3f) continue;
    const argument = Buffer.from(yield* receive(5)).readUInt32BE();
    if (idle && spi.clockFrequency > 400_000) throw new Error(`${spi.clockFrequency} Hz`);
    if (command === 0 || command === 41) idle = command === 0;
    yield Number(idle);
    if (command === 8) yield* send([0, 0, 1, 0xaa]);
    if (command === 9) yield* send(block(new Uint8Array(16).fill(0x40, 0, 1)));
    if (command === 13) yield 0;
    if (command === 17 || command === 18) yield* read(argument, command === 18);
    if (command === 24 || command === 25) yield* write(argument, command === 25);
    if (command === 58) yield* send([0xc0, 0xff, 0x80, 0]);
  }
}

const wire = card();
let next = wire.next().value;
spi.onTransmit = (byte) => {
  const routed = [10, 11, 12].every((pin) => gpio[pin].functionSelect === FUNCTION_SPI);
  const selected = routed && gpio[CHIP_SELECT].value === GPIOPinState.Low;
  const answer = selected ? next : 0xff;
  if (selected) next = wire.next(byte).value;
  spi.completeTransmit(answer ?? 0xff);
};
await import("./run.js");
