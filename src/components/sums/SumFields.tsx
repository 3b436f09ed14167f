import type { ReactNode } from 'react';
import {
  DIRECTIONS,
  SUM_MODEL_IDS,
  SUM_OPTION_RANGES,
  SUM_ROUNDINGS,
  parseSums,
  printSums,
  sumModelTitle,
  sumOptionsOf,
} from '../../engine/formats';
import type { SumOptions, SumRounding, SumSetting } from '../../engine/formats';
import { Checkbox, NumberField, Row, Select } from '../ui';

const MODELS = [...SUM_MODEL_IDS, 'custom' as const].map((value) => ({ value, label: sumModelTitle(value) }));

const ROUNDINGS = Object.entries(SUM_ROUNDINGS).map(([value, mode]) => ({
  value: value as SumRounding,
  label: DIRECTIONS[mode],
}));

interface SumFieldsProps {
  readonly sums: string;
  readonly onChange: (sums: string) => void;
}

/** The controls of a `sums` setting. */
export function SumFields({ sums, onChange }: SumFieldsProps): ReactNode {
  const setting = parseSums(sums);
  const change = (changes: Partial<SumSetting>): void => onChange(printSums({ ...setting, ...changes }));
  const offers = (key: keyof SumOptions): boolean => sumOptionsOf(setting.model).includes(key);
  const count = (key: keyof typeof SUM_OPTION_RANGES, label: string): ReactNode => (
    <NumberField
      label={label}
      value={setting[key]}
      min={SUM_OPTION_RANGES[key][0]}
      max={SUM_OPTION_RANGES[key][1]}
      integer
      width={4}
      onChange={(value) => change({ [key]: value })}
    />
  );
  return (
    <>
      <Row>
        <Select label="Sum model" value={setting.model} choices={MODELS} onChange={(model) => change({ model })} />
        {offers('f32') && (
          <Checkbox
            label="Take f32 factors as tf32"
            checked={setting.f32 === 'tf32'}
            onChange={(isOn) => change({ f32: isOn ? 'tf32' : 'fma' })}
          />
        )}
      </Row>
      {offers('group') && (
        <Row>
          {count('group', 'Products in a group')}
          {count('bits', 'Bits kept')}
          <Select label="Cut terms" value={setting.cut} choices={ROUNDINGS} onChange={(cut) => change({ cut })} />
          <Select
            label="Round the sum"
            value={setting.round}
            choices={ROUNDINGS}
            onChange={(round) => change({ round })}
          />
          <Checkbox
            label="Flush subnormals"
            checked={setting.subnormals === 'flush'}
            onChange={(isOn) => change({ subnormals: isOn ? 'flush' : 'keep' })}
          />
        </Row>
      )}
      <Row>
        {count('promote', 'Move to f32 every (0 is never)')}
        {count('split', 'Split K into')}
      </Row>
    </>
  );
}
