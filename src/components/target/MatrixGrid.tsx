import { memo, useEffect, useRef } from 'react';
import type { KeyboardEvent, ReactNode } from 'react';
import { updateView } from '../../state/store';
import { scrollWithin } from '../ui';
import { briefly, leadingRow, shortType } from './matrix-layout';
import type { Cell, Layout } from './matrix-layout';
import styles from './matrix.module.css';
import { openMinimalProgram } from './open-minimal-program';

const choose = ({ op, type }: Cell): void => updateView('target', { cell: { op, type } });

function CellButton({ cell, isChosen }: { readonly cell: Cell; readonly isChosen: boolean }): ReactNode {
  const { names, version, varies } = briefly(cell);
  const row = leadingRow(cell);
  const isMet = row.met === true;
  const needs = [...names, ...(version ? [version] : [])].join(', ');
  const open = (): void => openMinimalProgram(row);
  return (
    <button
      type="button"
      className={styles.cell}
      data-met={isMet}
      aria-label={`${cell.op} on ${shortType(cell.type)} needs ${needs}${isMet ? ', which the target has' : ''}`}
      aria-pressed={isChosen}
      tabIndex={isChosen ? 0 : -1}
      onClick={() => choose(cell)}
      onDoubleClick={open}
      onKeyDown={({ key }) => key === 'Enter' && open()}
    >
      {isMet && <span className={styles.tick}>✓</span>}
      {names.at(-1)}
      {names.length > 1 && ` +${names.length - 1}`}
      {varies && '*'}
      {version && <sup>{version.replace('.draft', '')}</sup>}
    </button>
  );
}

const OpRow = memo(function OpRow({
  row: { op, cells, filteredOut },
  types,
  chosen,
}: {
  readonly row: Layout['ops'][number];
  readonly types: Layout['types'];
  readonly chosen: Cell | undefined;
}): ReactNode {
  return (
    <tr>
      <th scope="row">{op.replace('tosa.', '')}</th>
      {cells.map((cell, i) => (
        <td key={types[i]}>
          {cell && <CellButton cell={cell} isChosen={cell === chosen} />}
          {filteredOut.includes(types[i]!) && <span className={styles.filtered}>filtered</span>}
        </td>
      ))}
    </tr>
  );
});

/** The next cell that has rows, in the direction of an arrow key. */
function neighbour({ ops, types }: Layout, from: Cell, key: string): Cell | undefined {
  const [row, column] = [ops.findIndex(({ op }) => op === from.op), types.indexOf(from.type)];
  const across = ops[row]!.cells;
  // A cell alone in its row and column could not be reached by staying in line.
  const nearest = ({ cells }: Layout['ops'][number]): Cell | undefined =>
    cells.slice(column).find(Boolean) ?? cells.findLast(Boolean);
  if (key === 'ArrowLeft') return across.slice(0, column).findLast(Boolean) ?? from;
  if (key === 'ArrowRight') return across.slice(column + 1).find(Boolean) ?? from;
  if (key === 'ArrowUp') return nearest(ops[row - 1] ?? ops[row]!);
  return key === 'ArrowDown' ? nearest(ops[row + 1] ?? ops[row]!) : undefined;
}

export function MatrixGrid({ layout, chosen }: { readonly layout: Layout; readonly chosen: Cell }): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const area = scroller.current;
    const button = area?.querySelector<HTMLElement>('[aria-pressed="true"]');
    if (!area || !button) return;
    if (area.contains(document.activeElement)) button.focus();
    else scrollWithin(area, button);
  }, [chosen]);
  const move = (event: KeyboardEvent): void => {
    const next = neighbour(layout, chosen, event.key);
    if (!next) return;
    event.preventDefault();
    choose(next);
  };
  return (
    <div ref={scroller} className={styles.scroller}>
      {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-element-to-interactive-role -- ARIA's own pattern for a data grid */}
      <table className={styles.matrix} role="grid" aria-label="Ops by element type" onKeyDown={move}>
        <thead>
          <tr>
            <th scope="col">Op \ input type</th>
            {layout.types.map((type) => (
              <th key={type} scope="col" title={type}>
                {shortType(type)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {layout.ops.map((row) => (
            <OpRow key={row.op} row={row} types={layout.types} chosen={row.op === chosen.op ? chosen : undefined} />
          ))}
        </tbody>
      </table>
    </div>
  );
}
