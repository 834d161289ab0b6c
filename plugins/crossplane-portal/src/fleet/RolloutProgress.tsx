import type {
  MoveState,
  Rollout,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import Box from '@mui/material/Box';
import Stack from '@mui/material/Stack';
import { Remark } from '../changes/Remark';
import { useT } from '../translation';
import { shortRef } from '../ui/entityRefs';
import { Facts, type Fact } from '../ui/Facts';
import { Panel } from '../ui/Panel';
import { fillOf } from '../ui/Pill';
import { spanText, timeText } from '../ui/timeText';
import { MoveBadge, movePillStyles } from './badges';
import { SCOPE_KEYS } from './ScopeFields';

const STATES = Object.keys(movePillStyles) as MoveState[];

export function RolloutProgress({ rollout }: { rollout: Rollout }) {
  const { kind, state, counts, step, waves, scope, steeredBy, reason } =
    rollout;
  const t = useT();
  const present = STATES.filter(one => counts[one]);
  const doing = step && t(`fleet.rollout.step.${step.type}`);
  const isUnderWay =
    ['running', 'paused', 'halted'].includes(state) && waves.length > 0;
  const plan: Fact[] = [
    [
      t('fleet.rollout.wave'),
      isUnderWay
        ? t('fleet.rollout.waveOf', {
            wave: String(rollout.wave),
            waves: String(waves.length),
          })
        : undefined,
    ],
    [t('fleet.rollout.waves'), waves.join(', ') || undefined],
    [t('fleet.rollout.soak'), spanText(rollout.soakSeconds * 1000)],
  ];

  return (
    <Panel title={t('fleet.rollout.progress')}>
      <Stack gap={2}>
        <Stack aria-hidden direction="row" gap="2px" height={20}>
          {present.map(one => {
            const bgcolor = fillOf(movePillStyles[one].tone);
            return (
              <Box
                key={one}
                sx={{
                  flex: counts[one],
                  minWidth: 6,
                  borderRadius: '3px',
                  bgcolor,
                }}
              />
            );
          })}
        </Stack>
        <Stack direction="row" flexWrap="wrap" gap={1}>
          {present.map(one => (
            <MoveBadge key={one} state={one} kind={kind} count={counts[one]} />
          ))}
        </Stack>
        <Facts
          facts={[
            [
              t('fleet.rollout.now'),
              doing && step.until
                ? t('fleet.rollout.until', {
                    step: doing,
                    time: timeText(step.until),
                  })
                : doing,
            ],
            // A hold and a rollback have no waves and no soak.
            ...(kind === 'rollout' && !rollout.rollingBack ? plan : []),
            ...SCOPE_KEYS.map((key): Fact => [
              t(`fleet.scope.${key}`),
              scope[key]?.map(shortRef).join(', '),
            ]),
            [t('fleet.rollout.steeredBy'), steeredBy && shortRef(steeredBy)],
          ]}
        />
        <Remark text={reason} />
      </Stack>
    </Panel>
  );
}
