/**
 * Fitting text into a picture. There is no browser to measure it, so widths are those of DejaVu Sans, rounded up:
 * it is the widest face that commonly stands in for Helvetica.
 */
import { visible } from '../markup.js';

export const FONT_SIZE = 12;

function ems(character: string): number {
  if (/[ .,:;'|ilj]/.test(character)) return 0.33;
  if (/[!()[\]/tfr-]/.test(character)) return 0.41;
  if (/[mMW%@]/.test(character)) return 1;
  if (/[w<>=+#~^]/.test(character)) return 0.84;
  if (/[A-Z&]/.test(character)) return 0.79;
  return character < '\u0370' ? 0.64 : 1.05;
}

export function textWidth(text: string, size: number = FONT_SIZE): number {
  return Array.from(text).reduce((sum, character) => sum + ems(character) * size, 0);
}

export function widest(texts: readonly string[]): number {
  return Math.ceil(texts.reduce((most, text) => Math.max(most, textWidth(visible(text))), 0));
}

/** Text that fits. The middle gives way, since labels tend to differ at the end, which is also where cheats are marked. */
export function shorten(text: string, width: number, size: number = FONT_SIZE): string {
  const characters = Array.from(visible(text));
  let shown = characters.join('');
  for (let kept = Math.min(characters.length, 300); textWidth(shown, size) > width && kept > 2; kept--) {
    const tail = Math.min(kept - 1, Math.max(9, kept >> 1));
    shown = `${characters.slice(0, kept - tail).join('')}…${characters.slice(-tail).join('')}`;
  }
  return shown;
}

export function wrap(text: string, width: number, size: number = FONT_SIZE): string[] {
  const lines: string[] = [];
  for (const word of text.split(' ').filter(Boolean)) {
    const shown = shorten(word, width, size);
    const joined = `${lines.at(-1)} ${shown}`;
    if (lines.length > 0 && textWidth(joined, size) <= width) lines[lines.length - 1] = joined;
    else lines.push(shown);
  }
  return lines;
}
