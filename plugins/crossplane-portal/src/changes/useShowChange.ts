import type { ChangeResult } from '@crossplane-portal/plugin-crossplane-portal-common';
import { useNavigate } from 'react-router-dom';
import { usePaths } from '../routes/usePaths';

/** Leads to the page of a change that was just sent, or to its resource where nothing was to change. */
export function useShowChange() {
  const paths = usePaths();
  const navigate = useNavigate();
  return (result: ChangeResult) =>
    navigate(
      result.change ? paths.change(result.change.id) : paths.resource(result),
    );
}
