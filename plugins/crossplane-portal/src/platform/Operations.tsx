import {
  toYaml,
  type ObjectName,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { healthLooks } from '../status/badges';
import { Ago } from '../ui/Ago';
import { CodeBlock } from '../ui/CodeBlock';
import { Pill } from '../ui/Pill';
import { Loaded } from '../ui/states';
import { useT } from '../translation';
import { usePlatform } from './hooks';
import { placeOf, Section } from './Section';

const { updating, ready, failing, paused, provisioning } = healthLooks;
const looks = {
  running: updating,
  succeeded: ready,
  failed: failing,
  active: ready,
  paused,
  pending: provisioning,
};

function named(object: ObjectName | undefined): string | undefined {
  return object && `${object.kind} ${placeOf(object)}`;
}

export function Operations({ cluster }: { cluster: string }) {
  const t = useT();
  return (
    <Loaded query={usePlatform(cluster)}>
      {({ operations, usages }) => (
        <>
          <Section
            title={t('platform.operations.title')}
            {...operations}
            columns={{
              [t('platform.name')]: ({ name }) => name,
              [t('platform.kind')]: ({ kind }) => kind,
              [t('platform.operations.trigger')]: ({ trigger, startedBy }) =>
                trigger ?? startedBy,
              [t('platform.state')]: ({ outcome }) => (
                <Pill {...looks[outcome]}>
                  {t(`platform.operations.outcome.${outcome}`)}
                </Pill>
              ),
              [t('platform.operations.lastRun')]: ({
                kind,
                createdAt,
                lastRun,
              }) => {
                const time = kind === 'Operation' ? createdAt : lastRun;
                return time && <Ago time={time} />;
              },
              [t('platform.operations.failures')]: ({ failures }) =>
                failures || '',
              [t('platform.details')]: ({ message, outputs }) => (
                <>
                  {message}
                  {outputs.map(({ step, output }) => (
                    <details key={step}>
                      <summary>
                        {t('platform.operations.output', { step })}
                      </summary>
                      <CodeBlock
                        label={t('platform.operations.output', { step })}
                        text={toYaml(output)}
                      />
                    </details>
                  ))}
                </>
              ),
            }}
          />
          <Section
            title={t('platform.operations.usages')}
            {...usages}
            columns={{
              [t('platform.name')]: placeOf,
              [t('platform.kind')]: ({ kind }) => kind,
              [t('platform.operations.protects')]: ({ of }) => named(of),
              [t('platform.operations.because')]: ({ by, reason }) =>
                named(by) ?? reason,
            }}
          />
        </>
      )}
    </Loaded>
  );
}
