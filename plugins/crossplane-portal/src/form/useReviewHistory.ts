import { useEffect, useRef } from 'react';
import { useLocation, useNavigate } from 'react-router-dom';

/** Whether the history's current entry is the review's. After a refusal or a reload, that entry shows the form. */
export function useOnReviewEntry(): boolean {
  return useLocation().state?.review === true;
}

/** Gives the review an entry in the browser's history, so that Back returns to the form. Returns a function that goes back likewise. */
export function useReviewHistory(reviewing: boolean, onBack: () => void) {
  const { search, hash } = useLocation();
  const navigate = useNavigate();
  const onEntry = useOnReviewEntry();
  const before = useRef({ reviewing, onEntry });
  useEffect(() => {
    const was = before.current;
    before.current = { reviewing, onEntry };
    if (!reviewing || onEntry) return;
    if (was.onEntry) onBack();
    else if (!was.reviewing)
      navigate({ search, hash }, { state: { review: true } });
  });
  return () => (onEntry ? navigate(-1) : onBack());
}
