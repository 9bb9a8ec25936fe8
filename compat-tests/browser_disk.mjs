// Uses the page that serves `fixtures/any/sectors.rs` with a disk of 2,048 sectors. Arguments: the
// browser's path, the page's address.

import assert from "node:assert/strict";
import { chromium } from "playwright-core";

const [executablePath, address] = process.argv.slice(2);
const browser = await chromium.launch({ executablePath });
const page = await browser.newPage();
page.setDefaultTimeout(120_000);
page.on("pageerror", (error) => assert.fail(error));
await page.goto(address);
await page.locator(".xterm-rows").getByText("exit status 0").first().waitFor();
assert.match(await page.locator(".xterm-rows").innerText(), /2048.sectors\s+hello\s+done/);
await browser.close();

// Only the page that was loaded last has the disk.
/** @type {(path: string) => Promise<Response>} */
const put = (path) => fetch(`${address}disk${path}`, { method: "PUT" });
const [older, newer] = [await (await put("")).json(), await (await put("")).json()];
assert.equal(await (await put(`/${older.ticket}/read/0/1`)).text(), "2");
assert.match(await (await put(`/${newer.ticket}/read/0/1`)).text(), /^hello/);
