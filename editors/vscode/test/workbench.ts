// Real VS Code with the .vsix installed: code-server on this machine, seen through Chromium.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import * as path from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";

import { chromium, errors, type FrameLocator, type Locator, type Page } from "playwright-core";

const PATIENCE = Number(process.env.ZXBAS_PATIENCE ?? 90_000); // it only keeps a failure from hanging
const ONE_TRY = { timeout: 3000 };
const WINDOW = { width: 1500, height: 860 };
const SETTINGS = {
  "workbench.startupEditor": "none",
  "workbench.colorTheme": "Default Dark Modern",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "chat.disableAIFeatures": true,
  "editor.minimap.enabled": false,
  "extensions.autoCheckUpdates": false,
  "security.workspace.trust.startupPrompt": "never",
  "git.enabled": false,
  "remote.autoForwardPorts": false,
};

export async function eventually(
  what: string,
  condition: () => boolean | Promise<boolean>,
): Promise<void> {
  const deadline = Date.now() + PATIENCE;
  while (!(await condition())) {
    if (Date.now() > deadline) throw new Error(`gave up waiting for ${what}`);
    await sleep(100);
  }
}

export class Workbench {
  readonly panel: FrameLocator;
  readonly screen: Locator;

  private constructor(
    readonly page: Page,
    readonly close: () => Promise<void>,
  ) {
    this.panel = page.frameLocator("iframe.webview").frameLocator("#active-frame");
    this.screen = this.panel.locator("canvas");
  }

  /** `fill` puts files in the workspace, which by default is not trusted at first. */
  static async open(fill: (folder: string) => void, settings = {}): Promise<Workbench> {
    const root = mkdtempSync(path.join(tmpdir(), "zxbas-"));
    const [folder, data] = [path.join(root, "games"), path.join(root, "data")];
    mkdirSync(folder);
    mkdirSync(path.join(data, "User"), { recursive: true });
    writeFileSync(
      path.join(data, "User/settings.json"),
      JSON.stringify({ ...SETTINGS, ...settings }),
    );
    fill(folder);

    const own = ["--user-data-dir", data, "--config", path.join(root, "config.yaml")];
    // With an empty gallery, it asks no other machine about extensions.
    const env = { ...process.env, EXTENSIONS_GALLERY: "{}" };
    execFileSync("code-server", [...own, "--install-extension", "dist/zxbas.vsix"], { env });
    const options = [
      "--auth",
      "none",
      "--bind-addr",
      "127.0.0.1:0",
      "--disable-telemetry",
      "--disable-update-check",
    ];
    const server = spawn("code-server", [...own, ...options, folder], {
      env,
      detached: true,
      stdio: ["ignore", "pipe", "ignore"],
    });
    const stopServer = () => process.kill(-server.pid!, "SIGKILL");
    process.once("exit", stopServer);
    const address = await new Promise<string>((resolve, reject) => {
      server.once("exit", () => reject(new Error("code-server did not start")));
      createInterface(server.stdout).on("line", (line) => {
        const found = /listening on (http:\S+)/.exec(line);
        if (found) resolve(found[1]);
      });
    });

    const browser = await chromium.launch({
      executablePath: "/usr/bin/chromium",
      args: ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
    });
    const page = await browser.newPage({ viewport: WINDOW });
    page.setDefaultTimeout(PATIENCE);
    await page.goto(address);
    return new Workbench(page, async () => {
      await browser.close();
      process.off("exit", stopServer);
      stopServer();
      await once(server, "exit");
      rmSync(root, { recursive: true, maxRetries: 5 });
    });
  }

  /**
   * Pick from the box at the top. Its list follows the typing, and a command may be slow to appear.
   * The box closes at any moment if VS Code is late in giving the focus back to the screen.
   */
  private async pick(typed: string, label: string): Promise<void> {
    const box = this.page.locator(".quick-input-widget");
    const row = box.locator(".monaco-list-row", { hasText: label }).first();
    await eventually(label, async () => {
      if (!(await box.isVisible())) await this.page.locator(".command-center-center").click();
      try {
        for (const text of ["", typed]) await box.locator("input[type=text]").fill(text, ONE_TRY);
        await row.click(ONE_TRY);
        return true;
      } catch (error) {
        if (error instanceof errors.TimeoutError) return false;
        throw error;
      }
    });
  }

  async command(title: string): Promise<void> {
    await this.pick(`>${title}`, title);
  }

  async goToRow(row: number): Promise<void> {
    await this.pick(`:${row}`, `line ${row}`);
    await this.page.locator("#status\\.editor\\.selection", { hasText: `Ln ${row},` }).waitFor();
  }

  async openFile(name: string): Promise<void> {
    await this.pick(name, name);
    const editor = `.monaco-editor[data-uri$="${name}"]`;
    await this.page.locator(`${editor} .view-line`).first().waitFor();
    if (!(await this.page.locator("iframe.webview").count())) return;
    // The screen had the focus meanwhile. If VS Code hears of that late, it goes back there.
    await eventually(`${name} to stay in front`, async () => {
      await sleep(1000);
      if (await this.page.locator(`.editor-group-container.active ${editor}`).count()) return true;
      await this.page.locator(".tab", { hasText: name }).click();
      return false;
    });
  }

  row(text: string | RegExp): Locator {
    return this.page.locator(".editor-instance .view-line", { hasText: text }).first();
  }

  /** The menu's entry is grey until VS Code has started, and ignores a click that is too quick. */
  async debugFromExplorer(name: string): Promise<void> {
    await this.command("View: Show Explorer");
    const entry = this.page.getByRole("menuitem", { name: "Debug on the Spectrum" });
    await eventually("the menu to act", async () => {
      await this.page.keyboard.press("Escape");
      await this.page.locator(".explorer-item", { hasText: name }).click({ button: "right" });
      await sleep(500);
      // A menu that is slow to close has still acted, and another try would start a second session.
      return entry
        .click({ ...ONE_TRY, trial: true })
        .then(() => entry.click())
        .then(() => entry.waitFor({ state: "hidden", timeout: 10_000 }))
        .then(
          () => true,
          () => false,
        );
    });
  }

  /** A button of the debugger's toolbar. */
  async press(name: string): Promise<void> {
    const toolbar = this.page.locator(".debug-toolbar");
    await toolbar.getByRole("button", { name: new RegExp(`^${name}`) }).click();
  }

  async standsAt(row: number): Promise<void> {
    const place = this.page.locator(".debug-call-stack .stack-frame .line-number").first();
    await place.filter({ hasText: new RegExp(`^${row}:`) }).waitFor();
  }

  async stop(): Promise<void> {
    await this.press("Stop");
    await this.panel.getByText("has ended").waitFor();
    await this.page.locator(".debug-toolbar").waitFor({ state: "hidden" });
  }

  notification(text: string): Locator {
    return this.page.locator(".notification-list-item", { hasText: text }).first();
  }

  /** Into the folder that ZXBAS_SCREENSHOTS names, if it names one. */
  async screenshot(name: string, height = WINDOW.height): Promise<void> {
    const folder = process.env.ZXBAS_SCREENSHOTS;
    if (!folder) return;
    await sleep(1500); // for whatever is still being painted
    await this.page.screenshot({
      path: path.join(folder, `${name}.png`),
      clip: { x: 0, y: 0, ...WINDOW, height },
    });
  }
}
