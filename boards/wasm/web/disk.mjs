// The image of `freestd serve --disk`. The program cannot wait for a promise, so the requests are
// synchronous, which a worker allows.

const SECTOR_SIZE = 512;
const MAX_SECTORS = 2048;
/** The status of a failure whose body is the number of a `DiskError`. */
const DISK_ERROR = 409;
const REMOVED = 2;

/**
 * Takes the server's disk from any page that was loaded before this one.
 * @returns {Promise<import("./freestd.mjs").Disk | undefined>}
 */
export async function servedDisk() {
  const offer = await (await fetch("disk", { method: "PUT" })).json();
  if (!offer) return undefined;

  /** @type {(verb: string, sector: number, part: Uint8Array) => number} */
  const send = (verb, sector, part) => {
    const request = new XMLHttpRequest();
    const path = `disk/${offer.ticket}/${verb}/${sector}/${part.length / SECTOR_SIZE}`;
    request.open("PUT", path, false);
    request.responseType = "arraybuffer";
    try {
      request.send(verb === "write" ? part.slice() : null);
    } catch {
      return REMOVED;
    }
    if (request.status === DISK_ERROR) return Number(new TextDecoder().decode(request.response));
    if (request.status !== 200) return REMOVED;
    part.set(new Uint8Array(request.response));
    return 0;
  };

  /** @type {(verb: string) => (sector: number, bytes: Uint8Array) => number} */
  const inParts = (verb) => (sector, bytes) => {
    let status = 0;
    for (let done = 0; !status && done * SECTOR_SIZE < bytes.length; done += MAX_SECTORS) {
      const part = bytes.subarray(done * SECTOR_SIZE, (done + MAX_SECTORS) * SECTOR_SIZE);
      status = send(verb, sector + done, part);
    }
    return status;
  };
  return { sectors: offer.sectors, read: inParts("read"), write: inParts("write") };
}
