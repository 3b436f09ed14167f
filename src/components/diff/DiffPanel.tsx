import { useMemo } from 'react';
import type { ReactNode } from 'react';
import type { DiffQuestion } from '../../engine/api';
import { blamePasses, detailsOf, headlineOf } from '../../engine/api/constants';
import { FP4_BY_HAND } from '../../examples';
import { diffQuestionOf, diffReportOf, shownPair } from '../../state/diff';
import type { DiffReport } from '../../state/diff';
import { createDocument } from '../../state/document';
import { createLongWork } from '../../state/long-work';
import { openExample } from '../../state/navigation';
import { updateView, useStore } from '../../state/store';
import { Based } from '../basis/Based';
import { Badge, Button, Callout, Caption, LinkButton, Page, Table, WorkProgress } from '../ui';
import { DiffControls } from './DiffControls';
import { Differences } from './Differences';
import { TONES, diffWork } from './work';

function PairList({ report, shown }: { readonly report: DiffReport; readonly shown: number }): ReactNode {
  const first = report.verdicts.findIndex((verdict) => verdict?.verdict === 'differs');
  const blame = blamePasses(report.pairs[first]?.passes);
  const isEarlierOpen = report.verdicts.slice(0, Math.max(0, first)).some((verdict) => verdict?.verdict !== 'same');
  return (
    <>
      {blame && (
        <p>
          <b>{blame}</b> {isEarlierOpen && 'Not every pass before it is proved to change nothing.'}
        </p>
      )}
      {report.pairs.length > 1 && (
        <Table label="Pairs" maxHeight="11rem">
          <thead>
            <tr>
              <th>Piece</th>
              <th>Against</th>
              <th>Verdict</th>
            </tr>
          </thead>
          <tbody>
            {report.pairs.map(({ before, after }, pair) => (
              <tr key={pair} data-selected={pair === shown}>
                <td>
                  <LinkButton onClick={() => updateView('diff', { pair, kind: null })}>{after.label}</LinkButton>
                </td>
                <td>{before.label}</td>
                <td>
                  {report.verdicts[pair] && (
                    <Badge tone={TONES[report.verdicts[pair].verdict]}>{report.verdicts[pair].verdict}</Badge>
                  )}
                </td>
              </tr>
            ))}
          </tbody>
        </Table>
      )}
    </>
  );
}

interface FindingsProps {
  readonly question: DiffQuestion;
  readonly report: DiffReport;
  readonly isDemonstration?: boolean;
}

function Findings({ question, report, isDemonstration = false }: FindingsProps): ReactNode {
  const shown = shownPair(
    report,
    useStore(({ document }) => document.views.diff.pair),
  );
  const [pair, verdict] = [report.pairs[shown], report.verdicts[shown]];
  const tryAll = !question.exhaustive && verdict && 'canExhaust' in verdict && verdict.canExhaust && (
    <Button small onClick={() => updateView('diff', { mode: report.mode, exhaustive: true })}>
      Try every input
    </Button>
  );
  return (
    <>
      <PairList report={report} shown={shown} />
      {pair && verdict && (
        <section aria-label="Verdict">
          <Callout tone={TONES[verdict.verdict]} action={tryAll}>
            <b>{headlineOf(verdict)}</b>
            <br />
            <code>{pair.before.label}</code> against <code>{pair.after.label}</code>
          </Callout>
        </section>
      )}
      {pair && verdict?.verdict === 'differs' && (
        <Differences question={question} pair={pair} verdict={verdict} isDemonstration={isDemonstration} />
      )}
      {verdict && detailsOf(verdict).length > 0 && <Caption>{detailsOf(verdict).join(' ')}</Caption>}
      {report.passedOver.length > 0 && <Callout tone="neutral">{report.passedOver.join(' ')}</Callout>}
    </>
  );
}

const demonstrationWork = createLongWork('diff');
const DEMONSTRATION = diffQuestionOf(createDocument(FP4_BY_HAND.document));

function Demonstration(): ReactNode {
  const report = diffReportOf(demonstrationWork.useWork(DEMONSTRATION).events);
  return (
    <>
      <Callout
        action={
          <Button small onClick={() => openExample(FP4_BY_HAND.id)}>
            Open in the editor
          </Button>
        }
      >
        Write two functions of the same types, or paste the output of <code>-mlir-print-ir-before-all</code>. This is
        the example “{FP4_BY_HAND.title}”.
      </Callout>
      <Based on={{ facts: [`The example “${FP4_BY_HAND.title}”`] }}>
        <Page isFlush>{report && <Findings question={DEMONSTRATION} report={report} isDemonstration />}</Page>
      </Based>
    </>
  );
}

export default function DiffPanel(): ReactNode {
  const document = useStore((state) => state.document);
  const question = useMemo(() => diffQuestionOf(document), [document]);
  const state = diffWork.useWork(question);
  const report = useMemo(() => diffReportOf(state.events), [state.events]);
  return (
    <Page>
      <DiffControls report={report} />
      <WorkProgress state={state} work={diffWork} />
      {report && (report.mode ? <Findings question={question} report={report} /> : <Demonstration />)}
    </Page>
  );
}
