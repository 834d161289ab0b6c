import type { PolicyMatch } from '@crossplane-portal/plugin-crossplane-portal-common';
import ApprovalIcon from '@mui/icons-material/HowToRegOutlined';
import Stack from '@mui/material/Stack';
import { useT } from '../translation';
import { shortRef } from '../ui/entityRefs';
import { Notice } from '../ui/Notice';
import { asksApproval } from './verdict';

export function Approvers({ approvers = [] }: { approvers?: string[] }) {
  const t = useT();
  return approvers.length ? (
    <div>
      {t('changes.approval.from')}{' '}
      <strong>{approvers.map(shortRef).join(', ')}</strong>
    </div>
  ) : null;
}

/** Says who must approve a change, before it is sent. Each policy needs an approval of its own. */
export function ApprovalNeeded({ policies }: { policies?: PolicyMatch[] }) {
  const t = useT();
  const asking = policies?.filter(asksApproval) ?? [];
  if (!asking.length) return null;
  return (
    <Notice
      severity="warning"
      icon={<ApprovalIcon fontSize="inherit" />}
      title={t('changes.approval.needed')}
    >
      <Stack gap={1}>
        {asking.map(({ name, message, approvers }) => (
          <div key={name}>
            {message}
            <Approvers approvers={approvers} />
          </div>
        ))}
        {t('changes.approval.rule')}
      </Stack>
    </Notice>
  );
}
