/** Tails of distributions. Their library is hundreds of small files, so each function loads only when it is needed. */
import { createRequire } from 'node:module';
import type chiSquareInverse from '@stdlib/stats-base-dists-chisquare-quantile';
import type normalCdf from '@stdlib/stats-base-dists-normal-cdf';
import type tCdf from '@stdlib/stats-base-dists-t-cdf';
import type tQuantile from '@stdlib/stats-base-dists-t-quantile';

const require = createRequire(import.meta.url);

/**
 * The 97.5% points of t for 1 to 99 degrees of freedom, good to seven digits. Loading the library would take longer
 * than a small run. The further digits are those of snaplab 0.1.0, so that its files come out the same.
 */
const T_975 = [
  12.706204736065853, 4.3026527290723555, 3.1824463049985403, 2.7764450983119073, 2.5705818347641416, 2.446911846490622,
  2.3646242359765144, 2.3060041333472716, 2.2621571582187063, 2.228138842468655, 2.200985142650379, 2.1788128006149496,
  2.1603686522867362, 2.1447866813192555, 2.131449535712256, 2.119905285198145, 2.1098155586275933, 2.1009220147857244,
  2.0930240215963463, 2.085963405968491, 2.079613837115821, 2.0738730583483758, 2.0686575986430045, 2.0638985473502625,
  2.059538535690548, 2.055529418512431, 2.051830493002215, 2.0484071146942453, 2.0452296111397383, 2.0422724211548364,
  2.039513406843747, 2.0369332992578504, 2.0345152483643045, 2.0322444551273207, 2.030107868742915, 2.028093986813017,
  2.0261924473960584, 2.024394146745735, 2.022690901272131, 2.021075369880478, 2.019540948294134, 2.018081678892052,
  2.0166921734671717, 2.01536754679631, 2.014103359296676, 2.0128955673511655, 2.011740480132595, 2.01063472195584,
  2.00957519934976, 2.0085590721727296, 2.0075837282041333, 2.0066467607334824, 2.0057459487425233, 2.004879239337092,
  2.0040447321361423, 2.003240665368423, 2.0024654034626197, 2.001717425947296, 2.0009953175019284, 2.000297759022394,
  1.9996235195820669, 1.9989714491855686, 1.9983404722256148, 1.997729633462989, 1.9971378867171696, 1.9965643964502138,
  1.996008330689345, 1.995468907253885, 1.9949453900855878, 1.994437085898606, 1.993943341117311, 1.9934635390733961,
  1.9929970974372513, 1.9925434658605599, 1.9921021238108652, 1.9916725785793865, 1.991254363446639, 1.9908470359912396,
  1.9904501765290967, 1.9900633866711754, 1.9896862879901036, 1.9893185207851531, 1.9889597429383874,
  1.9886096288530248, 1.9882678684683448, 1.9879341663438892, 1.9876082408078621, 1.9872898231642568,
  1.9869786569542558, 1.98667449726738, 1.9863771100988654, 1.9860862717491183, 1.9858017682628613, 1.985523394904153,
  1.9852509556651823, 1.984984262806037, 1.9847231364233378, 1.9844674040456636, 1.9842169002535168,
];

/** The size that Student's t exceeds, on either side, with a chance of `error`. */
export function tCriticalValue(error: number, degrees: number): number {
  return (require('@stdlib/stats-base-dists-t-quantile') as typeof tQuantile)(1 - error / 2, degrees);
}

/** The chance that Student's t is further from 0 than `t`. */
export function tPValue(t: number, degrees: number): number {
  return 2 * (require('@stdlib/stats-base-dists-t-cdf') as typeof tCdf)(-Math.abs(t), degrees);
}

/** The 97.5% point of Student's t. */
export function tQuantile975(degrees: number): number {
  return T_975[degrees - 1] ?? tCriticalValue(0.05, degrees);
}

/** The chance that a standard normal value is further from 0 than `z`. It is accurate until a double underflows. */
export function twoSidedPValue(z: number): number {
  return 2 * (require('@stdlib/stats-base-dists-normal-cdf') as typeof normalCdf)(-Math.abs(z), 0, 1);
}

export function chiSquareQuantile(share: number, degrees: number): number {
  return (require('@stdlib/stats-base-dists-chisquare-quantile') as typeof chiSquareInverse)(share, degrees);
}
