// Chromium, Firefox and WebKit behind one interface. The last two need a display, such as Xvfb's.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

import puppeteer from "puppeteer-core";
import which from "which";

/** Milliseconds. Drawing in software on a busy machine is slow. */
const PATIENCE = 300_000;
const CHROMIUM_FLAGS = [
  "--enable-unsafe-swiftshader",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-quic",
  ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
];
/** Puppeteer turns Firefox's own connections off. */
const FIREFOX_PREFERENCES = { "webgl.force-enabled": true };

const DRIVERS = {
  chromium: () =>
    puppeteerDriver({ executablePath: find("CHROMIUM", "chromium"), args: CHROMIUM_FLAGS }),
  firefox: () =>
    puppeteerDriver({
      browser: "firefox",
      executablePath: find("FIREFOX", "firefox-esr"),
      extraPrefsFirefox: FIREFOX_PREFERENCES,
      headless: false,
    }),
  webkit: webkitDriver,
};

export class Browser {
  /** @param {keyof typeof DRIVERS} name */
  static async launch(name) {
    return Object.assign(new Browser(), await DRIVERS[name]());
  }

  /** Calls a function in the page. Its arguments and its result pass as JSON. */
  async run(action, ...values) {
    const call = `(async () => (${action})(...${JSON.stringify(values)}))()`;
    const outcome = `${call}.then((value) => ({ value }), (error) => ({ error: error + "\\n" + error.stack }))`;
    const { value, error } = JSON.parse(await this.evaluate(`${outcome}.then(JSON.stringify)`));
    if (error) throw new Error(error);
    return value;
  }

  /** Runs a function in the page until its result is true. */
  async until(condition, ...values) {
    const deadline = Date.now() + PATIENCE;
    while (!(await this.run(condition, ...values))) {
      if (Date.now() > deadline) throw new Error(`It never came true: ${condition}`);
      await sleep(100);
    }
  }
}

const find = (variable, program) => process.env[variable] ?? which.sync(program);

async function puppeteerDriver(options) {
  const defaultViewport = { width: 480, height: 320 };
  const browser = await puppeteer.launch({
    ...options,
    defaultViewport,
    networkEnabled: false,
    timeout: PATIENCE,
    protocolTimeout: PATIENCE,
  });
  const page = await browser.newPage();
  page.on("pageerror", (error) => console.error(error));
  return {
    page,
    open: (url) => page.goto(url, { timeout: PATIENCE }),
    evaluate: (expression) => page.evaluate(expression),
    close: () => browser.close(),
  };
}

async function webkitDriver() {
  const port = await freePort();
  const driver = spawn(find("WEBKIT_DRIVER", "WebKitWebDriver"), [`--port=${port}`], {
    stdio: "ignore",
  });
  async function send(method, route, body) {
    const response = await fetch(`http://127.0.0.1:${port}${route}`, {
      method,
      body: JSON.stringify(body),
    });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`WebKit: ${value.error}: ${value.message}`);
    return value;
  }
  try {
    while (driver.exitCode === null && !(await send("GET", "/status").catch(() => false)))
      await sleep(100);
    const capabilities = { alwaysMatch: { timeouts: { script: PATIENCE } } };
    const session = `/session/${(await send("POST", "/session", { capabilities })).sessionId}`;
    return {
      open: (url) => send("POST", `${session}/url`, { url }),
      evaluate: (expression) =>
        send("POST", `${session}/execute/sync`, { script: `return ${expression}`, args: [] }),
      close: () => send("DELETE", session).finally(() => driver.kill()),
    };
  } catch (error) {
    driver.kill();
    throw error;
  }
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}
