import { CircleCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ActiveTarget, Inspection } from '../../engine/api';
import { updateDocument, useStore } from '../../state/store';
import { describeUnchecked, describeUnjudged } from '../shell/verdict';
import { Button, Callout, plural } from '../ui';
import { acceptingReleases } from './fixes';
import styles from './problems.module.css';
import { runFailure } from './run-failure';

const ORIGINS: Record<ActiveTarget['origin'], string> = {
  chosen: 'the chosen target',
  'run-line': "the RUN line's target",
  attribute: "the module's tosa.target_env",
};

function describeValidation({ origin, target: { version, level, profiles, extensions } }: ActiveTarget): string {
  const features = [...profiles, ...extensions];
  return `Validated against ${ORIGINS[origin]}: TOSA ${version}, level ${level}${features.map((name) => `, ${name}`).join('')}.`;
}

export function AllClear({
  inspection: { problems, unchecked, unjudged, functions, target },
}: {
  readonly inspection: Inspection;
}): ReactNode {
  const release = useStore(({ document }) => document.release);
  const isEmpty = useStore(({ inspectedSource }) => !/\S/.test(inspectedSource));
  const clear = useStore(runFailure) ? 'No errors in the text' : 'No problems';
  const verdict = problems.length > 0 ? `The test passes: ${plural(problems.length, 'expected error')} met` : clear;
  if (isEmpty) return <p className={styles.aside}>Nothing to check yet. Type or paste MLIR, or open an example.</p>;
  const caveat =
    unjudged.length > 0 ? describeUnjudged(unjudged) : unchecked.length > 0 && describeUnchecked(unchecked.length);
  return (
    <div className={styles.clear}>
      <CircleCheck aria-hidden />
      <div>
        <p className={styles.verdict}>{caveat || verdict}</p>
        <p className="muted">
          Checked {unjudged.length > 0 && 'the rest of '}
          {plural(functions.length, 'function')} as mlir-opt of {release} would.{' '}
          {target
            ? describeValidation(target)
            : 'No target is set, so profiles, extensions and levels were not checked.'}
        </p>
      </div>
    </div>
  );
}

export function ReleaseOffer(): ReactNode {
  const chosen = useStore(({ document }) => document.release);
  const accepting = acceptingReleases(
    useStore((state) => state.verdicts),
    chosen,
  );
  const [nearest] = accepting;
  if (nearest === undefined) return null;
  return (
    <div className={styles.offer}>
      <Callout
        action={
          <Button small onClick={() => updateDocument({ release: nearest })}>
            Switch to {nearest}
          </Button>
        }
      >
        {chosen} refuses this text; {new Intl.ListFormat('en-GB').format(accepting)}{' '}
        {accepting.length > 1 ? 'accept' : 'accepts'} it.
      </Callout>
    </div>
  );
}

export function SkippedPasses({ passes }: { readonly passes: readonly string[] }): ReactNode {
  if (passes.length === 0) return null;
  return (
    <p className={styles.aside}>
      Not run from the RUN line: <code>{passes.map((name) => `-${name}`).join(' ')}</code>. Narrowcast verifies and
      validates; it runs no other pass.
    </p>
  );
}
