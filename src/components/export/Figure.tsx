import { ImageDown } from 'lucide-react';
import { use, useRef } from 'react';
import type { ReactNode } from 'react';
import { BasisContext, joinBases } from '../../state/basis';
import { notify } from '../../state/store';
import { Button, Menu, MenuItem, classNames } from '../ui';
import styles from './figure.module.css';
import type { ImageKind } from './save-figure';

interface FigureProps {
  /** Heads the saved image and names its file, so it must make sense away from the panel. */
  readonly title: string;
  /** Data and settings of this figure alone. The image lists them after those of the `Based` around it. */
  readonly facts?: readonly string[];
  /** Lays out the children, in place of the usual column. */
  readonly className?: string;
  /** The picture with its legend. Form controls, and whatever has `data-screen-only`, are left out of the image. */
  readonly children: ReactNode;
}

/** Lets a chart, grid or bit layout be saved as an image. */
export function Figure({ title, facts, className = styles.column, children }: FigureProps): ReactNode {
  const frame = useRef<HTMLDivElement>(null);
  const basis = use(BasisContext);
  const save = (kind: ImageKind): void => {
    const figure = frame.current!;
    // The menu closes with the pointer over the figure, whose hover marks must not be saved.
    figure.style.pointerEvents = 'none';
    void import('./save-figure')
      .then(({ saveFigure }) => saveFigure(figure, title, joinBases(basis, { facts }), kind))
      .catch((error: Error) => notify(`The figure could not be saved: ${error.message}`))
      .finally(() => figure.style.removeProperty('pointer-events'));
  };
  return (
    <div ref={frame} className={classNames(styles.figure, className)}>
      {children}
      <Menu
        trigger={
          <Button
            small
            className={styles.save}
            aria-label={`Save figure: ${title}`}
            title="Save as an image"
            data-screen-only
          >
            <ImageDown aria-hidden />
          </Button>
        }
      >
        <MenuItem title="Save as SVG" onSelect={() => save('svg')} />
        <MenuItem title="Save as PNG" onSelect={() => save('png')} />
      </Menu>
    </div>
  );
}
