import type { ReactNode } from 'react';
import { NumberLine } from '../bits/NumberLine';
import { Caption } from '../ui';
import { FormatFacts } from './FormatFacts';
import styles from './formats.module.css';
import { NameKey } from './NameKey';
import { showCode } from './subject';
import type { Subject } from './subject';

/** What a format can hold, in figures and on two number lines. */
export function Range({ subject: { format, code } }: { readonly subject: Subject }): ReactNode {
  const pick = (picked: bigint): void => showCode(format, picked);
  return (
    <>
      <FormatFacts format={format} onPick={pick} />
      <div className={styles.lines}>
        <h2>Linear</h2>
        <NumberLine format={format} code={code} scale="linear" onChange={pick} />
        <h2>Log of magnitude</h2>
        <NumberLine format={format} code={code} scale="log" onChange={pick} />
      </div>
      <Caption>
        One tick for each value, solid where they crowd. Click or drag to pick one. <NameKey />
      </Caption>
    </>
  );
}
