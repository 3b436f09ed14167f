import type { ReactNode } from 'react';
import type { ScalingTypeNames } from '../../engine/api';
import { FLOAT_FORMATS, ROUNDING_MODES, powerOfTwo } from '../../engine/formats';
import { updateView, useView } from '../../state/store';
import { SCALE_EXPONENT_REACH } from '../../state/views/scaling';
import { DistributionControls } from '../data/DistributionControls';
import { Row, Segmented, Select } from '../ui';

const FORMAT_NAMES = FLOAT_FORMATS.map(({ name }) => name);
const EXPONENTS = Array.from({ length: 2 * SCALE_EXPONENT_REACH + 1 }, (_, i) => i - SCALE_EXPONENT_REACH);

export function printPower(exponent: number): string {
  if (Math.abs(exponent) > 10) return `2^${exponent}`;
  return exponent < 0 ? `1/${powerOfTwo(-exponent)}` : String(powerOfTwo(exponent));
}

const powerChoices = (exponents: readonly number[]): { value: string; label: string }[] =>
  exponents.map((exponent) => ({ value: String(exponent), label: printPower(exponent) }));

interface TypesProps {
  readonly types: ScalingTypeNames;
  readonly onChange: (change: Partial<ScalingTypeNames>) => void;
}

export function TypeControls({ types, onChange }: TypesProps): ReactNode {
  const [input, result] = types.direction === 'truncf' ? (['wide', 'narrow'] as const) : (['narrow', 'wide'] as const);
  const typeSelect = (label: string, role: 'wide' | 'narrow' | 'scale'): ReactNode => (
    <Select label={label} value={types[role]} choices={FORMAT_NAMES} onChange={(name) => onChange({ [role]: name })} />
  );
  return (
    <Row>
      <Segmented
        label="Op"
        hideLabel
        value={types.direction}
        choices={['truncf', 'extf']}
        onChange={(direction) => onChange({ direction })}
      />
      {typeSelect('Input', input)}
      {typeSelect('Scale', 'scale')}
      {typeSelect('Result', result)}
    </Row>
  );
}

export function RoundingControl({ types, onChange }: TypesProps): ReactNode {
  if (types.direction !== 'truncf') return null;
  return (
    <Select
      label="Rounding"
      value={types.rounding}
      choices={ROUNDING_MODES}
      onChange={(rounding) => onChange({ rounding })}
    />
  );
}

export function SweepControls(): ReactNode {
  const { input, from, to } = useView('scaling');
  return (
    <Row>
      <DistributionControls
        label="Data"
        distribution={input}
        onChange={(chosen) => updateView('scaling', { input: chosen })}
      />
      <Select
        label="Scales from"
        value={String(from)}
        choices={powerChoices(EXPONENTS.slice(0, -1))}
        onChange={(chosen) => updateView('scaling', { from: Number(chosen), to: Math.max(to, Number(chosen) + 1) })}
      />
      <Select
        label="to"
        value={String(to)}
        choices={powerChoices(EXPONENTS.slice(1))}
        onChange={(chosen) => updateView('scaling', { to: Number(chosen), from: Math.min(from, Number(chosen) - 1) })}
      />
    </Row>
  );
}
