import { useCallback, useDeferredValue, useMemo } from 'react';
import type { ReactNode } from 'react';
import type { Target } from '../../engine/api';
import { updateView, useStore, useView } from '../../state/store';
import { useAnswer } from '../../state/use-answer';
import { useByContent } from '../../state/use-by-content';
import { MAX_SEARCH_LENGTH } from '../../state/views/target';
import { targetWorker } from '../../workers/target-client';
import { Figure } from '../export/Figure';
import { Button, Callout, Caption, Section, Segmented, Table, Term, TextField, plural } from '../ui';
import { layOut, listNeeds, shortType } from './matrix-layout';
import type { Cell } from './matrix-layout';
import styles from './matrix.module.css';
import { MatrixGrid } from './MatrixGrid';
import { openMinimalProgram } from './open-minimal-program';
import { Status } from './Status';
import { listTarget } from './wording';

const FAMILIES = [
  { value: 'float', label: 'Float' },
  { value: 'integer', label: 'Integer' },
  { value: 'block-scaled', label: 'MX' },
  { value: 'untyped', label: 'Untyped' },
  { value: 'all', label: 'All' },
] as const;

function CellRows({
  cell,
  typeNames = [],
}: {
  readonly cell: Cell;
  readonly typeNames: readonly string[] | undefined;
}): ReactNode {
  // An op with a list of operands has rows of several lengths.
  const isNamed = cell.rows.every(({ types }) => types.length > 0 && types.length === typeNames.length);
  return (
    <Table label={`Rows of ${cell.op} on ${shortType(cell.type)}`} maxHeight="24rem">
      <thead className={styles.rows}>
        <tr>
          <th>
            <strong className={styles.op}>{cell.op}</strong>
            {isNamed && ` (${typeNames.join(', ')})`}
          </th>
          <th>Needs</th>
          <th>Target</th>
          <th>Example</th>
        </tr>
      </thead>
      <tbody className={styles.rows}>
        {cell.rows.map((row) => {
          const types = row.types.map(shortType).join(', ') || 'any';
          return (
            <tr key={types}>
              <th scope="row">
                <code>{types}</code>
              </th>
              <td>{listNeeds(row)}</td>
              <td>
                <Status met={row.met} possible={row.possible} />
              </td>
              <td>
                {row.hasProgram && (
                  <Button small aria-label={`Open ${cell.op} on ${types}`} onClick={() => openMinimalProgram(row)}>
                    Open
                  </Button>
                )}
              </td>
            </tr>
          );
        })}
      </tbody>
    </Table>
  );
}

export function SupportMatrix({ present }: { readonly present: Target | undefined }): ReactNode {
  const { search, typeFamily, cell } = useView('target');
  const release = useStore(({ document }) => document.release);
  const target = useByContent(present);
  const ask = useCallback(
    () => targetWorker.call((remote) => remote.supportMatrix(release, target)),
    [release, target],
  );
  const { data: matrix, error } = useAnswer(ask);
  const typed = useDeferredValue(search);
  const family = useDeferredValue(typeFamily);
  const layout = useMemo(() => matrix && layOut(matrix.rows, typed, family), [matrix, typed, family]);
  if (error !== undefined) return <Callout tone="warning">The matrix could not be made: {error}.</Callout>;
  if (!matrix || !layout) return <Caption>Loading…</Caption>;
  const cells = layout.ops.flatMap((row) => row.cells).filter((some) => some !== undefined);
  const chosen = cells.find(({ op, type }) => op === cell?.op && type === cell.type) ?? cells[0];
  const among = family === 'all' ? '' : `${FAMILIES.find(({ value }) => value === family)!.label} inputs`;
  const facts = [among, typed.trim() && `search “${typed.trim()}”`, present && `target ${listTarget(present)}`].filter(
    (fact): fact is string => Boolean(fact),
  );

  return (
    <Section
      title={`Support in ${matrix.release}`}
      actions={
        <>
          <TextField
            label="Search ops, types and extensions"
            hideLabel
            type="search"
            placeholder="Search: conv2d bf16"
            width={22}
            maxLength={MAX_SEARCH_LENGTH}
            value={search}
            onChange={(text) => updateView('target', { search: text, typeFamily: search === '' ? 'all' : typeFamily })}
          />
          <Segmented
            label="Input types"
            hideLabel
            value={typeFamily}
            choices={FAMILIES}
            onChange={(picked) => updateView('target', { typeFamily: picked })}
          />
        </>
      }
    >
      {chosen ? (
        <>
          <Figure title={`Ops by element type in ${matrix.release}`} facts={facts}>
            <MatrixGrid layout={layout} chosen={chosen} />
            <p className={styles.legend}>
              <span>
                Cells name the <Term name="extension" /> or <Term name="profile" />
              </span>
              {present && <span>✓ in the target</span>}
              <span>
                <sup>1.1</sup> draft only
              </span>
              <span>+1 one more</span>
              <span>* varies by row</span>
              {layout.ops.some(({ filteredOut }) => filteredOut.length > 0) && (
                <span>
                  <i>filtered</i>: has combinations that the search leaves out
                </span>
              )}
              <span>blank: unsupported</span>
            </p>
          </Figure>
          <CellRows cell={chosen} typeNames={matrix.typeNames.get(chosen.op)} />
          {chosen.hidden > 0 && (
            <Caption>The search leaves out {plural(chosen.hidden, 'more combination')} of this cell.</Caption>
          )}
        </>
      ) : (
        <Callout
          tone="neutral"
          action={
            <Button small onClick={() => updateView('target', { search: '', typeFamily: 'all' })}>
              Show all
            </Button>
          }
        >
          Nothing in {matrix.release} matches{among && ` among ${among}`}. Search by op, element type, profile,
          extension or version.
        </Callout>
      )}
    </Section>
  );
}
