import { Pipette } from 'lucide-react';
import type { ReactNode } from 'react';
import { findFormat } from '../../engine/formats';
import { useQuery, useSelection } from '../../state/run-hooks';
import { Button, Hint, printCoordinates } from '../ui';
import styles from './formats.module.css';
import { showCode } from './subject';

/** Takes the format and bits of the element that is selected in the program. */
export function LoadSelected(): ReactNode {
  const { run, value, element } = useSelection();
  const hasElement = value !== undefined && !value.shape.includes(0);
  const { data, pending } = useQuery(run, 'elementCode', hasElement ? { valueId: value.id, element } : undefined);
  if (!hasElement) return null;
  const format = data && findFormat(data.formatName);
  const withoutScale = value.blockScaled ? ", without its block's scale" : '';
  return (
    <Hint text={`Show the bits of the element selected in the program${withoutScale}`}>
      <Button small disabled={pending || !format} onClick={() => format && showCode(format, data.code)}>
        <Pipette aria-hidden />
        <span className={styles.elementName}>
          Load {value.name}
          {printCoordinates(value.shape, element)}
        </span>
      </Button>
    </Hint>
  );
}
