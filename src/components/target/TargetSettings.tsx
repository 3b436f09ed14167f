import { useCallback } from 'react';
import type { ReactNode } from 'react';
import type { ActiveTarget, ReleaseSummary, Target, TargetSetting, ValidationOptions } from '../../engine/api';
import { TOSA_LEVELS, TOSA_VERSIONS } from '../../engine/api/constants';
import { updateDocument, updateView, useStore, useView } from '../../state/store';
import { useAnswer } from '../../state/use-answer';
import { checkWorker } from '../../workers/check-client';
import { Button, Callout, Caption, Checkbox, CopyButton, Row, Segmented } from '../ui';
import { FEATURE_NOTES } from './feature-notes';
import { Flags } from './Flags';
import styles from './settings.module.css';
import { useActiveTarget, useRelease } from './use-active-target';

const KINDS = [
  { value: 'from-text', label: 'Follow the text' },
  { value: 'none', label: 'None' },
  { value: 'chosen', label: 'Chosen' },
] as const;

const OPTIONS: Record<keyof ValidationOptions, { readonly label: string; readonly summary: string }> = {
  strict: { label: 'Strict', summary: "Check each op's profile, extension and version." },
  allowInvalidTypes: { label: 'Any types', summary: 'Allow combinations of types that no target has.' },
  checkSignatures: { label: 'Signatures', summary: "Check functions' arguments and results too." },
};

function explainOrigin(kind: TargetSetting['kind'], active: ActiveTarget | undefined): string {
  if (kind === 'chosen') return 'The text is validated against this target, whatever its RUN line says.';
  if (kind === 'none') return 'The text is only verified, whatever its RUN line says.';
  if (!active) return 'The text has no -tosa-validate RUN line or tosa.target_env, so it is only verified.';
  const place = active.origin === 'run-line' ? 'RUN line' : 'tosa.target_env attribute';
  return `From the text's ${place}. A change below makes it your own and leaves the text alone.`;
}

function Option({ label, summary, ...rest }: Parameters<typeof Checkbox>[0] & { readonly summary: string }): ReactNode {
  const explained = (
    <>
      <span className={styles.name}>{label}</span> <span className={styles.summary}>{summary}</span>
    </>
  );
  return <Checkbox label={explained} {...rest} />;
}

function Group({ title, children }: { readonly title: string; readonly children: ReactNode }): ReactNode {
  return (
    <fieldset className={styles.group}>
      <legend>{title}</legend>
      {children}
    </fieldset>
  );
}

type Validation = Pick<ActiveTarget, 'target' | 'options'>;

const choose = ({ target, options }: Validation): void =>
  updateDocument({ target: { kind: 'chosen', target, options } });

function Fields({ release, target, options }: Validation & { readonly release: ReleaseSummary }): ReactNode {
  const { id, choices } = release;
  const ask = useCallback(
    () => checkWorker.call((remote) => remote.describeTarget(id, target, options)),
    [id, target, options],
  );
  const description = useAnswer(ask).data;
  const change = (changes: Partial<Target>): void => choose({ target: { ...target, ...changes }, options });
  const toggles = (list: 'profiles' | 'extensions', offered: ReleaseSummary['choices']['profiles']): ReactNode =>
    offered.map(({ name, summary }) => (
      <Option
        key={name}
        label={<code>{name}</code>}
        summary={summary}
        checked={target[list].includes(name)}
        onChange={(on) => change({ [list]: on ? [...target[list], name] : target[list].filter((had) => had !== name) })}
      />
    ));
  const foreign = target.extensions.filter((name) => !choices.extensions.some((known) => known.name === name));
  const dropForeign = (): void => change({ extensions: target.extensions.filter((name) => !foreign.includes(name)) });

  return (
    <>
      <div className={styles.fields}>
        <div className={styles.columns}>
          <div className={styles.choice}>
            <Segmented
              label="Version"
              value={target.version}
              choices={TOSA_VERSIONS}
              onChange={(version) => change({ version })}
            />
            <Caption>{FEATURE_NOTES[target.version]}</Caption>
          </div>
          <div className={styles.choice}>
            <Segmented
              label="Level"
              value={target.level}
              choices={TOSA_LEVELS}
              onChange={(level) => change({ level })}
            />
            <Caption>{FEATURE_NOTES[target.level]}</Caption>
          </div>
          <Group title="Profiles">{toggles('profiles', choices.profiles)}</Group>
          <Group title="Validation">
            {description?.optionKeys.map((key) => (
              <Option
                key={key}
                {...OPTIONS[key]}
                checked={options[key]}
                onChange={(on) => choose({ target, options: { ...options, [key]: on } })}
              />
            ))}
          </Group>
          {TOSA_VERSIONS.map((version) => (
            <Group key={version} title={`Extensions of ${version}`}>
              {toggles(
                'extensions',
                choices.extensions.filter((extension) => extension.version === version),
              )}
            </Group>
          ))}
        </div>
      </div>
      {foreign.length > 0 && (
        <Callout
          tone="neutral"
          action={
            <Button small onClick={dropForeign}>
              Remove
            </Button>
          }
        >
          {id} has no <code>{foreign.join(', ')}</code>: ignored here, and kept for other releases.
        </Callout>
      )}
      {description?.contradiction !== undefined && (
        <Callout tone="warning">This target contradicts itself. {description.contradiction}</Callout>
      )}
      {description && (
        <div className={styles.flags}>
          <Flags text={description.flags} />
          <CopyButton text={async () => (await ask()).flags}>Copy flags</CopyButton>
        </div>
      )}
    </>
  );
}

export default function TargetSettings(): ReactNode {
  const setting = useStore(({ document }) => document.target);
  const { lastChosen } = useView('target');
  const active = useActiveTarget();
  const release = useRelease();
  if (!release) return <Caption>Loading…</Caption>;
  const shown = setting.kind === 'chosen' ? setting : active;
  const switchTo = (kind: TargetSetting['kind']): void => {
    if (kind === setting.kind) return;
    if (kind === 'chosen') return choose(lastChosen ?? active ?? release.start);
    if (setting.kind === 'chosen') updateView('target', { lastChosen: setting });
    updateDocument({ target: { kind } });
  };
  return (
    <div className={styles.settings}>
      <Row>
        <Segmented label="Target" value={setting.kind} choices={KINDS} onChange={switchTo} />
      </Row>
      <Caption>{explainOrigin(setting.kind, active)}</Caption>
      {shown && <Fields release={release} target={shown.target} options={shown.options} />}
    </div>
  );
}
