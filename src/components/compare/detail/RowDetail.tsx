import { Suspense, lazy, useCallback } from 'react';
import type { ReactNode, Ref } from 'react';
import type { CompareInput, CompareOptions } from '../../../engine/api';
import { DEFAULT_RELEASE } from '../../../engine/api/constants';
import { openProgram } from '../../../state/navigation';
import { updateView, useView } from '../../../state/store';
import { useAnswer } from '../../../state/use-answer';
import { detailClient } from '../../../workers/compare-client';
import { Button, Callout, Section } from '../../ui';
import { BlockElements } from './BlockElements';
import styles from './detail.module.css';
import { ScaleGrid } from './ScaleGrid';

const ValueHistogram = lazy(() => import('./ValueHistogram'));

interface RowDetailProps {
  /** Is given the row's two pictures. */
  readonly ref: Ref<HTMLDivElement>;
  readonly input: CompareInput;
  readonly options: CompareOptions;
  readonly id: string;
}

const openBlock = (block: number | null): void => updateView('compare', { block });

export function RowDetail({ ref, input, options, id }: RowDetailProps): ReactNode {
  const { block } = useView('compare');
  const ask = useCallback(
    () => detailClient.ask(input, 'view', id, options, block ?? undefined),
    [input, id, options, block],
  );
  const { data: view, error } = useAnswer(ask);
  if (error !== undefined) return <Callout tone="danger">The row could not be opened: {error}.</Callout>;
  if (!view) return null;
  const { program } = view;
  const actions = (
    <>
      {view.block.block !== view.worstBlock && (
        <Button small onClick={() => openBlock(null)}>
          Go to the worst block
        </Button>
      )}
      {program !== undefined && (
        <Button small onClick={() => openProgram({ source: program, release: DEFAULT_RELEASE })}>
          Open as a TOSA program
        </Button>
      )}
    </>
  );
  return (
    <>
      <Section title={view.title} actions={actions}>
        <div ref={ref} className={styles.pictures}>
          <ScaleGrid view={view} onOpen={openBlock} />
          <Suspense>
            <ValueHistogram view={view} />
          </Suspense>
        </div>
      </Section>
      <BlockElements view={view} />
    </>
  );
}
