import type { PolicyMatch } from '@crossplane-portal/plugin-crossplane-portal-common';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { ApprovalNeeded } from '../preview/ApprovalNeeded';
import { sendLabel } from '../preview/sendLabel';
import { asksApproval } from '../preview/verdict';
import { useT } from '../translation';
import { FormDialog } from '../ui/FormDialog';
import { RemarkField, remarkOf } from '../ui/RemarkField';
import { useChange, type Change, type ChangeProps } from './useChange';

export interface DialogProps extends ChangeProps {
  onClose: () => void;
}

/** Asks before a change, and stays open with the refusal if there is one. */
export function ChangeDialog(
  props: DialogProps & {
    title: string;
    confirm: string;
    destructive?: boolean;
    policies?: PolicyMatch[];
    /** Whether there is a change to give a reason for yet. */
    takesReason: boolean;
    /** Absent while the change cannot be confirmed. */
    send?: Change['send'];
    /** Asked on confirming. False leaves the dialog open, and sends nothing. */
    lastCheck?(): Promise<boolean>;
    /** Set once there turns out to be nothing to ask about, which sends the change. */
    unasked?: boolean;
    children: ReactNode;
  },
) {
  const { resource, policies, send, lastCheck, unasked, onClose } = props;
  const t = useT();
  const change = useChange(props);
  const [reason, setReason] = useState('');

  async function confirm() {
    if (send && (!lastCheck || (await lastCheck())))
      change.mutate({ send, reason: remarkOf(reason) }, { onSuccess: onClose });
  }

  const sentUnasked = useRef(false);
  useEffect(() => {
    if (!unasked || !send || sentUnasked.current) return;
    sentUnasked.current = true;
    change.mutate({ send }, { onSuccess: onClose });
  });

  return (
    <FormDialog
      title={props.title}
      confirm={
        sendLabel({ policies, delivery: resource.delivery }, t) ?? props.confirm
      }
      destructive={props.destructive}
      call={change}
      onConfirm={send && confirm}
      onClose={onClose}
    >
      {props.children}
      <ApprovalNeeded policies={policies} />
      {props.takesReason && !unasked && (
        <RemarkField
          folded={!policies?.some(asksApproval)}
          value={reason}
          onChange={setReason}
        />
      )}
    </FormDialog>
  );
}
