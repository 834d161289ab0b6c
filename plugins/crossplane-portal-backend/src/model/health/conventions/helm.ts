import { objectAt, stringAt } from '../../kubeObject';
import { error, pending, type Convention } from './Convention';
import { crossplane } from './crossplane';
import { forKinds } from './shapes';

/** After a failed install or upgrade it is `Synced`, and only `Unavailable`. */
const release: Convention = subject => {
  const own = crossplane({ ...subject, role: 'managed' });
  if (own?.state === 'error' || own?.state === 'paused') return own;
  const seen = objectAt(subject.json, 'status', 'atProvider');
  const state = stringAt(seen, 'state');
  const description = stringAt(seen, 'releaseDescription');
  if (state === 'failed') return error(description ?? 'The release failed');
  return state?.startsWith('pending-') ? pending(description ?? state) : own;
};

/** provider-helm. */
export const helm = forKinds(
  ['helm.crossplane.io', ['Release'], release],
  ['helm.m.crossplane.io', ['Release'], release],
);
