import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { DOCUMENT_FILE_NAME, writeDocumentFile } from '../../state/document-file';
import { embedLink } from '../../state/embed';
import { LONGEST_LINK } from '../../state/link/fragment';
import { linkTo, permalink } from '../../state/navigation';
import { useStore } from '../../state/store';
import { useAnswer } from '../../state/use-answer';
import { gatherReview } from '../export/gather-review';
import { reviewMarkdown } from '../export/review-markdown';
import { Button, Callout, Caption, CopyButton, Row, TextField, download, plural } from '../ui';
import styles from './share.module.css';

/** A GitHub comment holds 65,536 characters. */
const LONGEST_PORTABLE_LINK = 64_000;

async function makeAndCopyLink(): Promise<{ link: string | undefined; copied: boolean }> {
  const link = await permalink();
  if (link === undefined) return { link, copied: false };
  try {
    await navigator.clipboard.writeText(link);
    return { link, copied: true };
  } catch {
    return { link, copied: false };
  }
}

async function iframeSnippet(): Promise<string> {
  const { document } = useStore.getState();
  const link = await linkTo(document);
  if (link === undefined) throw new Error('this document is too large for a link');
  const escaped = (text: string): string => text.replace(/[&"<>]/g, (character) => `&#${character.charCodeAt(0)};`);
  const title = escaped(document.title.trim() || 'Narrowcast');
  return `<iframe src="${escaped(embedLink(link))}" title="${title}" width="100%" height="600" loading="lazy" style="border: 1px solid #8886"></iframe>`;
}

function Option({ caption, children }: { readonly caption: string; readonly children: ReactNode }): ReactNode {
  return (
    <div className={styles.option}>
      {children}
      <Caption>{caption}</Caption>
    </div>
  );
}

function ShareLink(): ReactNode {
  const { data, error } = useAnswer(makeAndCopyLink);
  if (error !== undefined) return <Callout tone="danger">No link could be made: {error}</Callout>;
  if (!data) return <Caption>Making the link…</Caption>;
  const { link, copied } = data;
  if (link === undefined) {
    return (
      <Callout tone="warning">
        This document is too large for a link, whose limit is {plural(LONGEST_LINK, 'character')}. The file holds the
        same text, data, settings and selection.
      </Callout>
    );
  }
  return (
    <>
      <strong>{copied ? 'Link copied' : 'Link to this view'}</strong>
      <Row>
        <TextField label="Link" hideLabel readOnly width={32} value={link} onFocus={(event) => event.target.select()} />
        <CopyButton text={link}>Copy</CopyButton>
      </Row>
      <Caption>
        The link itself holds the text, inputs, settings, selection, notes and steps ({plural(link.length, 'character')}
        ). Nothing is uploaded.
      </Caption>
      {link.length > LONGEST_PORTABLE_LINK && (
        <Callout tone="warning">
          Past {plural(LONGEST_PORTABLE_LINK, 'character')}, a link is too large for most comments and chats. Send the
          file instead.
        </Callout>
      )}
    </>
  );
}

export default function ShareOptions(): ReactNode {
  return (
    <div className={styles.share}>
      <ShareLink />
      <Option caption="The snippet, verdict, results and link, for a review thread.">
        <CopyButton text={async () => reviewMarkdown(await gatherReview())}>Copy as Markdown</CopyButton>
      </Option>
      <Option caption="An iframe of this view, for a blog or a slide.">
        <CopyButton text={iframeSnippet}>Copy embed code</CopyButton>
      </Option>
      <Option caption="Reopen it with My work › Open file…">
        <Button onClick={() => download(DOCUMENT_FILE_NAME, writeDocumentFile(useStore.getState().document))}>
          <Download aria-hidden /> Download as a file
        </Button>
      </Option>
    </div>
  );
}
