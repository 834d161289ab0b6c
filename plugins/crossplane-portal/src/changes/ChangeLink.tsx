import Button from '@mui/material/Button';
import { Link } from 'react-router-dom';
import { usePaths } from '../routes/usePaths';
import { useT } from '../translation';

/** Leads from a notice to the change that it is about. */
export function ChangeLink({ id }: { id: string }) {
  const t = useT();
  const paths = usePaths();
  return (
    <Button
      size="small"
      variant="outlined"
      color="inherit"
      component={Link}
      to={paths.change(id)}
    >
      {t('changes.open')}
    </Button>
  );
}
