// Uses the page that serves fixtures/any/chat.rs. Arguments: the browser's path, the page's address.

import assert from "node:assert/strict";
import { chromium } from "playwright-core";

const [executablePath, address] = process.argv.slice(2);
const browser = await chromium.launch({ executablePath });
const page = await browser.newPage();
page.setDefaultTimeout(120_000);
page.on("pageerror", (error) => assert.fail(error));
const shows = (text) => page.locator(".xterm-rows").getByText(text).first().waitFor();

await page.goto(address);
await shows("slept true dated true random true");
await page.keyboard.type("héllp");
await page.keyboard.press("Backspace");
await page.keyboard.type("o\n");
await shows("<b>HÉLLO</b>");
await page.keyboard.press("Control+d");
await shows("exit status 3");
if (process.env.SCREENSHOT) await page.screenshot({ path: process.env.SCREENSHOT });

await page.reload();
await shows("slept true");
await page.keyboard.type("threads\n");
await shows("threads gave 4950");
await page.keyboard.type("overflow\n");
await shows("thread 'deep' has overflowed its stack");

// A program that prints for ever leaves the page able to stop it.
await page.reload();
await shows("slept true");
await page.keyboard.type("flood\n");
await shows(/line \d{4}/);
await page.keyboard.press("Control+c");
await shows("[stopped");
await browser.close();
