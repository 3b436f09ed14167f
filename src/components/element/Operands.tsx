import { ChevronDown } from 'lucide-react';
import type { ReactNode } from 'react';
import type { OperandElement, OperandUse } from '../../engine/api';
import { decode, findFormat, printStored } from '../../engine/formats';
import { Caption, Popover, printCoordinates, printCount } from '../ui';
import styles from './element.module.css';
import { printExact, withRelation } from './print';
import type { ElementPlace } from './use-shown-selection';

const NOTES = { copied: 'copied from', all: '', smallest: 'min', largest: 'max', NaN: '', undefined: '' };

const ROUTINE = ['smallest', 'largest', 'all'];

export interface Walking {
  readonly onWalk: (to: ElementPlace) => void;
}

interface Listing extends Walking {
  /** Folds each operand's elements into one button, bar the odd ones. */
  readonly brief: boolean;
}

export function OperandLink({
  operand: { valueId, name, shape, formatName, role },
  element: { index, value, code, isUndefined, note },
  isNamed,
  onWalk,
}: Walking & { readonly operand: OperandUse; readonly element: OperandElement; readonly isNamed: boolean }): ReactNode {
  const format = findFormat(formatName)!;
  const isScaled = typeof value === 'number' && !Object.is(value, decode(format, code));
  const text = isScaled ? printExact(value) : printStored(format, code);
  const coordinates = shape.every((size) => size === 1) ? '' : printCoordinates(shape, index);
  return (
    <button
      type="button"
      className={styles.link}
      disabled={valueId === undefined}
      title={valueId === undefined ? 'A later turn of the loop has replaced this value' : `${role}: go to this element`}
      onClick={() => onWalk({ valueId: valueId!, element: index })}
    >
      {note && NOTES[note] && <span className={styles.aside}>{NOTES[note]} </span>}
      <span className={styles.place}>
        {isNamed && name}
        {coordinates}
      </span>{' '}
      {withRelation(text)}
      {isUndefined && <span className={styles.doubt}> undefined</span>}
    </button>
  );
}

function Operand({ operand, brief, onWalk }: Listing & { readonly operand: OperandUse }): ReactNode {
  const { name, role, count, listed, isSetting } = operand;
  const notable =
    brief && count > 1 ? operand.notable.filter(({ note }) => note && !ROUTINE.includes(note)) : operand.notable;
  const isShortened = count > notable.length;
  const links = (elements: readonly OperandElement[], named: number): ReactNode =>
    elements.map((element, place) => (
      <OperandLink key={element.index} operand={operand} element={element} isNamed={place < named} onWalk={onWalk} />
    ));
  const isCopied = notable[0]?.note === 'copied';
  const everyOne = isShortened && (
    <Popover
      label={`The elements read from ${name}`}
      trigger={
        <button type="button" className={styles.more}>
          {isCopied ? `chosen among ${printCount(count)}` : `${printCount(count)} of ${name}`}
          {operand.notable[0]?.note === 'all' && (brief ? `, all ${printExact(listed[0]!.value)}` : ', all equal')}
          <ChevronDown aria-hidden />
        </button>
      }
    >
      {count > listed.length && <div className={styles.list}>{links(operand.notable, Infinity)}</div>}
      <Caption>
        {count > listed.length ? `The first ${listed.length} of ${printCount(count)}` : `All ${count}`}, in the order in
        which they are read.
      </Caption>
      <div className={styles.list}>{links(listed, Infinity)}</div>
    </Popover>
  );
  return (
    <li className={styles.operand}>
      {isSetting && <span className={styles.aside}>{role}</span>}
      {!isCopied && everyOne}
      {links(notable, isShortened && !isCopied ? 0 : 1)}
      {isCopied && everyOne}
    </li>
  );
}

/** The elements that made this one. Each leads to its own explanation. */
export function Operands({
  operands,
  brief,
  isCaptioned,
  onWalk,
}: Listing & { readonly operands: readonly OperandUse[]; readonly isCaptioned: boolean }): ReactNode {
  if (operands.length === 0) return null;
  const inOrder = operands.toSorted((a, b) => Number(a.isSetting) - Number(b.isSetting));
  return (
    <ul className={styles.operands} aria-label="Operands">
      {isCaptioned && <li className={styles.aside}>Made from</li>}
      {inOrder.map((operand, place) => (
        <Operand key={place} operand={operand} brief={brief} onWalk={onWalk} />
      ))}
    </ul>
  );
}
