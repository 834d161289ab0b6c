import { fireEvent, screen } from '@testing-library/react';

export const input = (label: string) =>
  screen.getByLabelText<HTMLInputElement>(label, {
    selector: 'input, textarea, select',
  });
export const type = (label: string, value: string) =>
  fireEvent.change(input(label), { target: { value } });
export const click = (label: string) =>
  fireEvent.click(screen.queryByTitle(label) ?? screen.getByText(label));
export const shows = (text: string | RegExp) =>
  screen.queryAllByText(text).length > 0;
