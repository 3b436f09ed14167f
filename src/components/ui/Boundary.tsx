import { Suspense } from 'react';
import type { ReactNode } from 'react';
import { ErrorBoundary } from 'react-error-boundary';
import type { FallbackProps } from 'react-error-boundary';
import { useStore } from '../../state/store';
import { Button } from './buttons';
import { Callout, Caption, Page } from './layout';

function Failure({ error, resetErrorBoundary }: FallbackProps): ReactNode {
  return (
    <Page>
      <Callout
        tone="danger"
        action={
          <Button small onClick={resetErrorBoundary}>
            Try again
          </Button>
        }
      >
        This part of the page failed: {(error as Error).message}. Your text and the other panels are not affected.
      </Callout>
    </Page>
  );
}

interface BoundaryProps {
  /** Shows nothing while loading. */
  readonly isQuiet?: boolean;
  readonly children: ReactNode;
}

/** Keeps one part's failure, or its loading, from the rest of the page. A change to the document tries it again. */
export function Boundary({ isQuiet, children }: BoundaryProps): ReactNode {
  const document = useStore((state) => state.document);
  const loading = (
    <Page>
      <Caption>Loading…</Caption>
    </Page>
  );
  return (
    <ErrorBoundary FallbackComponent={Failure} resetKeys={[document]}>
      <Suspense fallback={!isQuiet && loading}>{children}</Suspense>
    </ErrorBoundary>
  );
}
