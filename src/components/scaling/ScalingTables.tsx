import type { ReactNode } from 'react';
import type { ScalingAnswer } from '../../engine/api';
import { SCALE_READINGS } from '../../engine/api/constants';
import { printNumber } from '../../engine/formats';
import { updateView, useView } from '../../state/store';
import { printFigure, printPercent } from '../charts/figures';
import { Button, Caption, NumberField, Section, Table } from '../ui';

const READING_HEADS = SCALE_READINGS.map((reading) => (
  <th key={reading} scope="col" className="number">
    {reading}
  </th>
));

/** The scale as its type holds it, if that is not what was written. Seven digits leave out f32's own rounding. */
function heldAs({ written, scale }: { readonly written: number; readonly scale: number }): string | undefined {
  const held = printFigure(scale, 7);
  // 3.99999999 is 4 in f32, and there the readings jump.
  const isAcrossJump = scale !== written && Number.isInteger(Math.log2(scale));
  return held === printFigure(written, 7) && !isAcrossJump ? undefined : held;
}

export function FactorTable({
  answer,
  onOpen,
}: {
  readonly answer: ScalingAnswer;
  readonly onOpen: (scale: number) => void;
}): ReactNode {
  const { typedScale } = useView('scaling');
  const { examples, input, question } = answer;
  const noun = question.types.direction === 'truncf' ? 'Divisor' : 'Multiplier';
  return (
    <Section title={`${noun} that each reading uses`}>
      <Table label={`${noun} by scale and reading`}>
        <thead>
          <tr>
            <th scope="col">Scale</th>
            {READING_HEADS}
          </tr>
        </thead>
        <tbody>
          {examples.map(({ written, scale, readings }, row) => (
            <tr key={row}>
              <th scope="row">
                {row < examples.length - 1 ? (
                  written.toFixed(1)
                ) : (
                  <NumberField
                    label="Your scale"
                    hideLabel
                    width={5}
                    min={Number.MIN_VALUE}
                    value={typedScale}
                    onChange={(typed) => updateView('scaling', { typedScale: typed })}
                  />
                )}
                {heldAs({ written, scale }) && <span className="muted"> held as {heldAs({ written, scale })}</span>}
              </th>
              {SCALE_READINGS.map((reading) => (
                <td key={reading} className="number">
                  {printFigure(readings[reading].applied)}
                  {readings[reading].result !== undefined && (
                    <span className="muted"> → {printFigure(readings[reading].result)}</span>
                  )}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </Table>
      {input !== undefined && <Caption>After the arrow: the result for the input {printFigure(input, 7)}.</Caption>}
      <div>
        <Button small onClick={() => onOpen(typedScale)}>
          Open scale {printNumber(typedScale)} in the editor
        </Button>
      </div>
    </Section>
  );
}

export function RoundTripTable({
  answer: { roundTrips, question, input, examples },
}: {
  readonly answer: ScalingAnswer;
}): ReactNode {
  const typed = examples.at(-1)!;
  const held = heldAs(typed);
  return (
    <Section title={`Round-trip error at scale ${held ?? printNumber(typed.written)}`}>
      <Table label="Round-trip error by the reading that writes and the one that reads">
        <thead>
          <tr>
            <th scope="col">Written ↓ read →</th>
            {READING_HEADS}
          </tr>
        </thead>
        <tbody>
          {SCALE_READINGS.map((writer) => (
            <tr key={writer}>
              <th scope="row">{writer}</th>
              {SCALE_READINGS.map((reader) => {
                const { error, result } = roundTrips[writer][reader];
                return (
                  <td key={reader} className="number">
                    {printPercent(error)}
                    {result !== undefined && <div className="muted">{printFigure(result)}</div>}
                  </td>
                );
              })}
            </tr>
          ))}
        </tbody>
      </Table>
      <Caption>
        {held && `${question.types.scale} holds ${printNumber(typed.written)} as ${held}. `}
        Narrowed to {question.types.narrow} under one reading, widened under another.{' '}
        {input === undefined
          ? 'Root mean square error, relative to the data.'
          : 'Below each error is the value that comes back.'}
      </Caption>
    </Section>
  );
}
