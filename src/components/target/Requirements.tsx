import { Fragment, useState } from 'react';
import type { ReactNode } from 'react';
import type { Alternatives, CauseGroup, Feature, ProgramRequirement } from '../../engine/api';
import { revealInEditor } from '../../state/store';
import { Hint, LinkButton, Section, Table } from '../ui';
import { FEATURE_NOTES } from './feature-notes';
import { Status } from './Status';
import styles from './target.module.css';
import { useRelease } from './use-active-target';

const CAUSES_AT_FIRST = 4;

function FeatureName({ feature, showsKind }: { readonly feature: Feature; readonly showsKind: boolean }): ReactNode {
  const choices = useRelease()?.choices;
  const note =
    feature.kind === 'version' || feature.kind === 'level'
      ? FEATURE_NOTES[feature.name]
      : choices?.[`${feature.kind}s`].find(({ name }) => name === feature.name)?.summary;
  return (
    <Hint text={note}>
      <button type="button" className={styles.feature}>
        {showsKind && <span className="muted">{feature.kind} </span>}
        <code>{feature.name}</code>
      </button>
    </Hint>
  );
}

function Condition({ alternatives }: { readonly alternatives: Alternatives }): ReactNode {
  if (alternatives.length === 0) return 'Not in any target';
  const isOfOneKind = new Set(alternatives.flat().map(({ kind }) => kind)).size === 1;
  return alternatives.map((features, way) =>
    features.map((feature, i) => (
      <Fragment key={`${way} ${i}`}>
        {i > 0 ? ' and ' : way > 0 && ' or '}
        <FeatureName feature={feature} showsKind={way + i === 0 || !isOfOneKind} />
      </Fragment>
    )),
  );
}

function Cause({ cause, spelledOut }: { readonly cause: CauseGroup; readonly spelledOut: boolean }): ReactNode {
  const { op, reason, count, ranges } = cause;
  const places = ranges.map((range, i) => (
    <Hint key={i} text={reason}>
      <LinkButton aria-label={`${op} on line ${range.start.line}`} onClick={() => revealInEditor(range)}>
        {i === 0 && op.replace('tosa.', '')}:{range.start.line}
      </LinkButton>
    </Hint>
  ));
  return (
    <li className={spelledOut ? styles.spelledOut : undefined}>
      {places}
      {count > ranges.length && <span className="muted">and {count - ranges.length} more </span>}
      {spelledOut && <span>{reason}</span>}
    </li>
  );
}

function Causes({ requirement }: { readonly requirement: ProgramRequirement }): ReactNode {
  const [showsAll, setShowsAll] = useState(false);
  const { causes, alternatives } = requirement;
  const shown = showsAll ? causes : causes.slice(0, CAUSES_AT_FIRST);
  return (
    <ul className={styles.causes}>
      {shown.map((cause) => (
        <Cause key={cause.op + cause.reason} cause={cause} spelledOut={alternatives.length === 0} />
      ))}
      {causes.length > CAUSES_AT_FIRST && (
        <li>
          <LinkButton onClick={() => setShowsAll(!showsAll)}>
            {showsAll ? 'Show fewer' : `Show ${causes.length - CAUSES_AT_FIRST} more`}
          </LinkButton>
        </li>
      )}
    </ul>
  );
}

export function Requirements({
  title,
  requirements,
}: {
  readonly title: string;
  readonly requirements: readonly ProgramRequirement[];
}): ReactNode {
  return (
    <Section title={title}>
      <Table label="What the ops need">
        <thead className={styles.requirements}>
          <tr>
            <th>Needs</th>
            <th>Target</th>
            <th>Because of (op:line)</th>
          </tr>
        </thead>
        <tbody className={styles.requirements}>
          {requirements.map((requirement) => (
            <tr key={requirement.summary}>
              <th scope="row">
                <Condition alternatives={requirement.alternatives} />
              </th>
              <td>
                <Status met={requirement.met} possible={requirement.alternatives.length > 0} />
              </td>
              <td>
                <Causes requirement={requirement} />
              </td>
            </tr>
          ))}
        </tbody>
      </Table>
    </Section>
  );
}
