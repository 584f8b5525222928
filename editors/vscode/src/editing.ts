// Editing while a program runs. The adapter is told each listing's text, and sends back the
// changes that are made in the console.

import { realpathSync } from "node:fs";

import * as vscode from "vscode";

import { DEBUGGER, LANGUAGE, withoutLinks } from "./zxbas";

interface Edited {
  path: string;
  before: string;
  after: string;
}

interface Request {
  command?: string;
  arguments: { source: { path?: string }; "zxbas/text"?: string };
}

const isListing = ({ languageId, uri }: vscode.TextDocument) =>
  languageId === LANGUAGE && uri.scheme === "file";

/** Only the rows that differ are replaced, so that the breakpoints on the others stay. */
async function applyEdit({ path, before, after }: Edited): Promise<void> {
  const document = vscode.workspace.textDocuments.find(
    (one) =>
      isListing(one) &&
      one.getText() === before &&
      realpathSync(one.uri.fsPath) === realpathSync(path),
  );
  const [old, rows] = [before, after].map((text) => text.split(/(?<=\n)/));
  let head = "";
  for (; rows.length && rows[0] === old[0]; old.shift()) head += rows.shift();
  while (rows.length && rows.at(-1) === old.at(-1)) [old, rows].forEach((each) => each.pop());
  // VS Code moves a breakpoint whose row's end is replaced.
  const isSameCount = old.length === rows.length;
  const [gone, text] = [old, rows].map((each) =>
    isSameCount ? each.join("").replace(/\r?\n$/, "") : each.join(""),
  );
  const edit = new vscode.WorkspaceEdit();
  if (document) {
    const [start, end] = [0, gone.length].map((at) => document.positionAt(head.length + at));
    edit.replace(document.uri, new vscode.Range(start, end), text);
  }
  if (!document || !(await vscode.workspace.applyEdit(edit))) {
    const message = `The file has changed meanwhile, so it lacks this edit: ${text}`;
    void vscode.window.showWarningMessage(withoutLinks(message));
  }
}

/**
 * Our own requests go by way of the window, so VS Code's can overtake them. A document's changes
 * come here in order with VS Code's requests, so at this moment its text is the one with these rows.
 */
function addTextToBreakpoints({ command, arguments: given }: Request): void {
  if (command !== "setBreakpoints" || !given.source.path) return;
  const { fsPath } = vscode.Uri.file(given.source.path);
  given["zxbas/text"] = vscode.workspace.textDocuments
    .find((one) => isListing(one) && one.uri.fsPath === fsPath)
    ?.getText();
}

function shareTexts(session: vscode.DebugSession): vscode.DebugAdapterTracker {
  const listeners: vscode.Disposable[] = [];
  let editing = Promise.resolve(); // each edit starts from the text that the last one left
  function share(document: vscode.TextDocument): void {
    if (!isListing(document)) return;
    const text = document.isClosed ? undefined : document.getText();
    // It fails only when the session is ending.
    session.customRequest("zxbas/text", { path: document.uri.fsPath, text }).then(null, () => {});
  }
  return {
    onWillReceiveMessage: addTextToBreakpoints,
    onDidSendMessage({ event, body }: { event?: string; body: Edited }) {
      if (event === "zxbas/edited")
        editing = editing.then(() => applyEdit(body)).catch(console.error);
      if (event !== "initialized") return;
      vscode.workspace.textDocuments.forEach(share);
      listeners.push(
        vscode.workspace.onDidOpenTextDocument(share),
        vscode.workspace.onDidCloseTextDocument(share),
        vscode.workspace.onDidChangeTextDocument(({ document }) => share(document)),
      );
    },
    onWillStopSession: () => void vscode.Disposable.from(...listeners).dispose(),
  };
}

async function carryOut(command: string): Promise<void> {
  try {
    await vscode.debug.activeDebugSession?.customRequest("zxbas/command", { command });
  } catch (error) {
    vscode.window.setStatusBarMessage(withoutLinks((error as Error).message), 5000);
  }
}

export function followEdits(context: vscode.ExtensionContext): void {
  context.subscriptions.push(
    vscode.debug.registerDebugAdapterTrackerFactory(DEBUGGER, {
      createDebugAdapterTracker: shareTexts,
    }),
    vscode.commands.registerCommand("zxbas.applyChanges", () => carryOut("apply")),
    vscode.commands.registerCommand("zxbas.replayMoves", () => carryOut("replay")),
  );
}
