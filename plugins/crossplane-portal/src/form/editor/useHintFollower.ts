import {
  hasHint,
  type JsonSchema,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { useEffect, useMemo, useState } from 'react';
import type { HintFollower } from './HintFollower';

type Loaded = typeof HintFollower | 'failed';

let loaded: Loaded | undefined;

/** `follower` is absent for a schema that needs none, and where CEL could not be loaded: every field then shows. */
export function useHintFollower(schema: JsonSchema) {
  const needed =
    hasHint(schema, 'x-ui-visible-when') || hasHint(schema, 'x-ui-default');
  const [Follower, setFollower] = useState(() => loaded);
  useEffect(() => {
    if (!needed || Follower) return;
    import('./HintFollower').then(
      module => setFollower(() => (loaded = module.HintFollower)),
      () => setFollower('failed'),
    );
  }, [needed, Follower]);
  const follower = useMemo(
    () =>
      needed && Follower && Follower !== 'failed'
        ? new Follower(schema)
        : undefined,
    [needed, Follower, schema],
  );
  return { follower, loading: needed && !Follower };
}
