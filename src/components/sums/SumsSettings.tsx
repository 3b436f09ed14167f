import type { ReactNode } from 'react';
import { updateDocument, useStore } from '../../state/store';
import { Caption, CopyButton, Row } from '../ui';
import { SumAccounts } from './SumAccounts';
import { SumFields } from './SumFields';
import styles from './sums.module.css';

export default function SumsSettings(): ReactNode {
  const sums = useStore(({ document }) => document.sums);
  const run = useStore((state) => state.run);
  const accounts = run?.request.sums === sums ? run.report.sums : undefined;
  const flag = `--sums ${sums}`;
  return (
    <div className={styles.settings}>
      <SumFields sums={sums} onChange={(chosen) => updateDocument({ sums: chosen })} />
      <Row>
        <code className={styles.flag}>{flag}</code>
        <CopyButton text={flag}>Copy flag</CopyButton>
      </Row>
      {accounts?.length === 0 ? (
        <Caption>This run adds no products of floats. Integer sums are the same under every model.</Caption>
      ) : (
        accounts && <SumAccounts accounts={accounts} />
      )}
    </div>
  );
}
