import { useMemo } from 'react';
import type { ReactNode } from 'react';
import type { GemmDiagnosis as Diagnosis, GemmQuestion } from '../../../engine/api';
import { describeBound, headlineOfGemm, nameOfCandidate } from '../../../engine/api/constants';
import { FLOAT_FORMATS } from '../../../engine/formats';
import { createLongWork } from '../../../state/long-work';
import { updateDocument, updateView, useView } from '../../../state/store';
import type { CompareView } from '../../../state/views/compare';
import { Based } from '../../basis/Based';
import { printExact } from '../../element/print';
import { EvidenceBadge } from '../../sums/SumAccounts';
import {
  Button,
  Callout,
  Caption,
  CopyButton,
  LinkButton,
  Page,
  Row,
  Select,
  Table,
  WorkProgress,
  printCount,
} from '../../ui';
import { BroughtDataField } from '../BroughtDataField';
import styles from '../compare.module.css';
import { useSlot, whyUnusable } from '../slots';

const gemmWork = createLongWork('gemm');

const AS_GIVEN = '';
const FORMATS = [
  { value: AS_GIVEN, label: 'as the data has it' },
  ...FLOAT_FORMATS.filter(({ signed }) => signed).map(({ name }) => name),
];
const SCALES = 'Optional: one for each block along K, for each row, or in all.';

const printLines = (lines: readonly (readonly number[])[]): string => lines.map((line) => line.join(',')).join('\n');

function Report({ diagnosis, onAll }: { readonly diagnosis: Diagnosis; readonly onAll: () => void }): ReactNode {
  const { fitting, candidates, examined, elements, tosa, probe } = diagnosis;
  const best = candidates[0]!;
  return (
    <Page isFlush>
      <div className={styles.stack} aria-live="polite">
        <Callout
          tone={fitting === 0 ? 'danger' : fitting === 1 ? 'success' : 'info'}
          action={
            examined < elements && (
              <Button small onClick={onAll}>
                Examine all
              </Button>
            )
          }
        >
          <strong>{headlineOfGemm(diagnosis)}</strong> {fitting === 1 && [best.fallback, best.method].join(' ')}
        </Callout>
        {probe && (
          <Row>
            <Caption>
              Run the kernel on these, with any scales 1 and no C. They give {probe.outcomes} different outputs. Both
              have K as their last axis.
            </Caption>
            <CopyButton text={printLines(probe.a)}>Copy a deciding A</CopyButton>
            <CopyButton text={printLines(probe.b)}>Copy a deciding B</CopyButton>
          </Row>
        )}
        <Callout tone={tosa.rejected > 0 ? 'warning' : 'success'}>{describeBound(diagnosis)}</Callout>
      </div>
      <Table label="Sum models ranked by matches">
        <thead>
          <tr>
            <th>Sums</th>
            <th>Basis</th>
            {['Matches', 'First miss', 'Would give', 'Kernel gave'].map((title) => (
              <th key={title} className="number">
                {title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {candidates.map((candidate, rank) => {
            const { sums, evidence, matches, firstMiss: miss } = candidate;
            const cells = miss
              ? [`[${miss.at.join(',')}]`, printExact(miss.expected), printExact(miss.found)]
              : ['none', '', ''];
            return (
              <tr key={rank} data-selected={!miss}>
                <td className={styles.wrapping}>
                  <LinkButton
                    title="Run the program under this model"
                    onClick={() => updateDocument({ sums: sums[0] })}
                  >
                    {nameOfCandidate(candidate)}
                  </LinkButton>
                </td>
                <td>
                  <EvidenceBadge evidence={evidence} />
                </td>
                {[printCount(matches), ...cells].map((cell, column) => (
                  <td key={column} className="number">
                    {cell}
                  </td>
                ))}
              </tr>
            );
          })}
        </tbody>
      </Table>
    </Page>
  );
}

function Outcome({ question, onAll }: { readonly question: GemmQuestion; readonly onAll: () => void }): ReactNode {
  const state = gemmWork.useWork(question);
  const [diagnosis] = state.isBehind ? [] : state.events;
  return (
    <>
      <WorkProgress state={state} work={gemmWork} />
      {diagnosis ? (
        <Report diagnosis={diagnosis} onAll={onAll} />
      ) : (
        state.status === 'working' && <Caption>Trying every sum model…</Caption>
      )}
    </>
  );
}

export function GemmDiagnosis(): ReactNode {
  const { gemm } = useView('compare');
  const change = (fields: Partial<CompareView['gemm']>): void =>
    updateView('compare', { gemm: { ...gemm, ...fields } });
  const slots = {
    A: useSlot('a'),
    B: useSlot('b'),
    'the output': useSlot('product'),
    C: useSlot('c'),
    'the scales of A': useSlot('aScales'),
    'the scales of B': useSlot('bScales'),
  };
  const [element, result] = [gemm.element ?? undefined, gemm.result ?? undefined];
  const question = useMemo((): GemmQuestion => {
    const { a, b, output, c, aScales, bScales } = gemm.tensors;
    if (!a || !b || !output) return {};
    return {
      tensors: { a, b, output, c: c ?? undefined, aScales: aScales ?? undefined, bScales: bScales ?? undefined },
      element,
      result,
      all: gemm.all,
    };
  }, [gemm, element, result]);
  const isExample = Object.values(slots).every(({ state }) => state === 'empty');
  const unusable = Object.entries(slots)
    .map(([name, slot]) => whyUnusable(name, slot))
    .find(Boolean);
  const obstacle = unusable ?? (!isExample && !question.tensors ? 'give A, B and the output' : undefined);
  const hasMore = Boolean(gemm.tensors.c ?? gemm.tensors.aScales ?? gemm.tensors.bScales);
  return (
    <>
      <div className={styles.stack}>
        <div className={styles.columns}>
          <BroughtDataField slot="a" placeholder="M x K. Paste, or drop a file." expected={{ format: element }} />
          <BroughtDataField slot="b" placeholder="K x N, or N x K." expected={{ format: element }} />
        </div>
        <BroughtDataField slot="product" placeholder="What the kernel gave, M x N." expected={{ format: result }} />
        <details open={hasMore}>
          <summary>C and scales</summary>
          <BroughtDataField slot="c" placeholder="Optional: what the products are added to." />
          <div className={styles.columns}>
            <BroughtDataField slot="aScales" placeholder={SCALES} />
            <BroughtDataField slot="bScales" placeholder={SCALES} />
          </div>
        </details>
        <Row>
          <Select
            label="A and B are"
            value={element ?? AS_GIVEN}
            choices={FORMATS}
            onChange={(name) => change({ element: name || null })}
          />
          <Select
            label="The output is"
            value={result ?? AS_GIVEN}
            choices={FORMATS}
            onChange={(name) => change({ result: name || null })}
          />
        </Row>
      </div>
      <div>
        {obstacle === undefined ? (
          <Based
            on={{
              standIns: isExample
                ? ['A demonstration: until you give data, this diagnoses a simulated fp8 kernel.']
                : [],
            }}
          >
            <Outcome question={question} onAll={() => change({ all: true })} />
          </Based>
        ) : (
          <Callout tone="warning">No diagnosis yet: {obstacle}.</Callout>
        )}
      </div>
    </>
  );
}
