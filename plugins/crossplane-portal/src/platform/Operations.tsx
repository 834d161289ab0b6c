import {
  namespacedName,
  toYaml,
  type ObjectName,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { healthPillStyles } from '../status/badges';
import { useT } from '../translation';
import { CodeBlock } from '../ui/CodeBlock';
import { Disclosure } from '../ui/Disclosure';
import { Pill } from '../ui/Pill';
import { RelativeTime } from '../ui/RelativeTime';
import { Loaded } from '../ui/states';
import { usePlatform } from './hooks';
import { TablePanel } from './TablePanel';

const { updating, ready, failing, paused, provisioning } = healthPillStyles;
const pillStyles = {
  running: updating,
  succeeded: ready,
  failed: failing,
  active: ready,
  paused,
  pending: provisioning,
};

function describeObject(object: ObjectName | undefined): string | undefined {
  return object && `${object.kind} ${namespacedName(object)}`;
}

export function Operations({ cluster }: { cluster: string }) {
  const t = useT();
  return (
    <Loaded query={usePlatform(cluster)}>
      {({ operations, usages }) => (
        <>
          <TablePanel
            title={t('platform.operations.title')}
            none={t('platform.empty.operations')}
            {...operations}
            columns={{
              [t('platform.name')]: ({ name }) => name,
              [t('platform.kind')]: ({ kind }) => kind,
              [t('platform.operations.trigger')]: ({ trigger, startedBy }) =>
                trigger ?? startedBy,
              [t('platform.state')]: ({ outcome }) => (
                <Pill {...pillStyles[outcome]}>
                  {t(`platform.operations.outcome.${outcome}`)}
                </Pill>
              ),
              [t('platform.operations.lastRun')]: ({
                kind,
                createdAt,
                lastRun,
              }) => {
                const time = kind === 'Operation' ? createdAt : lastRun;
                return time && <RelativeTime time={time} />;
              },
              [t('platform.operations.failures')]: ({ failures }) =>
                failures || '',
              [t('platform.details')]: ({ message, outputs }) => (
                <>
                  {message}
                  {outputs.map(({ step, output }) => (
                    <Disclosure
                      key={step}
                      label={t('platform.operations.output', { step })}
                    >
                      <CodeBlock
                        label={t('platform.operations.output', { step })}
                        text={toYaml(output)}
                      />
                    </Disclosure>
                  ))}
                </>
              ),
            }}
          />
          <TablePanel
            title={t('platform.operations.usages')}
            none={t('platform.empty.usages')}
            {...usages}
            columns={{
              [t('platform.name')]: namespacedName,
              [t('platform.kind')]: ({ kind }) => kind,
              [t('platform.operations.protects')]: ({ of }) =>
                describeObject(of),
              [t('platform.operations.because')]: ({ by, reason }) =>
                describeObject(by) ?? reason,
            }}
          />
        </>
      )}
    </Loaded>
  );
}
