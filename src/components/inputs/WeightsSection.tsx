import { FolderOpen } from 'lucide-react';
import { useRef, useState } from 'react';
import type { ReactNode } from 'react';
import type { ConstantSummary } from '../../engine/api';
import { useStore } from '../../state/store';
import { changeUndoably } from '../../state/undo';
import { takeWeights } from '../../state/weights';
import { FileDrop } from '../data/FileDrop';
import { printSize } from '../documents/data-names';
import { Badge, Button, Callout, Caption, FileInput, Table, plural, printCount } from '../ui';
import styles from './inputs.module.css';

const MOST_ROWS = 500;
const NONE: readonly ConstantSummary[] = [];

const needsAttention = ({ origin, fault }: ConstantSummary): boolean => fault !== undefined || origin === 'stand-in';

function ConstantTable({
  constants,
  originOf,
}: {
  readonly constants: readonly ConstantSummary[];
  readonly originOf: (constant: ConstantSummary) => string;
}): ReactNode {
  const ordered = constants.toSorted((a, b) => Number(needsAttention(b)) - Number(needsAttention(a)));
  return (
    <>
      <Table label="Large constants" maxHeight="14rem">
        <thead>
          <tr>
            <th>Name</th>
            <th>Type</th>
            <th>Data</th>
          </tr>
        </thead>
        <tbody>
          {ordered.slice(0, MOST_ROWS).map((constant, i) => (
            <tr key={i}>
              <td>
                <code>{constant.name}</code>
              </td>
              <td>
                <code>{constant.type}</code>
              </td>
              <td title={constant.fault}>{originOf(constant)}</td>
            </tr>
          ))}
        </tbody>
      </Table>
      {constants.length > MOST_ROWS && <Caption>And {printCount(constants.length - MOST_ROWS)} more.</Caption>}
    </>
  );
}

/** Where the data of a model's large constants comes from. A program without any has no such section. */
export function WeightsSection(): ReactNode {
  const constants = useStore(({ run }) => run?.report.constants ?? NONE);
  const weights = useStore(({ document }) => document.weights);
  const fileInput = useRef<HTMLInputElement>(null);
  const [isListed, setListed] = useState(false);
  if (constants.length === 0 && weights.length === 0) return null;

  const files = new Map(weights.map(({ name, origin }) => [name, origin]));
  const originOf = ({ name, origin, fault }: ConstantSummary): string => {
    if (fault !== undefined) return 'missing or unfit';
    return origin === 'stand-in'
      ? 'generated'
      : `from ${origin === 'text' ? 'the text' : (files.get(name) ?? 'a file')}`;
  };
  const origins = new Map<string, ConstantSummary[]>();
  for (const constant of constants) {
    if (!origins.get(originOf(constant))?.push(constant)) origins.set(originOf(constant), [constant]);
  }
  const fault = constants.find((constant) => constant.fault !== undefined)?.fault;
  const bytes = constants.reduce((sum, constant) => sum + constant.bytes, 0);
  return (
    <FileDrop className={styles.argument} onFile={(file) => void takeWeights(file)}>
      <section className={styles.stack} aria-label="Weights">
        <div className={styles.summary}>
          <span>
            <strong>Weights</strong>{' '}
            <span className="muted">
              {plural(constants.length, 'constant')}, {printSize(bytes)}
            </span>
          </span>
          {[...origins].map(([origin, members]) => (
            <Badge key={origin} tone={needsAttention(members[0]!) ? 'warning' : 'neutral'}>
              {printCount(members.length)} {origin}
            </Badge>
          ))}
          <div className={styles.actions}>
            <Button small onClick={() => fileInput.current?.click()}>
              <FolderOpen aria-hidden /> Weights file…
            </Button>
            {weights.length > 0 && (
              <Button small onClick={() => changeUndoably({ weights: [] }, 'The weights are no longer bound.')}>
                Unbind
              </Button>
            )}
            <Button small aria-expanded={isListed} onClick={() => setListed(!isListed)}>
              List
            </Button>
          </div>
        </div>
        {fault !== undefined && <Callout tone="danger">The run cannot go on: {fault}.</Callout>}
        {origins.has('generated') && (
          <Caption>
            Drop a .safetensors or .npz file on the page to bind each dense_resource to the tensor of its name.
          </Caption>
        )}
        {isListed && <ConstantTable constants={constants} originOf={originOf} />}
      </section>
      <FileInput ref={fileInput} label="Weights file" onFile={(file) => void takeWeights(file)} />
    </FileDrop>
  );
}
