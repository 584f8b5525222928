// Real VS Code in clumsy hands, with auto-save on: keys held too long, slips, second thoughts.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import * as path from "node:path";
import { after, before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import type { Page } from "playwright-core";

import { locate } from "../src/locate";
import { eventually, Workbench } from "./workbench";

const STORED = "../../tests/testing/format-1";
const SETTINGS = {
  "security.workspace.trust.enabled": false,
  "files.autoSave": "afterDelay",
  "files.autoSaveDelay": 100,
};
const WAIT_FOR_P = 'IF INKEY$<>"p" THEN GO TO';
const FILES: Record<string, string> = {
  "held.bas": `10 ${WAIT_FOR_P} 10\n20 PRINT "half"\n30 IF INKEY$<>"o" THEN GO TO 30\n40 PRINT "over"\n`,
  "crash.bas": `10 ${WAIT_FOR_P} 10\n20 PRINT 1/0\n`,
  "asks.bas": "10 CLS\n20 INPUT n\n30 STOP\n",
  "red.bas": "10 BORDER 2: PAUSE 0: GO TO 10\n",
  "green.bas": "10 BORDER 4: PAUSE 0: GO TO 10\n",
  "slow.bas": "10 BORDER 2: PAUSE 9000\n20 BORDER 4: PAUSE 0\n",
  "slip.bas": "10 CLS\n20 PRNIT 1\n",
  "mend.bas": "10 LET a=1\n20 LET a=2\n30 LET a=3\n40 LET a=4\n",
  "sums.bas": "10 LET a=1: INPUT f$\n20 PRINT VAL f$\n30 GO TO 10*a\n",
  "val.bas": '10 LET cost=1\n20 LET f$="cost*2": PRINT VAL f$\n',
  "typed.bas": `10 ${WAIT_FOR_P} 10\n20 CLS\n30 STOP\n`,
  "new.bas": "",
  "live.bas": "# Colours\n10 LET c=2\n20 BORDER c/0\n30 INPUT n\n40 BORDER n\n50 PAUSE 0\n",
};
const [RED, GREEN] = ["215,0,0", "0,215,0"];

let workbench: Workbench;
let page: Page;
let folder: string;

const saved = (name: string) => readFileSync(path.join(folder, name), "utf8");
const isIn = (state: string) => workbench.panel.locator(`[data-state=${state}]`).waitFor();
const dots = () => page.locator(".glyph-margin-widgets .codicon-debug-breakpoint");
const groups = () => page.locator(".editor-group-container");

/** Each test starts with a file open, if it names one, and leaves nothing behind. */
function trial(name: string, file: string, action: () => Promise<void>): void {
  test(name, async () => {
    try {
      if (file) await workbench.openFile(file);
      await action();
    } catch (error) {
      await page.screenshot({ path: `dist/failure-${name.replace(/\W+/g, "-")}.png` });
      throw error;
    } finally {
      await page.keyboard.press("Escape");
      if (await page.locator(".debug-toolbar").isVisible()) await workbench.stop();
      await workbench.command("Remove All Breakpoints");
      await workbench.command("Notifications: Clear All Notifications");
      await workbench.command("View: Close All Editor Groups");
    }
  });
}

async function start(): Promise<void> {
  await page.keyboard.press("F5");
  await isIn("running");
}

/** A key goes down and repeats, until a second after something has happened. */
async function hold(key: string, until: Promise<unknown>): Promise<void> {
  let isHeld = true;
  const held = until.then(() => sleep(1000)).finally(() => (isHeld = false));
  held.catch(() => {}); // it is thrown below
  while (isHeld) {
    await page.keyboard.down(key);
    await sleep(20);
  }
  await page.keyboard.up(key);
  await held;
}

async function isUnchanged(name: string): Promise<void> {
  await workbench.command("File: Save All Files");
  await sleep(500);
  assert.equal(saved(name), FILES[name]);
}

async function borderTurns(colour: string): Promise<void> {
  const corner = (canvas: HTMLCanvasElement) =>
    canvas.getContext("2d")!.getImageData(0, 0, 1, 1).data.subarray(0, 3).join();
  await eventually(colour, async () => (await workbench.screen.evaluate(corner)) === colour);
}

async function breakAt(row: number): Promise<void> {
  await workbench.goToRow(row);
  await page.keyboard.press("F9");
  await dots().first().waitFor();
}

async function typeAt(name: string, row: number, text: string): Promise<void> {
  await page.locator(".tab", { hasText: name }).click();
  await workbench.goToRow(row);
  await page.keyboard.insertText(text);
  await eventually("auto-save", () => saved(name).includes(text));
}

async function areSideBySide(name: string): Promise<void> {
  for (const tab of [name, "Spectrum"])
    await page.locator(".tab.active", { hasText: tab }).waitFor();
  assert.equal(await groups().count(), 2);
}

before(async () => {
  workbench = await Workbench.open((games) => {
    folder = games;
    for (const [name, text] of Object.entries(FILES)) writeFileSync(path.join(games, name), text);
    mkdirSync(path.join(games, ".venv/bin"), { recursive: true });
    symlinkSync(locate("", [], process.env.PATH!)!, path.join(games, ".venv/bin/zxbas"));
    execFileSync("zxbas", ["convert", "mend.bas", "tape.tap"], { cwd: games });
    const tests = path.join(games, "my tests");
    mkdirSync(tests);
    const stored = "draw.zxrec draw.end.png input.zxrec input.1.png input.2.png input.end.png";
    for (const name of stored.split(" ")) copyFileSync(`${STORED}/${name}`, path.join(tests, name));
    const changed = readFileSync(`${STORED}/input.bas`, "utf8").replace("PRINT ", "PRINT 7;");
    writeFileSync(path.join(tests, "input.bas"), changed);
  }, SETTINGS);
  page = workbench.page;
});
after(() => workbench.close());

trial("a key is held through a breakpoint, the end and a Restart", "held.bas", async () => {
  await breakAt(2);
  await start();
  await hold("p", workbench.standsAt(2));
  await page.locator(".tab", { hasText: "held.bas" }).click();
  await page.keyboard.press("F5");
  await isIn("running");
  await hold("o", workbench.standsAt(4));
  await page.locator(".tab", { hasText: "held.bas" }).click();
  await workbench.press("Restart");
  await isIn("running");
  await hold("p", workbench.standsAt(2));
  await hold("p", workbench.press("Restart"));
  await hold("p", workbench.stop());
  await isUnchanged("held.bas");
});

trial("a key that went down before the game went on is seen", "held.bas", async () => {
  await breakAt(2);
  await start();
  await hold("p", workbench.standsAt(2));
  await page.keyboard.down("o");
  await workbench.press("Continue");
  await hold("o", workbench.standsAt(4));
  await page.keyboard.down("p");
  await workbench.press("Restart");
  await isIn("running");
  await hold("p", workbench.standsAt(2));
  await isUnchanged("held.bas");
});

trial("keys go on after an error report", "crash.bas", async () => {
  await start();
  await hold("p", page.locator(".exception-widget").waitFor());
  for (const key of ["Escape", "p", "Backspace", "Enter"]) await page.keyboard.press(key);
  await isUnchanged("crash.bas");
});

trial("a step that waits for a key gives the keys to the screen", "asks.bas", async () => {
  await breakAt(2);
  await page.keyboard.press("F5");
  await workbench.standsAt(2);
  await page.locator(".tab", { hasText: "asks.bas" }).click();
  await page.keyboard.press("F10");
  await workbench.panel.getByText("Your keys go to the Spectrum").waitFor();
  await page.keyboard.type("5\n");
  await workbench.standsAt(3);
  await isUnchanged("asks.bas");
});

trial("F1, Tab and F2 are the Spectrum's", "slow.bas", async () => {
  await start();
  await page.keyboard.press("F1");
  await workbench.panel.getByText("Full speed, while held").waitFor();
  await hold("Tab", borderTurns(GREEN));
  await page.keyboard.press("F2");
  await borderTurns(RED);
  await workbench.stop();
  await workbench.panel.getByRole("button", { name: "Play again" }).click();
  await isIn("running");
});

trial("F5 on a slip goes to it", "slip.bas", async () => {
  await page.keyboard.press("F5");
  await workbench.notification("did you mean PRINT").waitFor();
  await page.locator("#status\\.editor\\.selection", { hasText: "Ln 2, Col 4" }).waitFor();
  await sleep(500);
  assert.equal(await page.locator(".monaco-dialog-box").count(), 0);
});

trial("the run outlives new rows, a slip and a Restart", "mend.bas", async () => {
  await breakAt(2);
  await page.keyboard.press("F5");
  await workbench.standsAt(2);
  await typeAt("mend.bas", 1, "1 REM new\n2 PRNIT\n");
  await workbench.press("Restart");
  await workbench.notification("did you mean PRINT").waitFor();
  await workbench.press("Step Over");
  await workbench.standsAt(5);
  await workbench.row(/PRNIT/).click({ clickCount: 3 });
  await page.keyboard.insertText("2 PRINT\n");
  await eventually("auto-save", () => saved("mend.bas").includes("2 PRINT\n"));
  await workbench.press("Restart");
  await workbench.standsAt(4);
  await dots().or(page.locator(".codicon-debug-stackframe.codicon-debug-breakpoint")).waitFor();
});

trial("breakpoints outlive a pause in mid-line", "typed.bas", async () => {
  await breakAt(2);
  await start();
  await typeAt("typed.bas", 2, "15 LET a=\n");
  await sleep(1000); // while the adapter answers
  assert.equal(await page.locator(".codicon-debug-breakpoint-unverified").count(), 0);
  await workbench.row(/^15/).click();
  await page.keyboard.press("End");
  await page.keyboard.type("1");
  await workbench.screen.click();
  await hold("p", workbench.standsAt(3));
});

trial("lines are changed in mid-game, and the moves are replayed", "live.bas", async () => {
  await breakAt(5);
  await page.keyboard.press("F5");
  await page.locator(".exception-widget").waitFor();
  await sleep(1000); // while the screen takes the keys back
  await page.locator(".repl-input-wrapper .view-line").click();
  await page.keyboard.type("20 BORDER c\n");
  await workbench.row(/^20\sBORDER\sc(?!\/)/).waitFor();
  await page.keyboard.type("15 REM new\n");
  await workbench.standsAt(4);
  await eventually("the file", () => saved("live.bas").includes("=2\n15 REM new\n20 BORDER c\n30"));
  await workbench.press("Continue");
  await borderTurns(RED);
  await page.keyboard.type("4\n");
  await workbench.standsAt(6);
  await workbench.command("Remove All Breakpoints");
  await workbench.press("Continue");
  await borderTurns(GREEN);
  await typeAt("live.bas", 6, "35 LET n=n/2\n");
  await workbench.press("Replay My Moves");
  await borderTurns(RED);
  await typeAt("live.bas", 9, "60 BORDER 4\n");
  await workbench.press("Apply Changes");
  await page.locator(".repl", { hasText: "as the editor has it" }).waitFor();
  await workbench.screen.click();
  await page.keyboard.press("p");
  await borderTurns(GREEN);
  await workbench.panel.getByRole("button", { name: "Play again" }).click();
  await borderTurns(RED);
  assert.ok(!existsSync(path.join(folder, "live-edited.bas")));
});

trial("a tape's listing is beside the screen, and takes breakpoints", "", async () => {
  await workbench.debugFromExplorer("tape.tap");
  await areSideBySide("tape (listed).bas");
  await workbench.row(/^30/).click();
  await page.keyboard.press("F9");
  await sleep(1000); // until the adapter has answered
  assert.equal(await dots().count(), 1);
  await page.keyboard.press("F9");
  await dots().waitFor({ state: "detached" });
  await page.keyboard.press("F9");
  await workbench.press("Continue");
  await workbench.standsAt(3);
  await workbench.stop();
  await page.locator(".debug-breakpoints", { hasText: "listed" }).waitFor({ state: "hidden" });
});

trial("a second listing opens beside the screen, and so does its session", "red.bas", async () => {
  await start();
  await borderTurns(RED);
  await workbench.openFile("green.bas");
  await areSideBySide("green.bas");
  await workbench.command("zxbas: Debug on the Spectrum");
  await borderTurns(GREEN);
  await areSideBySide("green.bas");
  await page
    .locator(".debug-call-stack .session")
    .getByText("green.bas")
    .click({ position: { x: 5, y: 5 } });
  const chosen = page.locator(".debug-toolbar select");
  await eventually(
    "the toolbar's session",
    async () => (await chosen.inputValue()) === "green.bas",
  );
  await workbench.press("Stop");
  await borderTurns(RED);
  await isIn("running");
});

trial("a screen that was left alone moves aside for the next listing", "red.bas", async () => {
  await start();
  await workbench.stop();
  await page.locator(".tab", { hasText: "red.bas" }).click({ button: "middle" });
  await workbench.openFile("green.bas");
  await start();
  await borderTurns(GREEN);
  await areSideBySide("green.bas");
});

trial("a completed keyword has its space", "new.bas", async () => {
  await page.keyboard.type("10 pri", { delay: 100 });
  await page.locator(".suggest-widget .focused", { hasText: "PRINT" }).waitFor();
  await page.keyboard.press("Tab");
  await page.keyboard.type("inke");
  await eventually("PRINT inke", () => saved("new.bas") === "10 PRINT inke");
});

trial("renumbering says why not, and asks before it breaks a jump", "sums.bas", async () => {
  async function renumber(numbers: string): Promise<void> {
    await workbench.command("zxbas: Renumber Lines");
    await page.getByText("The first line's number").waitFor();
    await page.keyboard.type(`${numbers}\n`);
  }
  await renumber("9000,900");
  await workbench.notification("pass 9999").waitFor();
  assert.equal(await page.locator(".monaco-dialog-box").count(), 0);
  assert.equal(await page.locator(".notification-list-item").count(), 1);
  await renumber("100,5");
  await workbench.notification("by hand").waitFor();
  assert.equal(saved("sums.bas"), FILES["sums.bas"]);
  await page.getByRole("button", { name: "Renumber anyway" }).click();
  await eventually("the new numbers", () => saved("sums.bas").startsWith("100 "));
});

trial("renaming asks first if VAL may read the name", "val.bas", async () => {
  await workbench.row(/LET/).getByText("cost").first().click();
  await page.locator(".wordHighlightStrong").waitFor();
  await page.keyboard.press("F2");
  await page.locator(".rename-input").fill("price");
  await page.keyboard.press("Enter");
  await workbench.notification("VAL in line 20").waitFor();
  assert.equal(saved("val.bas"), FILES["val.bas"]);
  await page.getByRole("button", { name: "Rename anyway" }).click();
  await eventually("the new name", () => saved("val.bas").startsWith("10 LET price=1"));
});

trial("a failed test leads to its line, and is the one that is debugged", "", async () => {
  await workbench.command("Testing: Focus on Test Explorer View");
  const item = (name: string) => page.locator(".test-explorer .monaco-list-row", { hasText: name });
  await item("draw.zxrec").waitFor();
  await workbench.command("Test: Run All Tests");
  await item("draw.zxrec").locator(".codicon-testing-passed-icon").waitFor();
  await item("input.zxrec").locator(".codicon-testing-failed-icon").waitFor();
  await page.getByText("my tests/input.zxrec'").first().waitFor();
  await item("input.zxrec").dblclick();
  await page.locator(".tab.active", { hasText: "input.bas" }).waitFor();
  await workbench.command("View: Close All Editor Groups");
  await workbench.command("Test: Debug All Tests");
  await page.locator(".exception-widget").waitFor();
  await areSideBySide("input.bas");
});
