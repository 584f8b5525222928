// What passes between the debug adapter and the panel. docs/editors.md describes each field.

export interface Frame {
  screen?: string;
  border: number;
  stripes?: number[];
  flashed: boolean;
  samples?: string;
  seconds: number;
  state: "running" | "stopped" | "ended";
  over: boolean;
}

export type ToPanel = Frame | "takeKeys";

export type FromPanel =
  | { command: "ready" }
  | { command: "again" }
  | { command: "zxbas/command"; arguments: { command: string } }
  | { command: "zxbas/key"; arguments: object }
  | { command: "zxbas/whoDrew"; arguments: { x: number; y: number } };
