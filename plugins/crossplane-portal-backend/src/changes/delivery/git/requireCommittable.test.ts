import { requireCommittable } from './requireCommittable';

const zeros = length => ({ list: Array(length).fill(0) });

it('refuses more than 20,000 values', () => {
  expect(() => requireCommittable(zeros(19_998))).not.toThrow();
  expect(() => requireCommittable(zeros(19_999))).toThrow('20,000 values');
});

it('refuses a small request whose indentation would make too large a file', () => {
  const spec = Array(60)
    .fill('a')
    .reduce(inner => ({ inner }), 'line\n'.repeat(10_000));
  expect(() => requireCommittable(spec)).toThrow('larger than 1 MiB');
});
