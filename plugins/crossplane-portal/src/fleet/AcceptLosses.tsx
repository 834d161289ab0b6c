import type { ImpactGroup } from '@crossplane-portal/plugin-crossplane-portal-common';
import Checkbox from '@mui/material/Checkbox';
import FormControlLabel from '@mui/material/FormControlLabel';
import FormGroup from '@mui/material/FormGroup';
import { useT } from '../translation';
import { Notice } from '../ui/Notice';
import { groupTitle } from './wording';

/** A box for each loss that an impact found. None is ticked at first. */
export function AcceptLosses(props: {
  groups: ImpactGroup[];
  way: 'rollout' | 'rollback';
  accepted: string[];
  onChange(accepted: string[]): void;
}) {
  const { groups, way, accepted, onChange } = props;
  const t = useT();
  // Groups that differ only in what they add or change have one loss.
  const losses = new Map<string, ImpactGroup>();
  for (const group of groups) {
    if (!group.loss) continue;
    const count = group.count + (losses.get(group.loss)?.count ?? 0);
    losses.set(group.loss, { ...group, count });
  }
  if (!losses.size) return null;

  function labelOf(group: ImpactGroup) {
    const roles = group.parts
      .filter(({ action }) => action === 'delete')
      .map(({ resourceName }) => resourceName);
    return (
      groupTitle(group, t) + (roles.length ? ` (${roles.join(', ')})` : '')
    );
  }
  return (
    <Notice severity="error" title={t('fleet.accept.title')}>
      {t(`fleet.accept.hint.${way}`)}
      <FormGroup>
        {[...losses].map(([loss, group]) => (
          <FormControlLabel
            key={loss}
            label={labelOf(group)}
            checked={accepted.includes(loss)}
            control={<Checkbox size="small" color="error" />}
            onChange={(_, checked) =>
              onChange(
                checked
                  ? [...accepted, loss]
                  : accepted.filter(one => one !== loss),
              )
            }
          />
        ))}
      </FormGroup>
    </Notice>
  );
}
