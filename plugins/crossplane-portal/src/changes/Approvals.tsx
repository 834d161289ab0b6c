import type { Change } from '@crossplane-portal/plugin-crossplane-portal-common';
import Box from '@mui/material/Box';
import Stack from '@mui/material/Stack';
import { Approvers } from '../preview/ApprovalNeeded';
import { useT } from '../translation';
import { Pill } from '../ui/Pill';
import { RelativeTime } from '../ui/RelativeTime';
import { changePillStyles } from './ChangeBadge';
import { Remark } from './Remark';
import { actorName } from './wording';

const list = {
  m: 0,
  p: 0,
  gap: 2,
  listStyle: 'none',
  typography: 'body2',
  overflowWrap: 'anywhere',
};

/** What each policy asks for, and whether it has that. */
export function Approvals({ change }: { change: Change }) {
  const t = useT();
  const waits = change.state === 'awaiting-approval';
  return (
    <Stack component="ul" sx={list}>
      {change.approvals.map(({ policy, message, approvers, approvedBy }) => (
        <Stack key={policy} component="li" gap={0.75} alignItems="flex-start">
          <span title={policy}>{message}</span>
          {approvedBy ? (
            <Pill outlined {...changePillStyles.applied}>
              {t('changes.approval.given', { who: actorName(approvedBy, t) })}
            </Pill>
          ) : (
            <>
              {waits && <Approvers approvers={approvers} />}
              <Pill
                outlined
                {...changePillStyles[waits ? 'awaiting-approval' : 'withdrawn']}
              >
                {t(`changes.approval.${waits ? 'awaited' : 'missing'}`)}
              </Pill>
            </>
          )}
        </Stack>
      ))}
    </Stack>
  );
}

export function Decisions({ change }: { change: Change }) {
  const t = useT();
  return (
    <Stack component="ol" sx={list}>
      {change.decisions.map(({ by, decision, at, comment }, index) => (
        <Stack key={index} component="li" gap={0.75}>
          <div>
            {t(`changes.decided.${decision}`, { who: actorName(by, t) })}
            <Box component="span" color="text.secondary">
              {' · '}
              <RelativeTime time={at} />
            </Box>
          </div>
          <Remark text={comment} />
        </Stack>
      ))}
    </Stack>
  );
}
