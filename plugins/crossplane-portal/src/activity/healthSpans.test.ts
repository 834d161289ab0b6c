import { healthSpans } from './healthSpans';

const at = seconds => new Date(seconds * 1000).toISOString();
const move = (seconds, before, after) => ({
  createdAt: at(seconds),
  before,
  after,
});
const spans = (health, since, moves, time = {}) =>
  healthSpans(
    {
      health,
      createdAt: at(10),
      progress: { ready: 0, total: 0, since: at(since) },
    },
    moves,
    { earliest: 0, now: 100_000, isWhole: true, ...time },
  ).map(span => `${span.health} ${span.from / 1000}-${span.to / 1000}`);

const life = [move(60, 'ready', 'failing'), move(20, 'provisioning', 'ready')];

it("starts at a new resource's creation", () => {
  expect(spans('failing', 60, life)).toEqual([
    'provisioning 10-20',
    'ready 20-60',
    'failing 60-100',
  ]);
});

it('claims nothing of the time before the record', () => {
  expect(spans('failing', 60, life.slice(0, 1))).toEqual(['failing 60-100']);
  expect(spans('failing', 60, life, { isWhole: false })).toEqual([
    'ready 20-60',
    'failing 60-100',
  ]);
  expect(spans('ready', 40, [])).toEqual(['ready 40-100']);
});

it('is cut to the period', () => {
  expect(spans('failing', 60, life, { earliest: 30_000 })).toEqual([
    'ready 30-60',
    'failing 60-100',
  ]);
});

it('ends with the present health, even before that is on record', () => {
  expect(spans('ready', 99, life).slice(-2)).toEqual([
    'failing 60-99',
    'ready 99-100',
  ]);
});
