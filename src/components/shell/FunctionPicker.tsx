import type { ReactNode } from 'react';
import { revealInEditor, selectFunction, useStore } from '../../state/store';
import { Select } from '../ui';

export function FunctionPicker(): ReactNode {
  const functions = useStore(({ inspection }) => inspection?.functions);
  const chosenId = useStore(({ document }) => document.selection.functionId);
  const ranId = useStore(({ run }) => run?.report.functionId);
  if (!functions || functions.length < 2) return null;
  const current =
    functions.find(({ id }) => id === chosenId) ?? functions.find(({ id }) => id === ranId) ?? functions[0]!;
  return (
    <Select
      label="Function"
      value={current.id}
      choices={functions.map(({ id, label, sound }) => ({
        value: id,
        label: `${label}${sound ? '' : ' (has an error)'}`,
      }))}
      onChange={(id) => {
        selectFunction(id);
        revealInEditor(functions.find((candidate) => candidate.id === id)!.range);
      }}
    />
  );
}
