/** A strategy in any language: a program that answers JSON lines. docs/exec.md gives the protocol. */
import { defineStrategy, type ExplodingPlayer, NO_CALL, type SnapPlayer } from 'snaplab/strategy';
import { checkRunnable, isPath, splitWords } from './lib/exec-command.js';
import { Session } from './lib/exec-session.js';
import { explodingEvent, explodingView, guessView, moveName, snapView } from './lib/exec-views.js';

const REACT = {
  type: 'react',
  field: 'ms',
  wanted: () => 'milliseconds from 0 up, or null for no call',
  read: (ms: unknown) => (ms === null ? NO_CALL : typeof ms === 'number' && ms >= 0 ? ms : undefined),
};

const WRONG_CALL = {
  type: 'wrong_call',
  field: 'looks',
  wanted: () => 'a whole number from 0 up, or null for never',
  read: (looks: unknown) =>
    looks === null ? Infinity : Number.isInteger(looks) && Number(looks) >= 0 ? Number(looks) : undefined,
};

const GUESS = {
  type: 'guess',
  field: 'call',
  wanted: () => 'true or false',
  read: (call: unknown) => (typeof call === 'boolean' ? Number(call) : undefined),
};

function snapPlayer(session: Session, guesses: boolean): SnapPlayer {
  const guess: SnapPlayer['guess'] = (view, random) => session.ask(GUESS, guessView(view), random) === 1;
  return {
    ...(guesses && { guess }),
    reset: (view) => session.begin(snapView(view)),
    observe: (event) => session.note(event),
    react: (view, random) => session.ask(REACT, snapView(view), random),
    looksUntilWrongCall: (view, random) =>
      session.callsWrongly ? session.ask(WRONG_CALL, snapView(view), random) : Infinity,
    close: () => session.close(),
  };
}

function explodingPlayer(session: Session): ExplodingPlayer {
  return {
    reset: (view) => session.begin({ ...explodingView(view), moves: [], winning_moves: [] }),
    observe: (event) => session.note(explodingEvent(event)),
    choose(view, random) {
      const question = {
        type: 'choose',
        field: 'move',
        wanted: () => `one of ${JSON.stringify(view.moves().map(moveName))}`,
        read: (name: unknown) => view.moves().find((move) => moveName(move) === name),
      };
      return session.ask(question, explodingView(view), random);
    },
    close: () => session.close(),
  };
}

function namedFiles(uses: string): string[] {
  return uses.trim() === '' ? [] : splitWords(uses);
}

export default defineStrategy({
  name: 'exec',
  description: 'Runs a program in any language that answers JSON lines; see docs/exec.md.',
  family: ['snap', 'exploding-snap'],
  params: {
    cmd: { type: 'text', help: 'the program and its arguments, split at spaces outside quotes; no shell' },
    uses: { type: 'text', default: '', help: 'the other files that it imports or reads, split in the same way' },
    guesses: { type: 'boolean', default: false, help: 'ask it before each turn whether it calls blind' },
  },
  uses: ({ cmd, uses }) => [...splitWords(cmd).filter((word, at) => at > 0 || isPath(word)), ...namedFiles(uses)],
  create(context) {
    const { files = {}, params, family } = context;
    const missing = namedFiles(params.uses).find((name) => !Object.hasOwn(files, name));
    if (missing !== undefined)
      throw new Error(`uses names ${JSON.stringify(missing)}, which is not a file; correct it`);
    const words = splitWords(params.cmd).map((word) => (Object.hasOwn(files, word) ? files[word] : word));
    checkRunnable(words);
    if (params.guesses && family !== 'snap') throw new Error('only a player that races can guess; leave out guesses');
    const session = new Session(words, context);
    return family === 'snap' ? snapPlayer(session, params.guesses) : explodingPlayer(session);
  },
});
