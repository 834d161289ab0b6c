import AddIcon from '@mui/icons-material/Add';
import Button from '@mui/material/Button';
import { Link } from 'react-router-dom';
import { useOfferings } from '../api/hooks';
import { usePaths } from '../routes/usePaths';
import { useT } from '../translation';

/** Leads to the offerings, for those who may request any. */
export function RequestButton({ component }: { component?: string }) {
  const t = useT();
  const paths = usePaths();
  if (!useOfferings().data?.items.some(offering => offering.canCreate))
    return null;
  return (
    <Button
      variant="contained"
      startIcon={<AddIcon />}
      component={Link}
      to={paths.offerings({ component })}
    >
      {t('resources.list.request')}
    </Button>
  );
}
