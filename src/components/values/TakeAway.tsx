import { Download } from 'lucide-react';
import { use } from 'react';
import type { ReactNode } from 'react';
import type { QueryResult, ValueSummary } from '../../engine/api';
import { commentsOf } from '../../engine/api/constants';
import { BasisContext, caveatsOf } from '../../state/basis';
import { announce, notify } from '../../state/store';
import type { Run } from '../../state/store';
import { askRun } from '../../workers/run-client';
import { Cancelled } from '../../workers/restartable';
import { IconButton, Menu, MenuItem, download, fileNameOf } from '../ui';

function refuse(outcome: string, error: Error): void {
  notify(`${outcome}: ${error instanceof Cancelled ? 'the run was interrupted, so try again' : error.message}.`);
}

/**
 * The menu that copies or downloads the chosen value, or the whole run. Results that are stale or rest on stand-ins say
 * so in a notice, in the file's name and, as MLIR, in a comment.
 */
export function TakeAway({ run, value }: { readonly run: Run; readonly value: ValueSummary }): ReactNode {
  const { request, report } = run;
  const asked = { valueId: value.id };
  const basis = use(BasisContext);
  const caveats = caveatsOf(basis);
  const marks = [basis.stale !== undefined && 'stale', (basis.standIns?.length ?? 0) > 0 && 'stand-in'].filter(Boolean);
  const tell = (done: string): void => (caveats.length > 0 ? notify : announce)([done, ...caveats].join(' '));
  const unmarked = value.undefinedReasons.length > 0 ? ' Its undefined elements are no longer marked.' : '';
  const commented = (text: string): string => commentsOf(caveats) + text;

  const copy = (): void =>
    void askRun(request, 'valueAsConstant', asked)
      .then((text) => navigator.clipboard.writeText(commented(text)))
      .then(() => tell(`Copied ${value.name} as a constant for ${request.release}.${unmarked}`))
      .catch((error: Error) => refuse('Nothing was copied', error));

  const save = (title: string, extension: string, content: Promise<QueryResult<'valueAsNpy' | 'valueAsCsv'>>): void =>
    void content
      .then((part) => {
        const name = fileNameOf([...marks, report.functionName, title].join(' '), extension);
        download(name, new Blob([part]));
        if (caveats.length > 0) tell(`Saved ${name}.`);
      })
      .catch((error: Error) => refuse('Nothing was saved', error));

  return (
    <Menu
      trigger={
        <IconButton label="Copy or download">
          <Download aria-hidden />
        </IconButton>
      }
    >
      <MenuItem title="Copy as an MLIR constant" detail={`Bit for bit, in ${request.release}`} onSelect={copy} />
      <MenuItem
        title="Download as .npy"
        detail="Widened exactly where numpy lacks the type"
        onSelect={() => save(value.name, 'npy', askRun(request, 'valueAsNpy', asked))}
      />
      <MenuItem
        title="Download as CSV"
        detail="Exact values, the last axis along each line"
        onSelect={() => save(value.name, 'csv', askRun(request, 'valueAsCsv', asked))}
      />
      <MenuItem
        title="Export the run as a test"
        detail="Program, inputs and results, for FileCheck"
        onSelect={() => save('test', 'mlir', askRun(request, 'runAsTest', {}).then(commented))}
      />
    </Menu>
  );
}
