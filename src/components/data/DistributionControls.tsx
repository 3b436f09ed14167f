import type { ReactNode } from 'react';
import { DISTRIBUTIONS, DISTRIBUTION_KINDS } from '../../engine/formats';
import type { Distribution, DistributionKind } from '../../engine/formats';
import { NumberField, Select } from '../ui';

export const DISTRIBUTION_CHOICES = DISTRIBUTION_KINDS.map((value) => ({ value, label: DISTRIBUTIONS[value].title }));

/** A constant stands for the far end of a distribution, which is this many spreads from its center. */
const REACH = 3;

function withKind({ kind: before, center, spread }: Distribution, kind: DistributionKind): Distribution {
  const tidy = (x: number): number => Number(x.toPrecision(3));
  if (before === 'constant') return { kind, center: 0, spread: tidy(Math.abs(center) / REACH) || 1 };
  const farEnd = tidy(center + REACH * spread);
  return { kind, center: kind === 'constant' && Number.isFinite(farEnd) ? farEnd : center, spread };
}

interface DistributionProps {
  readonly distribution: Distribution;
  readonly onChange: (distribution: Distribution) => void;
}

/** The numbers that the distribution's kind takes, to go in a `Row`. */
export function DistributionFields({ distribution, onChange }: DistributionProps): ReactNode {
  const isConstant = distribution.kind === 'constant';
  return (
    <>
      <NumberField
        label={isConstant ? 'Value' : 'Center'}
        width={4}
        value={distribution.center}
        onChange={(center) => onChange({ ...distribution, center })}
      />
      {!isConstant && (
        <NumberField
          label="Spread"
          width={4}
          min={0}
          value={distribution.spread}
          onChange={(spread) => onChange({ ...distribution, spread })}
        />
      )}
    </>
  );
}

/** The kind and its numbers, to go in a `Row`. */
export function DistributionControls({
  label,
  hideLabel,
  distribution,
  onChange,
}: DistributionProps & { readonly label: string; readonly hideLabel?: boolean }): ReactNode {
  return (
    <>
      <Select
        label={label}
        hideLabel={hideLabel}
        value={distribution.kind}
        choices={DISTRIBUTION_CHOICES}
        onChange={(kind) => onChange(withKind(distribution, kind))}
      />
      <DistributionFields distribution={distribution} onChange={onChange} />
    </>
  );
}
