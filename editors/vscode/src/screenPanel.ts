// The Spectrum's screen, as a panel beside the code. It shows one session at a time.

import * as vscode from "vscode";

import type { Frame, FromPanel, ToPanel } from "../panel/messages";
import { keepKeysOffTheCode } from "./focus";
import { DEBUGGER, withoutLinks } from "./zxbas";

const KEYS = [
  ["Esc", "BREAK, or STOP in an INPUT"],
  ["Tab", "Full speed, while held"],
  ["F1", "Show or hide these keys"],
  ["F2", "Restart the program"],
  ["F3, Shift+F3", "Next or previous speed"],
  ["F4", "Make the last word a keyword"],
  ["Ctrl+R", "Replay my moves"],
  ["Shift+Tab", "Leave the screen"],
];

function page(webview: vscode.Webview, folder: vscode.Uri): string {
  const address = (name: string) =>
    webview.asWebviewUri(vscode.Uri.joinPath(folder, name)).toString();
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy"
  content="default-src 'none'; script-src ${webview.cspSource}; style-src ${webview.cspSource}">
<link rel="stylesheet" href="${address("panel.css")}">
<main><canvas tabindex="0" role="application" aria-label="The Spectrum's screen"></canvas></main>
<dl hidden>${KEYS.map(([key, action]) => `<dt>${key}</dt><dd>${action}</dd>`).join("")}</dl>
<footer><p role="status"></p>
<button id="again" hidden>Play again</button>
<label><input type="checkbox" checked>Sound</label></footer>
<script src="${address("panel.js")}"></script>
</html>`;
}

const VIEW = "zxbas.screen";

const isScreen = ({ input }: vscode.Tab) =>
  input instanceof vscode.TabInputWebview && input.viewType.endsWith(VIEW);

/** Its group loses its lock when the others are closed. */
function isOverTheCode(): boolean {
  const { all, activeTabGroup } = vscode.window.tabGroups;
  const { tabs } = activeTabGroup;
  return tabs.some(isScreen) && (all.length === 1 || tabs.length > 1);
}

class ScreenPanel {
  private panel?: vscode.WebviewPanel;
  private session?: vscode.DebugSession; // the one that is shown, which may have ended
  // Of each running session, with its picture, for when the panel opens or turns to it.
  private readonly latest = new Map<vscode.DebugSession, Frame>();

  constructor(private readonly folder: vscode.Uri) {}

  get hasKeys(): boolean {
    return this.panel?.active ?? false;
  }

  show(session: vscode.DebugSession, frame: Frame): void {
    const isFirst = !this.latest.has(session);
    this.latest.set(session, { ...this.latest.get(session), ...frame, samples: undefined });
    if (isFirst && isOverTheCode()) this.panel?.dispose();
    if (isFirst) void this.takeKeysFor(session);
    else if (session === this.session) void this.panel?.webview.postMessage(frame);
  }

  end(session: vscode.DebugSession): void {
    const last = this.latest.get(session);
    this.latest.delete(session);
    if (!last || session !== this.session) return;
    void this.panel?.webview.postMessage({ ...last, state: "ended" });
    this.turnTo([...this.latest.keys()].at(-1));
  }

  turnTo(session: vscode.DebugSession | undefined): void {
    const frame = session && this.latest.get(session);
    if (!frame) return;
    this.session = session;
    void this.panel?.webview.postMessage(frame);
  }

  /** Bring the panel up with the keyboard's focus, if the session has its screen there. */
  async takeKeysFor(session = this.session): Promise<void> {
    if (!session || !this.latest.has(session)) return;
    this.turnTo(session);
    if (this.panel) {
      this.panel.reveal();
      // VS Code focuses a frame around ours, and stops there if it hears late of an earlier blur.
      void this.panel.webview.postMessage("takeKeys" satisfies ToPanel);
      return;
    }
    // A group of its own is locked, by a default in package.json, so that no code opens over it.
    const last = vscode.window.tabGroups.all.findLast(({ tabs }) => !tabs.every(isScreen));
    if (!last) await vscode.commands.executeCommand("vscode.setEditorLayout", { groups: [{}, {}] });
    this.panel ??= this.open((last?.viewColumn ?? 1) + 1);
  }

  private open(column: vscode.ViewColumn): vscode.WebviewPanel {
    const panel = vscode.window.createWebviewPanel(VIEW, "Spectrum", column, {
      enableScripts: true,
      retainContextWhenHidden: true,
      localResourceRoots: [this.folder],
    });
    panel.webview.html = page(panel.webview, this.folder);
    panel.webview.onDidReceiveMessage((message: FromPanel) => this.take(message));
    panel.onDidDispose(() => (this.panel = undefined));
    return panel;
  }

  private async playAgain(): Promise<void> {
    const session = this.session;
    if (!session) return;
    if (this.latest.has(session)) {
      const which = { sessionId: session.id }; // the toolbar may be on another
      await vscode.commands.executeCommand("workbench.action.debug.restart", undefined, which);
    } else {
      await vscode.debug.startDebugging(session.workspaceFolder, session.configuration);
    }
  }

  private async take(message: FromPanel): Promise<void> {
    const session = this.session;
    try {
      if (message.command === "ready") this.turnTo(session);
      else if (message.command === "again") await this.playAgain();
      else if (session && this.latest.has(session))
        await session.customRequest(message.command, message.arguments);
    } catch (error) {
      vscode.window.setStatusBarMessage(withoutLinks((error as Error).message), 5000);
    }
  }
}

export function showScreens(context: vscode.ExtensionContext): void {
  const panel = new ScreenPanel(vscode.Uri.joinPath(context.extensionUri, "dist"));
  context.subscriptions.push(
    vscode.commands.registerCommand("zxbas.showScreen", () => panel.takeKeysFor()),
    vscode.debug.onDidChangeActiveDebugSession((session) => panel.turnTo(session)),
    vscode.debug.registerDebugAdapterTrackerFactory(DEBUGGER, {
      createDebugAdapterTracker: (session) =>
        keepKeysOffTheCode({
          hasKeys: () => panel.hasKeys,
          takeKeys: () => void panel.takeKeysFor(session),
        }),
    }),
    // A tracker hears the adapter directly, and so has each frame sooner than an event's listener.
    vscode.debug.registerDebugAdapterTrackerFactory(DEBUGGER, {
      createDebugAdapterTracker: (session) => ({
        onDidSendMessage({ event, body }: { event?: string; body: Frame }) {
          if (event === "zxbas/frame") panel.show(session, body);
        },
        onWillStopSession: () => panel.end(session),
      }),
    }),
  );
}
