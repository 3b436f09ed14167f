import { Download } from 'lucide-react';
import { useCallback, useState } from 'react';
import type { ReactNode } from 'react';
import { ARE_LINKS_LOCAL, linkFor, permalink } from '../../state/address';
import { writeDocumentFile } from '../../state/document-file';
import { embedLink } from '../../state/embed';
import { LONGEST_LINK } from '../../state/link/fragment';
import type { Link } from '../../state/link/fragment';
import { withRecordedFigures } from '../../state/recorded';
import { asCaptured } from '../../state/steps';
import { notify, useStore } from '../../state/store';
import { useAnswer } from '../../state/use-answer';
import { dataIn, isMissing } from '../../workers/data-by-hash';
import { listData } from '../documents/data-names';
import { gatherReview } from '../export/gather-review';
import { reviewMarkdown } from '../export/review-markdown';
import { Button, Callout, Caption, Checkbox, CopyButton, Row, TextField, download, plural } from '../ui';
import styles from './share.module.css';

/** A GitHub comment holds 65,536 characters. */
const LONGEST_PORTABLE_LINK = 64_000;

async function makeAndCopyLink(isAsCaptured: boolean): Promise<{ link: Link | undefined; copied: boolean }> {
  const link = await (isAsCaptured ? linkFor(asCaptured(useStore.getState().document)) : permalink());
  if (link === undefined) return { link, copied: false };
  try {
    await navigator.clipboard.writeText(link.href);
    return { link, copied: true };
  } catch {
    return { link, copied: false };
  }
}

async function iframeSnippet(isAsCaptured: boolean): Promise<string> {
  const { document } = useStore.getState();
  const link = await linkFor(isAsCaptured ? asCaptured(document) : document);
  if (link === undefined) throw new Error('this document is too large for a link');
  // An embedded page does not look in the visitor's storage, so it would never have the data.
  if (link.leftOut.length > 0) throw new Error(`${listData(link.leftOut)} does not fit in a link`);
  const escaped = (text: string): string => text.replace(/[&"<>]/g, (character) => `&#${character.charCodeAt(0)};`);
  const title = escaped(document.title.trim() || 'Narrowcast');
  return `<iframe src="${escaped(embedLink(link.href))}" title="${title}" width="100%" height="600" loading="lazy" style="border: 1px solid #8886"></iframe>`;
}

function Option({ caption, children }: { readonly caption: string; readonly children: ReactNode }): ReactNode {
  return (
    <div className={styles.option}>
      {children}
      <Caption>{caption}</Caption>
    </div>
  );
}

function ShareLink({ isAsCaptured }: { readonly isAsCaptured: boolean }): ReactNode {
  const { data, error, pending } = useAnswer(useCallback(() => makeAndCopyLink(isAsCaptured), [isAsCaptured]));
  if (error !== undefined) return <Callout tone="danger">No link could be made: {error}</Callout>;
  if (!data || pending) return <Caption>Making the link…</Caption>;
  const { link, copied } = data;
  if (link === undefined) {
    return (
      <Callout tone="warning">
        This document is too large for a link, whose limit is {plural(LONGEST_LINK, 'character')}. The file holds the
        same text, data, settings and selection.
      </Callout>
    );
  }
  const { href, leftOut } = link;
  const tooLarge = leftOut.filter((piece) => !isMissing(piece));
  return (
    <>
      <strong>{copied ? 'Link copied' : 'Link to this view'}</strong>
      <Row>
        <TextField label="Link" hideLabel readOnly width={32} value={href} onFocus={(event) => event.target.select()} />
        <CopyButton text={href}>Copy</CopyButton>
      </Row>
      <Caption>
        The link itself holds the text, {leftOut.length === 0 && 'inputs, '}settings, selection, notes and steps (
        {plural(href.length, 'character')}). Nothing is uploaded.
      </Caption>
      {ARE_LINKS_LOCAL && (
        <Callout tone="neutral">
          This link opens only on this machine. Others can paste it into their own Narrowcast, with My work › Open a
          link.
        </Callout>
      )}
      {tooLarge.length > 0 && (
        <Callout tone="warning">
          The link does not hold {listData(tooLarge)}: that is too large for a link, whose limit is{' '}
          {plural(LONGEST_LINK, 'character')}. Another browser will ask for it. The file below holds everything.
        </Callout>
      )}
      {href.length > LONGEST_PORTABLE_LINK && (
        <Callout tone="warning">
          Past {plural(LONGEST_PORTABLE_LINK, 'character')}, a link is too large for most comments and chats. Send the
          file instead.
        </Callout>
      )}
    </>
  );
}

function DownloadButton(): ReactNode {
  const [isPacking, setIsPacking] = useState(false);
  async function pack(): Promise<void> {
    setIsPacking(true);
    try {
      const file = await writeDocumentFile(withRecordedFigures(useStore.getState().document));
      download(file.name, file);
    } catch (error) {
      notify(`The document could not be written as a file: ${(error as Error).message}.`);
    }
    setIsPacking(false);
  }
  return (
    <Button once aria-busy={isPacking} onClick={() => isPacking || void pack()}>
      <Download aria-hidden /> {isPacking ? 'Packing the data…' : 'Download as a file'}
    </Button>
  );
}

export default function ShareOptions(): ReactNode {
  const missing = dataIn(useStore((state) => state.document)).filter(isMissing);
  const hasSteps = useStore(({ document }) => document.steps.length > 0);
  const [isAsShown, setAsShown] = useState(false);
  const isAsCaptured = hasSteps && !isAsShown;
  return (
    <div className={styles.share}>
      <ShareLink isAsCaptured={isAsCaptured} />
      {hasSteps && (
        <Option caption="Otherwise it opens at the first step, with each step as it was captured.">
          <Checkbox label="Open at this step, with my changes" checked={isAsShown} onChange={setAsShown} />
        </Option>
      )}
      {missing.length > 0 && (
        <Callout tone="warning">
          Neither the link nor the file holds {listData(missing)}, which this browser does not have.
        </Callout>
      )}
      <Option caption="The snippet, verdict, results and link, for a review thread.">
        <CopyButton text={async () => reviewMarkdown(await gatherReview())}>Copy as Markdown</CopyButton>
      </Option>
      <Option caption="An iframe of this view, for a blog or a slide.">
        <CopyButton text={() => iframeSnippet(isAsCaptured)}>Copy embed code</CopyButton>
      </Option>
      <Option caption="It holds the data too. Reopen it with My work › Open file…">
        <DownloadButton />
      </Option>
    </div>
  );
}
