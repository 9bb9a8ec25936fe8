// Runs a flash image on rp2040js with no runner attached: `node run.js IMAGE < INPUT > UART`.

import { readFileSync, writeFileSync } from "node:fs";
import { ConsoleLogger, LogLevel, Simulator } from "rp2040js";

const FLASH_BASE = 0x1000_0000;
const BOOT_STACK = 0x2004_1f00;
const NANOS_PER_CYCLE = 8;
const WFE = 0xbf20;
const HARD_FAULT = 3;
const MOST_INSTRUCTIONS = 500_000_000;

const { rp2040, clock } = new Simulator();
const {
  core,
  uart: [uart],
} = rp2040;
const input = [...readFileSync(process.stdin.fd)];
const output: number[] = [];

rp2040.logger = new ConsoleLogger(LogLevel.Error);
rp2040.flash.set(readFileSync(process.argv[2]));
uart.onByte = (byte) => output.push(byte);
// With no debugger, `bkpt` is a HardFault at its own address.
rp2040.onBreak = () => {
  core.PC -= 2;
  core.exceptionEntry(HARD_FAULT);
};
core.SP = BOOT_STACK;
core.LR = 0;
core.PC = FLASH_BASE;

// The board halts in WFE with interrupts masked.
for (let count = 0; !(core.PM && rp2040.readUint16(core.PC) === WFE); count++) {
  if (count === MOST_INSTRUCTIONS) throw new Error(`still running at 0x${core.PC.toString(16)}`);
  if (output.length > 0 && input.length > 0) uart.feedByte(input.shift() ?? 0);
  // rp2040js has neither SEV nor SEVONPEND, but the architecture lets WFE return at any time.
  core.eventRegistered = true;
  clock.tick(core.executeInstruction() * NANOS_PER_CYCLE);
}
writeFileSync(process.stdout.fd, Uint8Array.from(output));
