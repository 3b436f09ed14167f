import { Download, Link } from 'lucide-react';
import type { ReactNode } from 'react';
import { DOCUMENT_FILE_NAME, writeDocumentFile } from '../../state/document-file';
import { LONGEST_LINK, permalink } from '../../state/navigation';
import { useStore } from '../../state/store';
import { useAnswer } from '../../state/use-answer';
import { Button, Callout, Caption, CopyButton, Popover, Row, TextField, download, plural } from '../ui';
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

function ShareFile(): ReactNode {
  return (
    <Row>
      <Button onClick={() => download(DOCUMENT_FILE_NAME, writeDocumentFile(useStore.getState().document))}>
        <Download aria-hidden /> Download as a file
      </Button>
      <Caption>Reopen it with My work › Open file…</Caption>
    </Row>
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
        <TextField label="Link" hideLabel readOnly width={36} value={link} onFocus={(event) => event.target.select()} />
        <CopyButton text={link}>Copy</CopyButton>
      </Row>
      <Caption>
        The link itself holds the text, inputs, settings and selection ({plural(link.length, 'character')}). Nothing is
        uploaded.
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

export function Share(): ReactNode {
  return (
    <Popover
      label="Share"
      trigger={
        <Button variant="primary">
          <Link aria-hidden /> Share
        </Button>
      }
    >
      <div className={styles.share}>
        <ShareLink />
        <ShareFile />
      </div>
    </Popover>
  );
}
