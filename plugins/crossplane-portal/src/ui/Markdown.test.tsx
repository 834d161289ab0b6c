import { render, screen } from '@testing-library/react';
import { isMarkdown, Markdown } from './Markdown';

jest.setTimeout(60_000);

it('renders Markdown, keeps HTML as text, and loads or links to nothing unsafe', async () => {
  const text = [
    '**Bold** <img src=x onerror=alert(1)> in <name>-connection',
    '[guide](https://example.org/a) [script](javascript:alert(1)) [host](//example.org)',
    '![pixel](https://example.org/p.png)',
  ].join('\n\n');
  const { container } = render(<Markdown text={text} />);
  expect(
    (await screen.findByText('Bold', {}, { timeout: 30_000 })).tagName,
  ).toBe('STRONG');
  expect(container.textContent).toContain(
    '<img src=x onerror=alert(1)> in <name>-connection',
  );
  expect(container.querySelector('img')).toBeNull();
  expect(screen.getAllByRole('link').map(a => a.getAttribute('href'))).toEqual([
    'https://example.org/a',
  ]);
});

it.each(['arn:aws:s3:::*/*', 'Such as */5 * * * *', '^a\\.b_c_d$'])(
  'takes %s for plain text',
  text => expect(isMarkdown(text)).toBe(false),
);
