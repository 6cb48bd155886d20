/** The process exit codes that scripts may rely on. */
export const EXIT = { done: 0, no: 1, badInput: 2, failed: 3, interrupted: 130 } as const;

/** An error whose message is meant for the user: the CLI prints it without a stack trace. */
export class SnaplabError extends Error {
  constructor(
    message: string,
    readonly exitCode: number,
    /** Further lines to show under the one-line message, such as a command to run. */
    readonly details: string[] = [],
  ) {
    super(message);
    this.name = new.target.name;
  }
}

/** A message that names each option through `name`, so that an experiment file can give its key in place of the flag. */
export type Wording = string | ((name: (flag: string) => string) => string);

export function word(wording: Wording, name = (flag: string) => flag): string {
  return typeof wording === 'string' ? wording : wording(name);
}

/** The user asked for something that cannot be done. The message is one line: the cause, then the fix. */
export class InputError extends SnaplabError {
  constructor(readonly wording: Wording) {
    super(word(wording), EXIT.badInput);
  }
}

/** The machine failed: a full disk, a dead worker, an unreachable server. */
export class MachineError extends SnaplabError {
  constructor(message: string, details: string[] = []) {
    super(message, EXIT.failed, details);
  }
}

/** Work stopped on request, with whatever was finished kept. */
export class InterruptedError extends SnaplabError {
  constructor() {
    super('interrupted', EXIT.interrupted);
  }
}

export function messageOf(thrown: unknown): string {
  if (thrown instanceof Error) return thrown.message;
  try {
    return String(thrown);
  } catch {
    return 'a value that cannot be shown';
  }
}

/** The `code` of a system error, such as ENOENT. */
export function codeOf(thrown: unknown): string | undefined {
  return (thrown as { code?: string } | null)?.code;
}
