// Runs a flash image on rp2040js with a USB host: `node usb.js IMAGE open|closed < INPUT`.
// It stops when the program has ended and the port is quiet, and prints a report as JSON.
// The package's own USBCDC sets DTR on the device rather than the interface, which usbd-serial ignores.

import {
  createSetupPacket,
  DataDirection,
  DescriptorType,
  getDescriptorPacket,
  SetupRecipient,
  SetupType,
  setDeviceAddressPacket,
  setDeviceConfigurationPacket,
} from "rp2040js";
import { clock, input, rp2040, step } from "./pico.js";

const FRAME_NANOS = 1_000_000;
const USB_INTERRUPT = 1 << 5;
const LAST_WORD_OF_RAM = 0x2004_1ffc;
/** The board masks interrupts for good when the program ends. */
const ENDED_AFTER_MASKED = 1_000_000;

const { core, usbCtrl: usb } = rp2040;
const opens = process.argv[3] === "open";
const descriptors: number[] = [];
const output: number[] = [];

const setDtr = createSetupPacket({
  dataDirection: DataDirection.HostToDevice,
  type: SetupType.Class,
  recipient: SetupRecipient.Interface,
  bRequest: 0x22,
  wValue: 1,
  wIndex: 0,
  wLength: 0,
});
const requests = [
  setDeviceAddressPacket(1),
  getDescriptorPacket(DescriptorType.Device, 18),
  getDescriptorPacket(DescriptorType.Configration, 255),
  setDeviceConfigurationPacket(1),
  ...(opens ? [setDtr] : []),
];

// The device offers its buffer for input before it is configured, so the offer is kept.
let offer: { endpoint: number; size: number } | undefined;
const frame = clock.createAlarm(() => {
  const request = requests.shift();
  if (request) {
    usb.sendSetupPacket(request);
  } else if (offer && input.length > 0) {
    usb.endpointReadDone(offer.endpoint, Uint8Array.from(input.splice(0, offer.size)));
    offer = undefined;
  }
  frame.schedule(FRAME_NANOS);
});
usb.onUSBEnabled = () => {
  // The reset takes ten frames.
  usb.resetDevice();
  frame.schedule(12 * FRAME_NANOS);
};
usb.onEndpointWrite = (endpoint, bytes) => (endpoint === 0 ? descriptors : output).push(...bytes);
usb.onEndpointRead = (endpoint, size) => {
  if (endpoint !== 0) offer = { endpoint, size };
};

// Start-up ends by enabling the USB interrupt. Until then the program has no handler to hold up.
while (!(core.enabledInterrupts & USB_INTERRUPT)) step();

let [masked, longestMasked, longestAt] = [0, 0, 0];
while (masked < ENDED_AFTER_MASKED) {
  // With the port closed the program only waits for its patience to run out, so time may race.
  step(opens || requests.length > 0 ? 1 : 100);
  if (!core.PM && masked > longestMasked) [longestMasked, longestAt] = [masked, core.LR];
  masked = core.PM ? masked + 1 : 0;
}
console.log(
  JSON.stringify({
    output: String.fromCharCode(...output),
    deviceClass: descriptors[4],
    lastWord: rp2040.readUint32(LAST_WORD_OF_RAM),
    longestMasked,
    longestAt: longestAt.toString(16),
  }),
);
