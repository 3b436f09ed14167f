import { Fragment, useCallback, useState } from 'react';
import type { ReactNode } from 'react';
import type { Counterexample, DiffPair, DiffQuestion, DiffSide, DiffVerdict, ShownElement } from '../../engine/api';
import { KIND_TITLES, headingOfTest, headlineOf, indexOf, printPlace, printRest } from '../../engine/api/constants';
import { notify, updateView, useStore, useView } from '../../state/store';
import type { Run } from '../../state/store';
import { changeUndoably } from '../../state/undo';
import { useAnswer } from '../../state/use-answer';
import { askRun, releaseRun, startRun } from '../../workers/run-client';
import { ElementStory } from '../element/ElementPane';
import type { ElementPlace } from '../element/use-shown-selection';
import { Button, Callout, LinkButton, Section, Table, download, fileNameOf, printCount } from '../ui';
import { DifferenceChart } from './DifferenceChart';
import { inputsFor, requestFor } from './work';

interface Asked {
  readonly question: DiffQuestion;
  readonly example: Counterexample;
}

async function runOn({ question, example }: Asked, side: DiffSide): Promise<{ run: Run; place: ElementPlace }> {
  const request = await requestFor(question, side, example);
  const run = { request, ...(await startRun(request)) };
  const valueId = run.report.resultIds[example.result];
  const value = run.report.values.find(({ id }) => id === valueId);
  if (!value) throw new Error(run.report.failure?.message ?? 'it gave no result');
  return { run, place: { valueId: value.id, element: indexOf(value.shape, example.before.at) } };
}

function SideStory({ side, question, example }: Asked & { readonly side: DiffSide }): ReactNode {
  const { data, error, pending } = useAnswer(
    useCallback(() => runOn({ question, example }, side), [question, example, side]),
  );
  const [walked, walk] = useState<{ from: unknown; place: ElementPlace }>();
  const place = walked && walked.from === data ? walked.place : data?.place;
  return (
    <Section title={<code>{side.label}</code>}>
      {error !== undefined && <Callout tone="danger">It could not be run: {error}.</Callout>}
      {data && place && (
        <div aria-busy={pending}>
          <ElementStory
            label={`Why, in ${side.label}`}
            run={data.run}
            question={{ ...place, scaleId: null }}
            choose={(to) => walk({ from: data, place: to })}
          />
        </div>
      )}
    </Section>
  );
}

/** Gives the input to each side that is a function of the text, and selects this side's result. */
async function openInValues(asked: Asked, pair: DiffPair, side: DiffSide): Promise<void> {
  const sides = [pair.before, pair.after].filter(({ origin }) => origin === 'request');
  const given = (await Promise.all(sides.map((own) => inputsFor(own, asked.example)))).flatMap(
    (inputs) => inputs.arguments,
  );
  const { run, place } = await runOn(asked, side);
  releaseRun(run.request);
  const others = useStore
    .getState()
    .document.inputs.arguments.filter(({ functionId }) => !sides.some((own) => own.functionId === functionId));
  const settings = new Map([...others, ...given].map((setting) => [`${setting.functionId} ${setting.name}`, setting]));
  changeUndoably(
    {
      ...side.settings,
      inputs: { arguments: [...settings.values()] },
      panel: 'values',
      selection: { functionId: side.functionId, ...place },
    },
    'The counterexample is now the input.',
  );
}

async function saveTest({ question, example }: Asked, { function: name, before, after }: DiffPair): Promise<void> {
  const request = await requestFor(question, before, example);
  await startRun(request);
  const test = await askRun(request, 'runAsTest', {}).finally(() => releaseRun(request));
  download(
    fileNameOf(`${name} counterexample`, 'mlir'),
    new Blob([headingOfTest(example, [before.label, after.label]), test]),
  );
}

function ElementCells({ element }: { readonly element: ShownElement }): ReactNode {
  if (element.undefined !== undefined) return <td colSpan={2}>undefined: {element.undefined}</td>;
  return (
    <>
      <td className="number">{element.value}</td>
      <td className="number">{element.bits}</td>
    </>
  );
}

