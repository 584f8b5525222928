// The script inside the screen's panel.

import { listenForKeys, Picture, Speaker } from "../../../display/web/screen.js";
import type { Frame, FromPanel, ToPanel } from "./messages";

const host = acquireVsCodeApi();
const send = (message: FromPanel) => host.postMessage(message);

const stage = document.querySelector("main")!;
const canvas = document.querySelector("canvas")!;
const hint = document.querySelector("p")!;
const sound = document.querySelector("input")!;
const keyList = document.querySelector("dl")!;
const again = document.querySelector<HTMLElement>("#again")!;
const picture = new Picture(canvas);
const speaker = new Speaker();
const heldKeys = new Set<string>(); // those that the game has seen go down
let state: Frame["state"] = "running";

function showHint(): void {
  const hasKeys = document.hasFocus() && document.activeElement === canvas;
  const text = {
    running: hasKeys ? "Your keys go to the Spectrum. F1 lists them." : "Click the screen to play.",
    stopped: "Click a pixel to go back to the statement that drew it.",
    ended: "The program has ended.",
  }[state];
  if (hint.textContent !== text) hint.textContent = text;
}

function askWhoDrew(pointer: MouseEvent): void {
  const pixel = picture.pixelAt(pointer);
  if (pixel) send({ command: "zxbas/whoDrew", arguments: pixel });
}

function showFrame(frame: Frame): void {
  if (frame.state !== state) heldKeys.clear(); // a stopped game takes no keys
  picture.show(frame);
  speaker.play(frame);
  document.body.dataset.state = state = frame.state;
  again.hidden = !(frame.over || state === "ended");
  showHint();
}

addEventListener("message", ({ data }: MessageEvent<ToPanel>) => {
  if (data === "takeKeys") canvas.focus();
  else showFrame(data);
});

// The window's keys that VS Code would otherwise take. The Spectrum's own are in listenForKeys.
const COMMAND_KEY = 1000; // a number that no other key has
let lastCtrl = "";
canvas.addEventListener("keydown", (event) => {
  const { key, shiftKey, repeat } = event;
  if (key === "Control") lastCtrl = event.code;
  const isSymbolShift = event.ctrlKey && lastCtrl === "ControlRight";
  if (event.metaKey || event.altKey || isSymbolShift) return;
  const name = `${event.ctrlKey ? "ctrl+" : ""}${shiftKey ? "shift+" : ""}${key.toLowerCase()}`;
  if (!["tab", "f1", "f2", "f3", "shift+f3", "ctrl+r"].includes(name)) return;
  event.preventDefault();
  if (repeat) return;
  if (name === "f1") keyList.hidden = !keyList.hidden;
  else if (name === "f2") send({ command: "again" });
  else if (name === "ctrl+r") send({ command: "zxbas/command", arguments: { command: "replay" } });
  else
    send({ command: "zxbas/key", arguments: { type: "down", name, number: COMMAND_KEY, repeat } });
});
canvas.addEventListener("keyup", ({ key }) => {
  if (key === "Tab") send({ command: "zxbas/key", arguments: { type: "up", number: COMMAND_KEY } });
});
// A repeat holds nothing down, so the first one stands in for a press that the game has missed.
canvas.addEventListener("keydown", (event) => {
  if (!heldKeys.has(event.code)) Object.defineProperty(event, "repeat", { value: false });
  heldKeys.add(event.code);
});
canvas.addEventListener("keyup", ({ code }) => heldKeys.delete(code));
canvas.addEventListener("blur", () => heldKeys.clear());
listenForKeys(canvas, (event) => {
  speaker.wake();
  send({ command: "zxbas/key", arguments: event });
});
// VS Code is told of every key that gets past here, and would act on the Spectrum's as well.
canvas.addEventListener("keydown", (event) => {
  if (event.defaultPrevented && !event.key.startsWith("Shift")) event.stopPropagation();
});

// One click on a running game only gives it the keys.
canvas.addEventListener("click", (click) => {
  speaker.wake();
  if (click.detail === (state === "running" ? 2 : 1)) askWhoDrew(click);
});
again.addEventListener("click", () => {
  send({ command: "again" });
  canvas.focus();
});
sound.addEventListener("change", () => {
  speaker.isMuted = !sound.checked;
  canvas.focus();
});
addEventListener("focus", () => canvas.focus());
for (const change of ["focus", "blur"]) canvas.addEventListener(change, showHint);
new ResizeObserver(() => picture.fit(stage.clientWidth, stage.clientHeight)).observe(stage);

if (document.hasFocus()) canvas.focus();
send({ command: "ready" });
