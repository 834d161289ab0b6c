import { useT } from '../translation';
import { Notice } from '../ui/Notice';
import type { LeftOut } from './draft';

const SHOWN = 30;

/** Names what pasted YAML or a link held and the request will not, and why. */
export function LeftOutNotice(props: {
  leftOut?: LeftOut[];
  onDismiss?(): void;
}) {
  const { leftOut = [] } = props;
  const t = useT();
  if (leftOut.length === 0) return null;
  const reasons = [...new Set(leftOut.map(({ why }) => why))];

  function sentence(why: LeftOut['why']) {
    const names = leftOut
      .filter(item => item.why === why)
      .map(({ field }) => field);
    const more = names.length > SHOWN ? [`… (+${names.length - SHOWN})`] : [];
    const fields = [...names.slice(0, SHOWN), ...more].join(', ');
    return why === 'managed'
      ? t('form.yaml.leftOut', { fields })
      : t(`form.leftOut.${why}`, { fields });
  }

  return (
    <Notice
      severity={reasons.some(why => why !== 'managed') ? 'warning' : 'info'}
      closeText={t('form.leftOut.dismiss')}
      onClose={props.onDismiss}
    >
      {reasons.map(why => (
        <div key={why}>{sentence(why)}</div>
      ))}
    </Notice>
  );
}
