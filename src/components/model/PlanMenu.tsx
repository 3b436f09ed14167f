import { ChevronDown } from 'lucide-react';
import { useRef } from 'react';
import type { ReactNode } from 'react';
import type { LayerTable, PlanQuestion, PlannedProgram, TableRows } from '../../engine/api';
import { EMPTY_PLAN, layerRows, printCsv, printMarkdownTable } from '../../engine/api/constants';
import { cellsIn } from '../../state/model';
import { openProgram } from '../../state/navigation';
import { announce, notify, useStore } from '../../state/store';
import type { Run } from '../../state/store';
import { printPlanFile } from '../../state/views/plan';
import { LongWorkClient } from '../../workers/long-work-client';
import { Cancelled } from '../../workers/restartable';
import { standInsOf } from '../basis/run-basis';
import { openPlan } from '../documents/route-files';
import { Button, FileInput, Menu, MenuItem, download, fileNameOf } from '../ui';
import { basisOfSamples, sweepWork, usePlanQuestion } from './work';

const exporter = new LongWorkClient('plans');

async function openAsProgram(question: PlanQuestion): Promise<void> {
  const { opened } = useStore.getState();
  let program: PlannedProgram | undefined;
  announce('Writing the plan in, and checking that it gives the same bits…');
  await exporter.ask(question, (message) => {
    if ('event' in message && 'program' in message.event) ({ program } = message.event);
  });
  if (!program || useStore.getState().opened !== opened) return;
  const { inputs, weights = [] } = question.request;
  const heading = `// ${program.planned} layers have a format, and ${program.native} of them take the narrow operands themselves.\n`;
  openProgram({ source: heading + program.text, inputs, weights: [...weights], panel: 'target' });
}

export function PlanMenu({ run, table }: { readonly run: Run; readonly table: LayerTable }): ReactNode {
  const [exported, swept] = [usePlanQuestion('export'), usePlanQuestion('sweep')];
  const fileInput = useRef<HTMLInputElement>(null);
  const save = (what: string, extension: string, text: string): void =>
    download(fileNameOf(`${run.report.functionName} ${what}`, extension), new Blob([text]));
  const rows = (): TableRows => {
    const sweep = sweepWork.stateOf(swept);
    const events = sweep?.status === 'done' ? sweep.events : [];
    const caveats = events.length > 0 ? [...standInsOf(run), ...(basisOfSamples(events).standIns ?? [])] : [];
    return [...layerRows(table.layers, cellsIn(events)), ...caveats.map((caveat) => [caveat])];
  };
  const fail = (error: Error): void => {
    if (!(error instanceof Cancelled)) notify(`The program was not written: ${error.message}.`);
  };
  return (
    <>
      <Menu
        trigger={
          <Button small>
            Export
            <ChevronDown aria-hidden />
          </Button>
        }
      >
        <MenuItem
          title="Open as a TOSA program"
          detail="With the plan written in"
          onSelect={() => void openAsProgram(exported).catch(fail)}
        />
        <MenuItem
          title="Save the plan as JSON"
          onSelect={() => save('plan', 'json', printPlanFile(run.request.plan ?? EMPTY_PLAN))}
        />
        <MenuItem title="Save the table as CSV" onSelect={() => save('layers', 'csv', printCsv(rows()))} />
        <MenuItem
          title="Save the table as Markdown"
          onSelect={() => save('layers', 'md', printMarkdownTable(rows()))}
        />
        <MenuItem title="Open a plan…" onSelect={() => fileInput.current?.click()} />
      </Menu>
      <FileInput ref={fileInput} label="Plan file" onFile={(file) => void openPlan(file)} />
    </>
  );
}
