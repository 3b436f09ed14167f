import { Pencil, RotateCcw } from 'lucide-react';
import { useState } from 'react';
import type { ReactNode } from 'react';
import type { ArgumentSetting, InputProblem, InputSummary, ValueSource } from '../../engine/api';
import { coordinatesOf, elementCount } from '../../engine/api/constants';
import { DISTRIBUTIONS } from '../../engine/formats';
import { useSelection } from '../../state/run-hooks';
import { select } from '../../state/store';
import { DataPicker } from '../data/DataPicker';
import type { PickedData } from '../data/DataPicker';
import { DistributionFields } from '../data/DistributionControls';
import { FileDrop } from '../data/FileDrop';
import { pickerAt, usePicker } from '../data/pickers';
import { Button, Callout, Caption, IconButton, Row, Select, printShape } from '../ui';
import { EditForm, EditList } from './ElementEdits';
import styles from './inputs.module.css';
import { Preview } from './Preview';
import { UNTOUCHED, changeSetting, isUntouched, storeData } from './settings';
import type { SettingChange } from './settings';
import { ShapeField } from './ShapeField';
import { SOURCE_CHOICES, describeCodes, startDistribution } from './sources';

const PROBLEM_LEADS: Readonly<Record<InputProblem['part'], string>> = {
  shape: 'This shape is not used',
  data: 'Automatic values are used instead',
  edit: 'This edit is not made',
};

interface ArgumentRowProps {
  readonly argument: InputSummary;
  readonly setting: ArgumentSetting;
}

export function ArgumentRow({
  argument: { name, type, isOpen, hole, values, problems },
  setting,
}: ArgumentRowProps): ReactNode {
  const { source, edits } = setting;
  const selection = useSelection();
  const isSelected = selection.value?.id === name;
  const [editChoice, setEditChoice] = useState<boolean>();
  const place = `@${setting.functionId} ${name}`;
  const { phase, progress, outcome, request } = usePicker(place);
  const isRefused = phase === 'waiting' && progress === undefined && (!request || (outcome && !outcome.loaded));
  const isEditing = editChoice ?? isSelected;
  /** The user is bringing data, which the setting does not hold yet. */
  const isPicking = phase === 'waiting';
  const kind = isPicking ? 'data' : source.kind;
  const change = (part: SettingChange): void => changeSetting(setting, part);

  function chooseSource(chosen: ValueSource['kind']): void {
    if (chosen === 'data') return pickerAt(place).open();
    pickerAt(place).close();
    const isPlain = chosen === 'automatic' || chosen === 'every-code';
    change({ source: isPlain ? { kind: chosen } : startDistribution(chosen, source, values?.formatName) });
  }

  async function takeData(data: PickedData, isWanted: () => boolean): Promise<void> {
    const stored = await storeData(data);
    if (isWanted()) change({ source: stored });
  }

  const editProps = values && { values, edits, onChange: (to: typeof edits) => change({ edits: to }) };
  return (
    <FileDrop className={styles.argument} onFile={(file) => pickerAt(place).takeFile(file)}>
      <fieldset aria-label={name} className={styles.stack}>
        <div className={styles.summary}>
          <button
            type="button"
            className={styles.name}
            title={`Select ${name}: ${type}`}
            aria-pressed={isSelected}
            onClick={() => select({ valueId: name, element: 0 })}
          >
            <code>{name}</code>
            <code className="muted">{type}</code>
          </button>
          {values && <Preview values={values} />}
          <div className={styles.actions}>
            <Select
              label={`Values of ${name}`}
              hideLabel
              value={kind}
              choices={SOURCE_CHOICES}
              onChange={chooseSource}
            />
            <Button disabled={!values} aria-expanded={isEditing} onClick={() => setEditChoice(!isEditing)}>
              <Pencil aria-hidden /> Edit
            </Button>
            <IconButton
              label={`Reset ${name}`}
              disabled={isUntouched(setting) && !isPicking}
              onClick={() => {
                pickerAt(place).close();
                change(UNTOUCHED);
              }}
            >
              <RotateCcw aria-hidden />
            </IconButton>
          </div>
        </div>
        {hole !== undefined && (
          <Caption>
            Stands in for the result of <code>{hole}</code>, which is not run.
          </Caption>
        )}
        {!isPicking && 'spread' in source && (
          <Row>
            <DistributionFields distribution={source} onChange={(to) => change({ source: to })} />
            {source.kind !== 'constant' && <Caption>{DISTRIBUTIONS[source.kind].summary}</Caption>}
          </Row>
        )}
        {kind === 'every-code' && values && (
          <Caption>{describeCodes(values.formatName, elementCount(values.shape))}</Caption>
        )}
        {source.kind === 'data' && (
          <Caption>
            {isRefused && 'Still in use: '}
            {source.origin}, read as {source.format} of shape {printShape(source.shape)}.
          </Caption>
        )}
        {kind === 'data' && (
          <DataPicker
            label={`Data for ${name}`}
            place={place}
            expected={{ format: values?.formatName, count: values && !isOpen ? elementCount(values.shape) : undefined }}
            onData={takeData}
          />
        )}
        {isOpen && (
          <ShapeField bound={setting.shape} actual={values?.shape ?? []} onChange={(shape) => change({ shape })} />
        )}
        {editProps && isEditing && (
          <EditForm
            {...editProps}
            selected={coordinatesOf(editProps.values.shape, isSelected ? selection.element : 0).join(', ')}
          />
        )}
        {editProps && edits.length > 0 && <EditList {...editProps} />}
        <div role="alert" className={styles.stack} hidden={problems.length === 0}>
          {problems.map(({ part, message }) => (
            <Callout key={part + message} tone="warning">
              {PROBLEM_LEADS[part]}: {message}.
            </Callout>
          ))}
        </div>
      </fieldset>
    </FileDrop>
  );
}