interface DifferencesProps {
  readonly question: DiffQuestion;
  readonly pair: DiffPair;
  readonly verdict: Extract<DiffVerdict, { verdict: 'differs' }>;
  readonly isDemonstration: boolean;
}

export function Differences({ question, pair, verdict, isDemonstration }: DifferencesProps): ReactNode {
  const { kind: chosenKind, showsWhy } = useView('diff');
  const example = verdict.kinds.find(({ kind }) => kind === chosenKind)?.example ?? verdict.counterexample;
  const asked = { question, example };
  const attempt = (work: Promise<void>): void =>
    void work.catch((error: Error) => notify(`That did not work: ${error.message || 'try again'}.`));
  const sides = [
    [pair.before, example.before],
    [pair.after, example.after],
  ] as const;
  return (
    <>
      <Section
        title="The simplest counterexample"
        actions={
          <>
            <Button small aria-expanded={showsWhy} onClick={() => updateView('diff', { showsWhy: !showsWhy })}>
              Why these numbers?
            </Button>
            <Button small once onClick={() => attempt(saveTest(asked, pair))}>
              Save as a test
            </Button>
          </>
        }
      >
        <Table label="Counterexample">
          <tbody>
            {example.inputs.map((input) => (
              <Fragment key={input.name}>
                {input.elements.map((element, i) => (
                  <tr key={i}>
                    <th scope="row">
                      <code>
                        {input.name}
                        {printPlace(element)}
                      </code>
                    </th>
                    <ElementCells element={element} />
                    <td className="muted">{i === 0 && [input.type, printRest(input)].filter(Boolean).join('; ')}</td>
                  </tr>
                ))}
                {input.elements.length === 0 && (
                  <tr>
                    <th scope="row">
                      <code>{input.name}</code>
                    </th>
                    <td colSpan={3}>all {input.rest}</td>
                  </tr>
                )}
              </Fragment>
            ))}
            {sides.map(([side, element], i) => (
              <tr key={i} data-selected>
                <th scope="row">
                  <code>{side.label}</code> gives{' '}
                  <code>
                    {example.result > 0 && `#${example.result}`}
                    {printPlace(element)}
                  </code>
                </th>
                <ElementCells element={element} />
                <td>
                  {side.origin === 'request' && !isDemonstration && (
                    <LinkButton
                      aria-label={`Open ${side.label} in Values`}
                      onClick={() => attempt(openInValues(asked, pair, side))}
                    >
                      Open in Values
                    </LinkButton>
                  )}
                </td>
              </tr>
            ))}
          </tbody>
        </Table>
      </Section>
      {showsWhy && sides.map(([side], i) => <SideStory key={i} side={side} {...asked} />)}
      <Section title={verdict.exhaustive ? 'All differences' : 'The differences that the search met'}>
        <Table label="Kinds of difference">
          <thead>
            <tr>
              <th>Kind</th>
              <th className="number">Inputs</th>
              <th className="number">Most ULPs apart</th>
              <th>Simplest</th>
            </tr>
          </thead>
          <tbody>
            {verdict.kinds.map(({ kind, count, ulps, example: own }) => (
              <tr key={kind} data-selected={kind === example.kind}>
                <td>{KIND_TITLES[kind]}</td>
                <td className="number">{printCount(count)}</td>
                <td className="number">{ulps > 0 && printCount(ulps)}</td>
                <td>
                  {own && (
                    <LinkButton onClick={() => updateView('diff', { kind })}>
                      {own.inputs
                        .map(({ elements, rest }) => (elements.length > 1 ? '…' : (elements[0]?.value ?? rest)))
                        .join(', ')}{' '}
                      gives {own.before.value} or{' '}
                      {own.after.undefined === undefined ? own.after.value : 'nothing defined'}
                    </LinkButton>
                  )}
                </td>
              </tr>
            ))}
          </tbody>
        </Table>
        {verdict.chart && <DifferenceChart chart={verdict.chart} pair={pair} headline={headlineOf(verdict)} />}
      </Section>
    </>
  );
}
