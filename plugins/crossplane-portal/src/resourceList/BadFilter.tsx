import Button from '@mui/material/Button';
import { useT } from '../translation';
import { Notice } from '../ui/Notice';

export function BadFilter(props: {
  problem?: { path: PropertyKey[]; message: string };
  onClear(): void;
}) {
  const { problem, onClear } = props;
  const t = useT();
  return (
    <Notice
      severity="warning"
      action={
        <Button color="inherit" size="small" onClick={onClear}>
          {t('resources.list.clear')}
        </Button>
      }
    >
      {t('resources.list.badFilter', {
        name: String(problem?.path[0]),
        message: String(problem?.message),
      })}
    </Notice>
  );
}
