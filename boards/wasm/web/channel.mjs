// What the page and the worker share. The worker never returns to its event loop while the program
// runs, so input reaches it through memory and not as messages.

/** Places in `control`. */
export const INPUT_LENGTH = 0;
export const UNSHOWN = 1;
/** What `INPUT_LENGTH` holds for Ctrl-D. */
export const END_OF_INPUT = -1;

/**
 * The page fills `input` and sets its length; the worker copies it and sets the length to 0.
 * `UNSHOWN` is the weight of the output that the page has yet to show.
 * @typedef {{ control: Int32Array, input: Uint8Array }} Channel
 * @typedef {{ output: Uint8Array } | { status: number } | { error: string }
 *   | { took: true } | { raw: boolean }} Report
 */

/** @returns {Channel} */
export function createChannel() {
  return {
    control: new Int32Array(new SharedArrayBuffer(8)),
    input: new Uint8Array(new SharedArrayBuffer(4096)),
  };
}

/**
 * A message costs the page far more than a byte does.
 * @param {Uint8Array} output
 */
export function weight(output) {
  return output.length + 256;
}
