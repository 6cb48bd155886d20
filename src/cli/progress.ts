import { grouped } from '../base/text.js';
import type { Progress } from '../run/lab.js';

export interface ProgressBar {
  update(progress: Progress): void;
  close(): void;
}

/** A bar with the rate and the time left, on stderr. A pipe gets none. */
export async function openProgressBar(): Promise<ProgressBar | null> {
  if (!process.stderr.isTTY) return null;
  const { Format, SingleBar } = (await import('cli-progress')).default;
  const format = '[{bar}] {percentage}%  {games} games  {rate}/s  {left} left';
  const bar = new SingleBar({ format, barsize: 20, clearOnComplete: true, linewrap: true });
  let first: { fresh: number; at: number } | undefined;
  return {
    update({ played, planned, recalled }) {
      const at = performance.now();
      // Games taken from earlier work arrive in an instant, and say nothing of the rate.
      const fresh = played - recalled;
      const rate = first === undefined ? 0 : ((fresh - first.fresh) * 1000) / (at - first.at + 1);
      const fields = {
        games: grouped(played),
        rate: rate > 0 ? grouped(Math.round(rate)) : '?',
        left: rate > 0 ? Format.TimeFormat(Math.ceil((planned - played) / rate), { autopaddingChar: '0' }, 1) : '?',
      };
      if (first === undefined) bar.start(planned, played, fields);
      if (first === undefined || first.fresh === 0) first = { fresh, at };
      bar.setTotal(planned);
      bar.update(played, fields);
    },
    close: () => bar.stop(),
  };
}
