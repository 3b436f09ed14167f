// The rows of a support table, arranged by op and by the element type of the first input.
import type { Alternatives, MatrixRow } from '../../engine/api';
import { TOSA_VERSIONS } from '../../engine/api/constants';
import { E8M0, findFloatFormat } from '../../engine/formats';
import type { TargetView } from '../../state/views/target';
import { blockValueType, searchRows } from './matrix-search';

/** The column of the ops whose types make no difference. */
const ANY_TYPE = 'any';

export interface Cell {
  readonly op: string;
  readonly type: string;
  /** Those that match the search, the least demanding first. */
  readonly rows: readonly MatrixRow[];
  /** How many more the release has. */
  readonly hidden: number;
}

export interface Layout {
  readonly types: readonly string[];
  readonly ops: readonly {
    readonly op: string;
    /** One for each type; undefined where no row matches. */
    readonly cells: readonly (Cell | undefined)[];
    /** The types whose cells are empty only because of the search. */
    readonly filteredOut: readonly string[];
  }[];
}

export function shortType(type: string): string {
  const values = blockValueType(type);
  return values ? `MX ${shortType(values)}` : type.replace('!tosa.', '');
}

function familyOf(type: string): TargetView['typeFamily'] {
  if (type === ANY_TYPE) return 'untyped';
  return blockValueType(type) ? 'block-scaled' : findFloatFormat(type) ? 'float' : 'integer';
}

const FAMILY_ORDER = ['untyped', 'float', 'integer', 'block-scaled'];
/** Scales count as narrowest, since few ops take them. */
const widthOf = (type: string): number =>
  type === E8M0.name ? 0 : Number(/\d+/.exec(blockValueType(type) ?? type)?.[0]);

const compareTypes = (a: string, b: string): number =>
  FAMILY_ORDER.indexOf(familyOf(a)) - FAMILY_ORDER.indexOf(familyOf(b)) || widthOf(b) - widthOf(a) || (a < b ? 1 : -1);

const columnOf = ({ types }: MatrixRow): string => types[0] ?? ANY_TYPE;

export function layOut(all: readonly MatrixRow[], search: string, family: TargetView['typeFamily']): Layout {
  const rows = searchRows(all, search).filter((row) => family === 'all' || familyOf(columnOf(row)) === family);
  const types = [...new Set(rows.map(columnOf))].sort(compareTypes);
  const ops = [...new Set(rows.map(({ op }) => op))].sort().map((op) => {
    const ofOp = rows.filter((row) => row.op === op).sort((a, b) => a.needs.flat(2).length - b.needs.flat(2).length);
    const columns = all.filter((row) => row.op === op).map(columnOf);
    const cells = types.map((type) => {
      const matching = ofOp.filter((row) => columnOf(row) === type);
      return { op, type, rows: matching, hidden: columns.filter((column) => column === type).length - matching.length };
    });
    return {
      op,
      cells: cells.map((cell) => (cell.rows.length > 0 ? cell : undefined)),
      filteredOut: cells.filter((cell) => cell.rows.length === 0 && cell.hidden > 0).map(({ type }) => type),
    };
  });
  return { types, ops };
}

const namesIn = (need: Alternatives, or = '|'): string =>
  need.map((way) => way.map(({ name }) => name).join('+')).join(or);
const mentions = (need: Alternatives, kind: string): boolean => need.flat().some((feature) => feature.kind === kind);

/** The row that a cell stands for: the least demanding, of those that the target meets if there are any. */
export const leadingRow = ({ rows }: Cell): MatrixRow => rows.find(({ met }) => met) ?? rows[0]!;

/** What a cell has room to say of that row: its extensions, or else its profile. */
export function briefly(cell: Cell): { names: string[]; version: string | undefined; varies: boolean } {
  const row = leadingRow(cell);
  const extensions = row.needs.filter((need) => mentions(need, 'extension'));
  const named = extensions.length > 0 ? extensions : row.needs.filter((need) => mentions(need, 'profile'));
  const isEitherProfile = (need: Alternatives): boolean => need.length > 1 && !mentions(need, 'extension');
  return {
    names: !row.possible
      ? ['never']
      : named.length > 0
        ? named.map((need) => (isEitherProfile(need) ? 'int|fp' : namesIn(need)))
        : ['nothing'],
    version: TOSA_VERSIONS.find((version) => row.needs.some((need) => namesIn(need) === version)),
    varies: cell.rows.some(({ summary }) => summary !== row.summary),
  };
}

/** In the order in which a target is listed. */
export function listNeeds({ needs }: MatrixRow): string {
  const ordered = ['version', 'profile', 'extension'].flatMap((kind) =>
    needs.filter((need) => need[0]?.[0]?.kind === kind),
  );
  return ordered.map((need) => namesIn(need, ' or ')).join(', ') || 'nothing';
}
