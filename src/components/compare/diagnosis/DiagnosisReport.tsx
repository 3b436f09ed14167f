import type { ReactNode } from 'react';
import type { Candidate, Diagnosis, Finding, Mismatch, Reading, TosaVerdict } from '../../../engine/api';
import { headlineOfCast } from '../../../engine/api/constants';
import { printFigure } from '../../charts/figures';
import { Badge, Callout, Caption, Section, Table, plural, printCount } from '../../ui';
import styles from '../compare.module.css';
import { DecidingInputs } from './DecidingInputs';

/** Enough to tell any two f32 values apart. */
const INPUT_DIGITS = 9;

const printPlace = ({ of, coordinates }: Pick<Mismatch, 'of' | 'coordinates'>): string =>
  `${of === 'scale' ? 'scale ' : ''}[${coordinates.join(',')}]`;
const printReading = ({ value, code }: Reading): string =>
  code ? `${code} = ${printFigure(value)}` : printFigure(value, 6);

const ANY_OF = new Intl.ListFormat('en-GB', { type: 'disjunction' });

interface ReportProps {
  readonly diagnosis: Diagnosis;
  /** The kernel is a simulated one, so nothing here is good or bad news. */
  readonly isExample: boolean;
}

function Verdict({ diagnosis, isExample }: ReportProps): ReactNode {
  const { fits, candidates, elementCount, scaleCount, conventionCount, probe } = diagnosis;
  const { differences, elements, scales } = candidates[0]!;
  const convention = differences.join(', ') || 'the usual convention';
  const all = plural(elementCount, 'element') + (scaleCount > 0 ? ` and ${plural(scaleCount, 'scale')}` : '');
  if (isExample) {
    return (
      <Callout>
        <strong>A demonstration: until you give an output, this diagnoses a simulated kernel.</strong>{' '}
        {headlineOfCast(diagnosis)}
      </Callout>
    );
  }
  if (fits) {
    return (
      <Callout tone={probe ? 'info' : 'success'}>
        <strong>{headlineOfCast(diagnosis)}</strong> It matches all {all}.
      </Callout>
    );
  }
  return (
    <Callout tone="danger">
      <strong>No known convention fits.</strong> The closest of {printCount(conventionCount)} ({convention}) matches{' '}
      {printCount(elements)} of {plural(elementCount, 'element')}
      {scaleCount > 0 && ` and ${printCount(scales)} of ${plural(scaleCount, 'scale')}`}.
      {2 * elements < elementCount &&
        ' Check the inputs, how the output is read, the kind of kernel, the element and the order of the data.'}
    </Callout>
  );
}

function Tolerance({ verdict }: { readonly verdict: TosaVerdict }): ReactNode {
  switch (verdict.kind) {
    case 'not-judged':
      return <Caption>Not judged against the TOSA specification: {verdict.reason}.</Caption>;
    case 'accepted':
      return <Callout tone="success">The TOSA specification’s tolerance accepts this output.</Callout>;
    case 'rejected': {
      const { first } = verdict;
      return (
        <Callout tone="warning">
          The TOSA specification’s tolerance rejects {plural(verdict.count, 'element')}. The first is{' '}
          {printPlace(first)}: {first.of === 'scale' && 'a block maximum of '}
          {printFigure(first.input, INPUT_DIGITS)} gave {printFigure(first.found, 6)}.
        </Callout>
      );
    }
  }
}

function FindingItem({ finding: { title, answers, isUsual } }: { readonly finding: Finding }): ReactNode {
  const isDecided = answers.length === 1;
  return (
    <div>
      <dt>
        {title}
        {!isDecided && ': cannot tell'}
      </dt>
      <dd className={isDecided ? undefined : 'muted'}>
        {isDecided && !isUsual ? <Badge tone="info">{answers[0]}</Badge> : ANY_OF.format(answers)}
      </dd>
    </div>
  );
}

interface CandidateRowProps {
  readonly candidate: Candidate;
  readonly isBest: boolean;
  readonly hasScales: boolean;
}

function CandidateRow({ candidate, isBest, hasScales }: CandidateRowProps): ReactNode {
  const { differences, elements, scales, firstMismatch: miss } = candidate;
  const cells = miss
    ? [printPlace(miss), printFigure(miss.input, INPUT_DIGITS), printReading(miss.expected), printReading(miss.found)]
    : ['none', '', '', ''];
  return (
    <tr data-selected={isBest}>
      <th scope="row">
        {!isBest && <span className="muted">but </span>}
        {differences.join(', ') || 'the usual answers'}
      </th>
      {[printCount(elements), ...(hasScales ? [printCount(scales)] : []), ...cells].map((cell, column) => (
        <td key={column} className="number">
          {cell}
        </td>
      ))}
    </tr>
  );
}

export function DiagnosisReport({ diagnosis, isExample }: ReportProps): ReactNode {
  const { fits, findings, candidates, scaleCount, tosa, probe } = diagnosis;
  const hasScales = scaleCount > 0;
  return (
    <>
      <div className={styles.stack} aria-live="polite">
        <Verdict diagnosis={diagnosis} isExample={isExample} />
        {probe && !isExample && <DecidingInputs probe={probe} />}
        {!isExample && <Tolerance verdict={tosa} />}
      </div>
      <Section title={fits ? `What the ${isExample ? 'simulated ' : ''}kernel does` : 'The closest convention'}>
        <dl className={styles.findings}>
          {findings.map((finding) => (
            <FindingItem key={finding.question} finding={finding} />
          ))}
        </dl>
      </Section>
      <Section title="Conventions, the best first">
        <Table label="Conventions ranked by matches">
          <thead>
            <tr>
              <th scope="col">Convention</th>
              {['Matches', ...(hasScales ? ['Scales'] : []), 'First miss', 'Input', 'Would give', 'Kernel gave'].map(
                (title) => (
                  <th key={title} scope="col" className="number">
                    {title}
                  </th>
                ),
              )}
            </tr>
          </thead>
          <tbody>
            {candidates.map((candidate, rank) => (
              <CandidateRow key={rank} candidate={candidate} isBest={rank === 0} hasScales={hasScales} />
            ))}
          </tbody>
        </Table>
        <Caption>Each later row is the first one, but for what it names.</Caption>
      </Section>
    </>
  );
}
