import type { DocumentSeed } from '../../state/document';
import type { Lesson } from './lesson';
import accumulators from './topics/accumulators';
import blockScaledResize from './topics/block-scaled-resize';
import blockScales from './topics/block-scales';
import checkingARewrite from './topics/checking-a-rewrite';
import chipSums from './topics/chip-sums';
import doubleRounding from './topics/double-rounding';
import e4m3Overflow from './topics/e4m3-overflow';
import e8m0 from './topics/e8m0';
import floatAnatomy from './topics/float-anatomy';
import fnAndFnuz from './topics/fn-and-fnuz';
import mxfp4AndNvfp4 from './topics/mxfp4-and-nvfp4';
import mixedPrecision from './topics/mixed-precision';
import scaleReadings from './topics/scale-readings';
import scaleRules from './topics/scale-rules';
import subnormals from './topics/subnormals';
import targets from './topics/targets';
import tiesToEven from './topics/ties-to-even';

/** In the order of a course: each leans only on those before it. */
export const LESSONS: readonly Lesson[] = [
  floatAnatomy,
  subnormals,
  tiesToEven,
  e4m3Overflow,
  fnAndFnuz,
  doubleRounding,
  checkingARewrite,
  e8m0,
  blockScales,
  scaleRules,
  mxfp4AndNvfp4,
  mixedPrecision,
  accumulators,
  chipSums,
  scaleReadings,
  blockScaledResize,
  targets,
];

export function seedOf({ title, steps }: Lesson): DocumentSeed {
  return {
    title,
    source: '',
    release: 'llvm-2026-07',
    views: { values: { mode: 'numbers' } },
    steps: steps.map(({ prompt, answer, isRefused = false, figures: _figures, ...step }) => ({
      ...step,
      question: { prompt, answer, hidesVerdict: isRefused },
    })),
  };
}
