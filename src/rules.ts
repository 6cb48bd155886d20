/** `snaplab/rules`: all that a rules file is written against. docs/writing-rules.md is the guide. */
export * from './games/kit.js';
