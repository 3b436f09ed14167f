import { Dices } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ArgumentSetting } from '../../engine/api';
import { standInsAmong } from '../../engine/api/constants';
import { FIRST_EXAMPLE } from '../../examples';
import { openProgram } from '../../state/navigation';
import { useQuery } from '../../state/run-hooks';
import { updateDocument, useStore } from '../../state/store';
import { describeRunStatus, isFollowing } from '../shell/run-status';
import { Button, Callout, Caption, NumberField, Row } from '../ui';
import { ArgumentRow } from './ArgumentRow';
import styles from './inputs.module.css';
import { PREVIEW_BARS } from './Preview';
import { discardSettings, settingOf } from './settings';
import { WeightsSection } from './WeightsSection';

/** The generator keeps 32 bits of its seed. */
const SEED_COUNT = 2 ** 32;

function SeedControls(): ReactNode {
  const seed = useStore(({ document }) => document.seed);
  return (
    <Row>
      <NumberField
        label="Seed"
        integer
        min={0}
        max={SEED_COUNT - 1}
        value={seed}
        onChange={(to) => updateDocument({ seed: to })}
      />
      <Button onClick={() => updateDocument({ seed: (seed + 1) % SEED_COUNT })}>
        <Dices aria-hidden /> Next seed
      </Button>
      <Caption>Drop a file on an argument to use your own data.</Caption>
    </Row>
  );
}

function NoArguments({ children }: { readonly children: ReactNode }): ReactNode {
  return (
    <Callout
      action={
        <Button small onClick={() => openProgram({ ...FIRST_EXAMPLE.document, lowerPane: 'inputs' })}>
          Open an example with inputs
        </Button>
      }
    >
      {children}
    </Callout>
  );
}

/** They outlive their names, so that a slip in the text loses nothing, but they lengthen the link. */
function LeftOver({ settings }: { readonly settings: readonly ArgumentSetting[] }): ReactNode {
  if (settings.length === 0) return null;
  return (
    <Callout
      tone="neutral"
      action={
        <Button small onClick={() => discardSettings(settings)}>
          Discard
        </Button>
      }
    >
      Settings are kept for {settings.map(({ name, functionId }) => `${name} of @${functionId}`).join(', ')}, which the
      text no longer has.
    </Callout>
  );
}

export default function InputsPane(): ReactNode {
  const run = useStore((state) => state.run);
  const status = useStore((state) => state.runStatus);
  const functions = useStore(({ inspection }) => inspection?.functions);
  const settings = useStore(({ document }) => document.inputs.arguments);
  const { data, error } = useQuery(run, 'describeInputs', { mostBars: PREVIEW_BARS });
  if (!data) {
    return (
      <div className={styles.pane}>
        {isFollowing(status) && <Caption>{error ?? 'The arguments are listed once the function has run.'}</Caption>}
        {!isFollowing(status) && <NoArguments>{describeRunStatus(status, run)}.</NoArguments>}
      </div>
    );
  }
  const { functionId } = data;
  const hasStandIns = standInsAmong(run?.report.constants ?? []).length > 0;
  const isLeftOver = (setting: ArgumentSetting): boolean =>
    setting.functionId === functionId
      ? !data.arguments.some(({ name }) => name === setting.name)
      : functions?.every(({ id }) => id !== setting.functionId) === true;
  return (
    <div className={styles.pane}>
      {!isFollowing(status) && (
        <Callout tone="neutral">
          {describeRunStatus(status, run)}. These are the arguments of the last run, of @{functionId}.
        </Callout>
      )}
      <WeightsSection />
      {data.arguments.length === 0 && !hasStandIns ? (
        <NoArguments>@{functionId} has no arguments. Add one to its signature to choose its values here.</NoArguments>
      ) : (
        <div>
          {data.arguments.map((argument) => (
            <ArgumentRow
              key={`${functionId} ${argument.name}`}
              argument={argument}
              setting={settingOf(settings, { functionId, name: argument.name })}
            />
          ))}
          <SeedControls />
        </div>
      )}
      {isFollowing(status) && <LeftOver settings={settings.filter(isLeftOver)} />}
    </div>
  );
}
