import { memo, useCallback, useDeferredValue, useEffect, useRef } from 'react';
import type { ReactNode } from 'react';
import type { CompareOptions } from '../../../engine/api';
import type { CompareSource } from '../../../workers/compare.worker';
import { openProgram } from '../../../state/navigation';
import { useAnswer } from '../../../state/use-answer';
import { detailClient } from '../../../workers/compare-client';
import { Button, Callout, CopyButton, Section } from '../../ui';
import { BlockElements } from './BlockElements';
import styles from './detail.module.css';
import { ScaleGrid } from './ScaleGrid';
import { ValueHistogram } from './ValueHistogram';

interface RowDetailProps {
  /** A new object each time that the user opens a row; its pictures are then brought into view. */
  readonly opened: { readonly id: string } | undefined;
  readonly input: CompareSource;
  readonly options: CompareOptions;
  readonly id: string;
  /** Null for the worst. */
  readonly block: number | null;
  readonly onOpenBlock: (block: number | null) => void;
}

export const RowDetail = memo(function RowDetail({
  opened,
  input,
  options,
  id,
  block,
  onOpenBlock,
}: RowDetailProps): ReactNode {
  const ask = useCallback(
    () => detailClient.ask(input, 'view', id, options, block ?? undefined),
    [input, id, options, block],
  );
  const { data, error } = useAnswer(ask);
  const view = useDeferredValue(data);
  const pictures = useRef<HTMLDivElement>(null);
  const revealed = useRef(opened);
  useEffect(() => {
    if (opened === revealed.current || opened?.id !== view?.id) return;
    revealed.current = opened;
    pictures.current?.scrollIntoView({ block: 'nearest' });
  }, [opened, view]);
  if (error !== undefined) return <Callout tone="danger">The row could not be opened: {error}.</Callout>;
  if (!view) return null;
  const { program } = view;
  const actions = (
    <>
      {view.block.block !== view.worstBlock && (
        <Button small onClick={() => onOpenBlock(null)}>
          Go to the worst block
        </Button>
      )}
      <CopyButton small text={view.text}>
        Copy its id
      </CopyButton>
      {program !== undefined && (
        <Button small onClick={() => openProgram({ source: program })}>
          Open as a TOSA program
        </Button>
      )}
    </>
  );
  return (
    <>
      <Section title={view.title} actions={actions}>
        <div ref={pictures} className={styles.pictures}>
          <ScaleGrid view={view} onOpen={onOpenBlock} />
          <ValueHistogram view={view} />
        </div>
      </Section>
      <BlockElements view={view} />
    </>
  );
});
