import { ChevronDown } from 'lucide-react';
import type { ReactNode } from 'react';
import type { DiffMode, DiffSide } from '../../engine/api';
import { RELEASE_IDS, SCALE_READINGS, SETTING_TITLES } from '../../engine/api/constants';
import { SUM_MODEL_IDS } from '../../engine/formats';
import { TYPED_LENGTH } from '../../engine/formats/limits';
import { shownPair } from '../../state/diff';
import type { DiffReport } from '../../state/diff';
import { updateView, useStore, useView } from '../../state/store';
import type { DiffView } from '../../state/views/diff';
import { Button, Caption, Checkbox, NumberField, Popover, Row, Select, TextField } from '../ui';
import { pin } from '../values/what-if/pin';

const MODES: readonly { value: DiffMode; label: string }[] = [
  { value: 'functions', label: 'Two functions' },
  { value: 'pieces', label: 'Each piece with the next' },
  { value: 'expansion', label: 'Scaling ops with their expansion' },
  { value: 'settings', label: 'Two settings' },
  { value: 'texts', label: 'The pinned run with this one' },
];

type SettingKey = DiffView['setting']['key'];

const SETTING_VALUES: Readonly<Record<SettingKey, readonly string[]>> = {
  scaleReading: SCALE_READINGS,
  release: RELEASE_IDS,
  sums: SUM_MODEL_IDS,
};
const USUAL_OTHER: Readonly<Record<SettingKey, string>> = {
  scaleReading: 'exponent',
  release: 'llvm-22',
  sums: 'h100',
};

/** Another question is not tried exhaustively until that is asked for again. */
const ask = (change: Partial<DiffView>): void =>
  updateView('diff', { pair: null, kind: null, exhaustive: false, ...change });

function SettingChoice(): ReactNode {
  const { setting } = useView('diff');
  const document = useStore((state) => state.document);
  const values = [...new Set([...SETTING_VALUES[setting.key], document[setting.key], setting.before, setting.after])];
  const chooseKey = (key: SettingKey): void => {
    const before = document[key];
    ask({ setting: { key, before, after: before === USUAL_OTHER[key] ? SETTING_VALUES[key][0]! : USUAL_OTHER[key] } });
  };
  const keys = (Object.keys(SETTING_VALUES) as SettingKey[]).map((value) => ({ value, label: SETTING_TITLES[value] }));
  return (
    <>
      <Select label="Setting" hideLabel value={setting.key} choices={keys} onChange={chooseKey} />
      <Select
        label="First"
        value={setting.before}
        choices={values}
        onChange={(before) => ask({ setting: { ...setting, before } })}
      />
      <Select
        label="Second"
        value={setting.after}
        choices={values}
        onChange={(after) => ask({ setting: { ...setting, after } })}
      />
    </>
  );
}

function ArgumentLimits({ argument: { name, type } }: { readonly argument: DiffSide['arguments'][number] }): ReactNode {
  const { bounds, held } = useView('diff');
  const bound = bounds.find(({ argument }) => argument === name) ?? { argument: name, min: '', max: '' };
  const limit = (key: 'min' | 'max', label: string): ReactNode => (
    <TextField
      label={`${name} ${label}`}
      hideLabel
      placeholder={label}
      width={7}
      maxLength={TYPED_LENGTH}
      disabled={held.includes(name)}
      value={bound[key]}
      onChange={(text) =>
        ask({
          bounds: [...bounds.filter((other) => other !== bound), { ...bound, [key]: text }].filter(
            ({ min, max }) => min + max !== '',
          ),
        })
      }
    />
  );
  return (
    <Row>
      <code title={type}>{name}</code>
      {limit('min', 'from')}
      {limit('max', 'to')}
      <Checkbox
        label="Hold at its input"
        checked={held.includes(name)}
        onChange={(isOn) => ask({ held: isOn ? [...held, name] : held.filter((other) => other !== name) })}
      />
    </Row>
  );
}

function Rules({ side }: { readonly side: DiffSide | undefined }): ReactNode {
  const { ulps, nansEqual, zerosEqual, exhaustive, bounds } = useView('diff');
  // A bound that makes no sense stops the comparison, and must still be there to mend.
  const listed = side?.arguments ?? bounds.map(({ argument: name }) => ({ name, type: '' }));
  return (
    <Popover
      label="Bounds and tolerance"
      trigger={
        <Button>
          Bounds and tolerance <ChevronDown aria-hidden />
        </Button>
      }
    >
      {listed.map((argument) => (
        <ArgumentLimits key={argument.name} argument={argument} />
      ))}
      <NumberField
        label="ULPs allowed"
        value={ulps}
        min={0}
        max={2 ** 32}
        integer
        onChange={(value) => ask({ ulps: value })}
      />
      <Checkbox label="All NaNs are equal" checked={nansEqual} onChange={(isOn) => ask({ nansEqual: isOn })} />
      <Checkbox label="-0 equals +0" checked={zerosEqual} onChange={(isOn) => ask({ zerosEqual: isOn })} />
      <Checkbox
        label="Try every input of up to 32 bits"
        checked={exhaustive}
        onChange={(isOn) => ask({ exhaustive: isOn })}
      />
      <Caption>The verdict names whatever you allow here.</Caption>
    </Popover>
  );
}

export function DiffControls({ report }: { readonly report: DiffReport | undefined }): ReactNode {
  const view = useView('diff');
  const reading = useStore(({ document }) => document.scaleReading);
  const [run, isPinned] = [useStore((state) => state.run), useStore(({ document }) => document.pinned !== null)];
  const mode = view.mode ?? report?.mode ?? 'functions';
  const pair = report?.pairs[shownPair(report, view.pair)];
  const functions = report?.functions.map(({ id, label }) => ({ value: id, label })) ?? [];
  const ids = { before: pair?.before.functionId, after: pair?.after.functionId };
  return (
    <Row>
      <Select label="Compare" value={mode} choices={MODES} onChange={(chosen) => ask({ mode: chosen })} />
      {mode === 'functions' && pair && (
        <>
          <Select
            label="First"
            value={ids.before!}
            choices={functions}
            onChange={(before) => ask({ mode, ...ids, before })}
          />
          <Select
            label="Second"
            value={ids.after!}
            choices={functions}
            onChange={(after) => ask({ mode, ...ids, after })}
          />
        </>
      )}
      {mode === 'expansion' && (
        <Select
          label="Expanded as"
          value={view.expansion ?? reading}
          choices={SCALE_READINGS}
          onChange={(expansion) => ask({ mode, expansion })}
        />
      )}
      {mode === 'settings' && <SettingChoice />}
      {mode === 'texts' && run && <Button onClick={() => pin(run)}>{isPinned ? 'Re-pin' : 'Pin this run'}</Button>}
      <Rules side={pair?.before} />
    </Row>
  );
}
