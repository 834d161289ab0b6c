import { errorApiRef, translationApiRef } from '@backstage/frontend-plugin-api';
import { mockApis, TestApiProvider } from '@backstage/frontend-test-utils';
import { renderHook } from '@testing-library/react';

/** What a hook gives in English, by way of i18next. */
export function renderText<Result>(useText: () => Result): Result {
  const translation = mockApis.translation();
  return renderHook(useText, {
    wrapper: ({ children }) => (
      <TestApiProvider
        apis={[
          [translationApiRef, translation],
          [errorApiRef, {}],
        ]}
      >
        {children}
      </TestApiProvider>
    ),
  }).result.current;
}
