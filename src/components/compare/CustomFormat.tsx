import type { ReactNode } from 'react';
import type { CustomBlockFormat, ElementRounding } from '../../engine/api';
import {
  FLOAT_SCALE_RULES,
  LARGEST_BLOCK,
  MOST_TILE_ROWS,
  NF4_NAME,
  ROUNDING_TITLES,
  RULE_TITLES,
} from '../../engine/api/constants';
import { E8M0, SCALE_RULES } from '../../engine/formats';
import { updateView, useStore } from '../../state/store';
import { changeViewUndoably } from '../../state/undo';
import { Button, Checkbox, NumberField, Row, Select } from '../ui';
import { axisChoices, elementChoices, parseAxis } from './choices';
import styles from './compare.module.css';

export const FIRST_CUSTOM_FORMAT: CustomBlockFormat = {
  element: 'f4E2M1FN',
  scale: E8M0.name,
  size: 16,
  axis: -1,
  rule: 'even',
  twoLevel: false,
  rounding: 'to_nearest_even',
  headroom: 1,
  seed: 0,
};

/** Scales of a narrow range gain from a second level. */
const NARROW_SCALES = ['f8E4M3FN', 'f8E5M3FNU', 'f8E5M2'];
const SCALE_TYPES = [E8M0.name, ...NARROW_SCALES, 'f16', 'bf16', 'f32'];

const HEADROOMS = [
  { value: '1', label: 'none' },
  { value: String(16 / 17), label: '16/17' },
  { value: String(3 / 4), label: '3/4' },
];

const rulesFor = (scale: string): readonly CustomBlockFormat['rule'][] =>
  scale === E8M0.name ? SCALE_RULES : FLOAT_SCALE_RULES;

const isInteger = (element: string): boolean => /^u?i\d+$/.test(element);

export function CustomFormat({
  custom,
  shape,
}: {
  readonly custom: CustomBlockFormat;
  readonly shape: readonly number[];
}): ReactNode {
  const ownFormats = useStore(({ document }) => document.ownFormats);
  const change = (fields: Partial<CustomBlockFormat>): void =>
    updateView('compare', { custom: { ...custom, ...fields }, row: 'custom', block: null });
  const withScale = (scale: string): Partial<CustomBlockFormat> => {
    const rules = rulesFor(scale);
    const rule = rules.includes(custom.rule) ? custom.rule : rules[0];
    return { scale, rule, twoLevel: NARROW_SCALES.includes(scale), zeroPoint: custom.zeroPoint && scale !== E8M0.name };
  };
  // Neither a codebook nor a zero point works with a power of two as the scale.
  const withMantissa = custom.scale === E8M0.name && withScale('f16');
  const changeElement = (element: string): void =>
    change({
      ...(element === NF4_NAME && { ...withMantissa, rounding: 'to_nearest_even' }),
      element,
      zeroPoint: custom.zeroPoint && isInteger(element),
    });
  return (
    <fieldset className={styles.custom} aria-label="Custom block format">
      <Row>
        <strong>Custom</strong>
        <Select
          label="Element"
          value={custom.element}
          choices={elementChoices(ownFormats, custom.element, [NF4_NAME])}
          onChange={changeElement}
        />
        {custom.size !== 'row' && (
          <>
            <NumberField
              label="Block size"
              width={4}
              integer
              min={1}
              max={LARGEST_BLOCK}
              value={custom.size}
              onChange={(size) => change({ size })}
            />
            <NumberField
              label="Tile rows"
              width={3}
              integer
              min={1}
              max={MOST_TILE_ROWS}
              value={custom.lines ?? 1}
              onChange={(lines) => change({ lines })}
            />
          </>
        )}
        <Checkbox
          label="Whole rows"
          checked={custom.size === 'row'}
          onChange={(isRow) => change({ size: isRow ? 'row' : FIRST_CUSTOM_FORMAT.size })}
        />
        <Select
          label="Axis"
          value={String(custom.axis)}
          choices={axisChoices(shape)}
          onChange={(axis) => change({ axis: parseAxis(axis) })}
        />
        <Select
          label="Scale"
          value={custom.scale}
          choices={SCALE_TYPES}
          onChange={(scale) => change(withScale(scale))}
        />
        <Select
          label="Rule"
          value={custom.rule}
          choices={rulesFor(custom.scale).map((value) => ({ value, label: RULE_TITLES[value] }))}
          onChange={(rule) => change({ rule })}
        />
        {NARROW_SCALES.includes(custom.scale) && (
          <Checkbox label="Tensor scale" checked={custom.twoLevel} onChange={(twoLevel) => change({ twoLevel })} />
        )}
        {isInteger(custom.element) && (
          <Checkbox
            label="Zero point"
            checked={Boolean(custom.zeroPoint)}
            onChange={(zeroPoint) => change({ ...withMantissa, zeroPoint })}
          />
        )}
        <Checkbox label="Hadamard" checked={Boolean(custom.hadamard)} onChange={(hadamard) => change({ hadamard })} />
        <Checkbox label="Scale search" checked={Boolean(custom.search)} onChange={(search) => change({ search })} />
        <Select
          label="Rounding"
          value={custom.rounding}
          choices={Object.entries(ROUNDING_TITLES).map(([value, label]) => ({
            value: value as ElementRounding,
            label,
          }))}
          onChange={(rounding) => change({ rounding })}
        />
        {custom.rounding === 'stochastic' && (
          <NumberField
            label="Rounding seed"
            width={3}
            integer
            min={0}
            max={2 ** 32 - 1}
            value={custom.seed}
            onChange={(seed) => change({ seed })}
          />
        )}
        <Select
          label="Headroom"
          value={String(custom.headroom)}
          choices={HEADROOMS}
          onChange={(headroom) => change({ headroom: Number(headroom) })}
        />
        <Button
          small
          aria-label="Remove the custom format"
          onClick={() => changeViewUndoably('compare', { custom: null }, 'Removed the custom block format.')}
        >
          Remove
        </Button>
      </Row>
    </fieldset>
  );
}
