/** The library: what the commands do, from a script. Strategies can import the lighter `snaplab/strategy`. */
import { endImport } from './base/stable-pow.js';

export { InputError, InterruptedError, MachineError, SnaplabError } from './base/errors.js';
export { VERSION } from './base/package.js';
export * from './calls.js';
export type { Certificate } from './engine/certificate.js';
export type { Verification } from './exact/verify/verify.js';
export type { FileFit, FitChoices } from './fit/fit-file.js';
export type { Environment, EnvironmentStep } from './learn/environment.js';
export type { Entrant } from './play/entrant.js';
export { StrategyError } from './play/fault.js';
export type { ReplayEntry } from './play/replay/entries.js';
export type { Table } from './play/table.js';
export type { ObservationPart } from './players/encoder.js';
export type {
  GameObserver,
  GameResult,
  MeasureDeclaration,
  Measured,
  ObservedEvent,
  ObservedResult,
  Observer,
} from './plugins/observer.js';
export { BaselineError } from './report/baseline-error.js';
export type { ReportOptions, ReportResult } from './report/report.js';
export type { EndingRow, LengthRow, MeasureRow, Results, SeatRow, SummaryRow, WinsRow } from './results/results.js';
export type { Estimate } from './stats/intervals.js';
export * from './strategy.js';
export type { BaselineOptions } from './study/baseline/baseline.js';
export type { CheckOptions, CheckResult } from './study/baseline/check.js';
export type { Baseline } from './study/baseline/format.js';
export type { BenchmarkOptions, BenchmarkResult } from './study/benchmark/benchmark.js';
export type { Catalogue } from './study/catalogue.js';
export type { ContractOptions, ContractReport } from './study/check-strategy.js';
export type { CompareOptions, CompareResult } from './study/compare/compare.js';
export type { DiffOptions, DiffResult } from './study/diff/diff.js';
export type { EnvironmentOptions } from './study/environment.js';
export type { ExperimentDefinition } from './study/experiment/definition.js';
export type { ExperimentOptions } from './study/experiment/experiment.js';
export type { ExperimentInput } from './study/experiment/file.js';
export type { CellResult, ExperimentResult } from './study/experiment/results.js';
export type { MergeOptions, MergeResult } from './study/merge.js';
export type { ReplayOptions } from './study/replay/replay.js';
export type { RunOptions, RunResult } from './study/run.js';
export type { SearchOptions, SearchResult } from './study/search/search.js';
export type { SolveOptions, SolveResult } from './study/solve.js';
export type { StudyOptions } from './study/study.js';
export type { TableInput } from './study/table/resolve-table.js';
export type { TournamentOptions, TournamentResult } from './study/tournament/tournament.js';
export type { TargetResult } from './study/tune/target.js';
export type { TuneOptions, TuneResult } from './study/tune/tune.js';
export type { VerifyOptions } from './study/verify.js';
export type { Progress } from './workers/limits.js';

endImport();
