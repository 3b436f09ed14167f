import type { ReactNode } from 'react';
import { OPERAND_CHOICES } from '../../engine/api/constants';
import { updateView, useView } from '../../state/store';
import { FormatList } from '../data/FormatSelect';
import { Row, Select } from '../ui';

/** The formats and the operands, which the sweep and the search share. */
export function SweepControls({ children }: { readonly children?: ReactNode }): ReactNode {
  const { formats, operands } = useView('model');
  return (
    <Row>
      <FormatList formats={formats} onChange={(next) => updateView('model', { formats: next })} />
      <Select
        label="Operands"
        value={operands}
        choices={OPERAND_CHOICES}
        onChange={(next) => updateView('model', { operands: next })}
      />
      {children}
    </Row>
  );
}
