import Box from '@mui/material/Box';
import { EnvironmentChoice } from '../resourceList/Filters';
import { useUrlValues } from '../resourceList/useUrlFilter';

/** For a page with no other filter. It takes no room where no namespace has an environment. */
export function EnvironmentFilter() {
  return (
    <Box maxWidth={280} sx={{ ':empty': { display: 'none' } }}>
      <EnvironmentChoice url={useUrlValues()} />
    </Box>
  );
}
