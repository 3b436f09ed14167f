import type { ReactNode } from 'react';
import type { ElementAnswer } from '../../engine/api';
import { exactValueOf, findFormat } from '../../engine/formats';
import styles from './element.module.css';
import { Power, printExact } from './print';

/** What happened, where the steps alone do not say. */
function sentenceFor({ why: { derivation, steps, remark }, op, formatName, code }: ElementAnswer): ReactNode {
  const format = findFormat(formatName)!;
  switch (derivation.kind) {
    case 'constant':
      return derivation.isSplat ? 'Written in the program, once for all elements.' : 'Written in the program.';
    case 'copied':
      return `Copied bit for bit. ${op?.summary}`;
    case 'copied-scale':
      return "Copied from the scale of that element's block.";
    case 'bits':
      return `${op?.summary} Nothing is rounded.`;
    case 'integer':
      if (derivation.unwrapped === undefined) return remark === undefined && op?.summary;
      return `The op gives ${derivation.unwrapped}. Its low ${format.bits} bits are stored, which ${formatName} reads as ${printExact(exactValueOf(format, code))}.`;
    case 'scale':
    case 'rounded':
      return (
        !derivation.block &&
        remark === undefined &&
        steps.every((step) => step.kind === 'rounding' && !step.operation) &&
        op?.summary
      );
    case 'forwarded':
    case 'too-long':
      return undefined;
  }
}

export function Account({ answer }: { readonly answer: ElementAnswer }): ReactNode {
  return [answer.why.remark, sentenceFor(answer)].map(
    (sentence, place) =>
      sentence && (
        <p key={place} className={styles.words}>
          {sentence}
        </p>
      ),
  );
}

/** Where the op chose a scale for the element's block. */
export function ScaleAccount({ why: { derivation } }: Pick<ElementAnswer, 'why'>): ReactNode {
  if ((derivation.kind !== 'scale' && derivation.kind !== 'rounded') || !derivation.block) return null;
  return (
    <p className={styles.words}>
      The block's largest magnitude, {printExact(derivation.block.largest)}, sets its scale to{' '}
      <b className={styles.scale}>
        <Power of={derivation.block.scale} />
      </b>
      {derivation.kind === 'scale' ? ", by TOSA's rule. The Blocks panel has the figures." : '.'}
    </p>
  );
}
