// Starts the system's own Firefox, which Playwright drives over WebDriver BiDi.

// Later releases send a command that Firefox ESR 153 does not know.
import { firefox } from "playwright-for-firefox";
import { which } from "../programs.js";
import { startGateway } from "./gateway.js";
import { spreadTapsOut } from "./pace.js";

const PROGRAM = which("firefox-esr", "firefox");

export const FIREFOX = { name: "Firefox", launch, skip: !PROGRAM && "Firefox is not installed" };

/**
 * @param {string} origin All that it can reach.
 * @param {string} [downloadsPath] Where saved files go.
 */
async function launch(origin, downloadsPath) {
  const gateway = await startGateway(origin);
  const firefoxUserPrefs = {
    "ui.prefersReducedMotion": 1,
    "network.proxy.type": 1,
    "network.proxy.socks": "127.0.0.1",
    "network.proxy.socks_port": gateway.port,
    "network.proxy.socks5_remote_dns": true,
    // Its own services would go round a proxy that refuses them.
    "network.proxy.allow_bypass": false,
    "network.proxy.failover_direct": false,
    "network.dns.disabled": true,
    "network.trr.mode": 5,
  };
  try {
    const options = { channel: "moz-firefox", executablePath: PROGRAM, firefoxUserPrefs, downloadsPath };
    const browser = await firefox.launch(options);
    return {
      async newContext({ viewport }) {
        const context = await browser.newContext({ viewport });
        await context.addInitScript(spreadTapsOut);
        return context;
      },
      close: () => browser.close().finally(gateway.close),
    };
  } catch (error) {
    gateway.close();
    throw error;
  }
}
