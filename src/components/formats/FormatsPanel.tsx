import { useMemo } from 'react';
import type { ReactNode } from 'react';
import { E4M3FN } from '../../engine/formats';
import { updateView, useStore, useView } from '../../state/store';
import type { FormatsView } from '../../state/views/formats';
import { BitLayout } from '../bits/BitLayout';
import { Derivation } from '../bits/Derivation';
import { Figure } from '../export/Figure';
import { Callout, Page, Segmented } from '../ui';
import type { Choice } from '../ui';
import { AllFormats } from './AllFormats';
import { CodeTable } from './CodeTable';
import { Entry } from './Entry';
import { useFollowedProgram } from './follow-program';
import styles from './formats.module.css';
import { listFormats } from './listed-formats';
import { Outcome } from './Outcome';
import { OwnFormats } from './OwnFormats';
import { Range } from './Range';
import { showCode, subjectOf } from './subject';

const SECTIONS: readonly Choice<FormatsView['section']>[] = [
  { value: 'range', label: 'Range' },
  { value: 'codes', label: 'Code table' },
  { value: 'all-formats', label: 'All formats' },
  { value: 'own-formats', label: 'Own formats' },
];

export default function FormatsPanel(): ReactNode {
  useFollowedProgram();
  const view = useView('formats');
  const ownFormats = useStore(({ document }) => document.ownFormats);
  const formats = useMemo(() => listFormats(ownFormats, view.format), [ownFormats, view.format]);
  const format = formats.find(({ name }) => name === view.format) ?? E4M3FN;
  const policy = { mode: view.rounding, saturate: view.saturate };
  const subject = subjectOf(format, view.number, policy);
  return (
    <Page>
      {format.name !== view.format && (
        <Callout tone="warning">
          No format is named {view.format}, so this is {format.name}.
        </Callout>
      )}
      <div className={styles.stack}>
        <Entry subject={subject} formats={formats} />
        <Figure title={`Bit layout of ${format.name}`}>
          <div className={styles.bits}>
            <BitLayout format={format} code={subject.code} onChange={(code) => showCode(format, code)} />
            <Derivation format={format} code={subject.code} />
          </div>
        </Figure>
        <Outcome subject={subject} />
      </div>
      <div className={styles.lower}>
        <Segmented
          label="Show"
          hideLabel
          value={view.section}
          choices={SECTIONS}
          onChange={(section) => updateView('formats', { section })}
        />
        {view.section === 'range' && <Range subject={subject} />}
        {view.section === 'codes' && <CodeTable subject={subject} />}
        {view.section === 'all-formats' && <AllFormats subject={subject} formats={formats} policy={policy} />}
        {view.section === 'own-formats' && <OwnFormats subject={subject} />}
      </div>
    </Page>
  );
}
