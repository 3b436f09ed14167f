import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { OPERAND_CHOICES } from '../../engine/api/constants';
import { updateView, useView } from '../../state/store';
import { MOST_FORMATS } from '../../state/views/model';
import { Button, Row, Select } from '../ui';
import { FormatSelect } from './FormatSelect';

/** The formats and the operands, which the sweep and the search share. */
export function SweepControls(): ReactNode {
  const { formats, operands } = useView('model');
  const setFormats = (next: readonly string[]): void => updateView('model', { formats: [...new Set(next)] });
  return (
    <Row>
      {formats.map((format) => (
        <Button
          key={format}
          small
          once
          disabled={formats.length === 1}
          aria-label={`Remove ${format}`}
          onClick={() => setFormats(formats.filter((other) => other !== format))}
        >
          {format}
          <X aria-hidden />
        </Button>
      ))}
      {formats.length < MOST_FORMATS && (
        <FormatSelect
          label="Add a format"
          hideLabel
          value=""
          leading={[{ value: '', label: 'Add a format…' }]}
          onChange={(format) => setFormats([...formats, format])}
        />
      )}
      <Select
        label="Operands"
        value={operands}
        choices={OPERAND_CHOICES}
        onChange={(next) => updateView('model', { operands: next })}
      />
    </Row>
  );
}
