import { Link } from 'lucide-react';
import type { ReactNode } from 'react';
import { permalink } from '../../state/navigation';
import { useAnswer } from '../../state/use-answer';
import { Button, Callout, Caption, CopyButton, Popover, Row, TextField, plural } from '../ui';

async function makeAndCopyLink(): Promise<{ link: string; copied: boolean }> {
  const link = await permalink();
  try {
    await navigator.clipboard.writeText(link);
    return { link, copied: true };
  } catch {
    return { link, copied: false };
  }
}

function ShareLink(): ReactNode {
  const { data, error } = useAnswer(makeAndCopyLink);
  if (error !== undefined) return <Callout tone="danger">No link could be made: {error}</Callout>;
  if (!data) return <Caption>Making the link…</Caption>;
  return (
    <>
      <strong>{data.copied ? 'Link copied' : 'Link to this view'}</strong>
      <Row>
        <TextField
          label="Link"
          hideLabel
          readOnly
          width={36}
          value={data.link}
          onFocus={(event) => event.target.select()}
        />
        <CopyButton text={data.link}>Copy</CopyButton>
      </Row>
      <Caption>
        The link itself holds the text, settings and selection ({plural(data.link.length, 'character')}). Nothing is
        uploaded.
      </Caption>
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
      <ShareLink />
    </Popover>
  );
}
