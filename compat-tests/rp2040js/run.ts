// Runs a flash image on rp2040js with no runner attached: `node run.js IMAGE < INPUT > UART`.

import { writeFileSync } from "node:fs";
import { input, rp2040, step } from "./pico.js";

const WFE = 0xbf20;

const {
  core,
  uart: [uart],
} = rp2040;
const output: number[] = [];

uart.onByte = (byte) => output.push(byte);
// The board halts in WFE with interrupts masked.
while (!(core.PM && rp2040.readUint16(core.PC) === WFE)) {
  if (output.length > 0 && input.length > 0) uart.feedByte(input.shift() ?? 0);
  step();
}
writeFileSync(process.stdout.fd, Uint8Array.from(output));
