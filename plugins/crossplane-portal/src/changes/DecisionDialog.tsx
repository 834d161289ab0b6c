import type { Change } from '@crossplane-portal/plugin-crossplane-portal-common';
import Button from '@mui/material/Button';
import Typography from '@mui/material/Typography';
import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import { useChangeSettled } from '../api/changeHooks';
import { usePortalClient } from '../api/hooks';
import { partsToBe } from '../preview/verdict';
import { useT } from '../translation';
import { FormDialog } from '../ui/FormDialog';
import { Note } from '../ui/Note';
import { Notice } from '../ui/Notice';
import { RemarkField, remarkOf } from '../ui/RemarkField';
import { authorText, changeTitle, placeText } from './wording';

export type Verdict = 'approve' | 'reject' | 'withdraw';

export function ApproverButtons(props: { onChoose(verdict: Verdict): void }) {
  const t = useT();
  return (
    <>
      <Button variant="contained" onClick={() => props.onChoose('approve')}>
        {t('changes.decide.approve')}
      </Button>
      <Button variant="outlined" onClick={() => props.onChoose('reject')}>
        {t('changes.decide.reject')}
      </Button>
    </>
  );
}

/** Names the change once more, since a list that is read again can move under the pointer. */
export function DecisionDialog(props: {
  change: Change;
  verdict: Verdict;
  onDecided?(change: Change): void;
  onClose(): void;
}) {
  const { change, verdict, onDecided, onClose } = props;
  const t = useT();
  const client = usePortalClient();
  const [comment, setComment] = useState('');
  const decide = useMutation({
    mutationFn: () =>
      client[`${verdict}Change`]({
        params: { id: change.id },
        body: { comment: remarkOf(comment) },
      }),
    onSuccess(decided) {
      onDecided?.(decided);
      onClose();
    },
    onSettled: useChangeSettled(),
  });
  const losing =
    verdict === 'approve' && change.preview?.destructive && change.preview;

  return (
    <FormDialog
      title={t(`changes.decide.${verdict}Title`)}
      confirm={t(`changes.decide.${verdict}`)}
      destructive={
        !!losing || (verdict === 'approve' && change.action === 'delete')
      }
      call={decide}
      onConfirm={() => decide.mutate()}
      onClose={onClose}
    >
      <div>
        <Typography fontWeight={700}>{changeTitle(change, t)}</Typography>
        <Note>
          {[placeText(change), authorText(change, t)]
            .filter(Boolean)
            .join(' · ')}
        </Note>
      </div>
      {losing && (
        <Notice severity="error">
          {t(
            `preview.${partsToBe(losing, 'delete').length ? 'destructive' : 'mayDestroy'}`,
          )}
        </Notice>
      )}
      <Typography variant="body2">
        {t(`changes.decide.${verdict}Hint`)}
      </Typography>
      <RemarkField
        label={t('changes.decide.comment')}
        value={comment}
        onChange={setComment}
      />
    </FormDialog>
  );
}
