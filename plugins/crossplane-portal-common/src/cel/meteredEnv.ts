/*
 * CEL always ends, but not always soon, and the library sets no bound. So here each function pays
 * before it runs, and each macro before it loops.
 */
import {
  celEnv,
  celFunc,
  celMethod,
  CelScalar,
  isCelError,
  isCelList,
  isCelMap,
  listType,
  type CelEnv,
  type CelFunc,
  type CelValue,
} from '@bufbuild/cel';
import { strings } from '@bufbuild/cel/ext';
import { RE2JS } from 're2js';
import { BULK, type Meter } from './Meter';

/** Goes around what a macro loops over, with the size of its body. No expression can spell this name. */
export const LOOP = '@loop';

/** Goes around what is indexed by a computed key, since the library seeks a number among all of a map's keys. */
export const LOOKUP = '@lookup';

const MAX_PATTERN_LENGTH = 256;
/** For a call into a time zone database or a compiler, which takes as long as this many plain steps. */
const SLOW_CALL = 100;

const { BOOL, DYN, INT, STRING } = CelScalar;
const LIST = listType(DYN);

/** Their work or their result can be as large as the product of their arguments. */
const MULTIPLYING =
  'contains indexOf lastIndexOf join replace split matches'.split(' ');

const isContainer = (value?: CelValue) => isCelList(value) || isCelMap(value);

/** Whether a call looks at the members of its lists and maps. */
function readsMembers(name: string, args: CelValue[]): boolean {
  if (name === '_==_' || name === '_!=_') return args.every(isContainer);
  return name === 'join' || (name === '@in' && isCelList(args[1]));
}

function metered(func: CelFunc, meter: Meter): CelFunc {
  const { name, target, arguments: types, result } = func;
  const takesTimeZone = name.startsWith('get') && types.length > 0;
  const multiplies = MULTIPLYING.includes(name);
  function call(self: CelValue | undefined, args: CelValue[]) {
    const deep = readsMembers(name, args);
    const size = meter.read(self, deep);
    let largest = 1;
    for (const arg of args) largest = Math.max(largest, meter.read(arg, deep));
    if (multiplies) meter.spend(size * largest);
    if (name === '@in' && isCelMap(args[1]) && typeof args[0] !== 'string')
      meter.spend(args[1].size / BULK);
    if (takesTimeZone) meter.spend(SLOW_CALL);
    const value = func.call(0, self, args) ?? null;
    if (isCelError(value)) throw value;
    // Splitting makes many items of few steps' worth of text.
    if (name === 'split' && isCelList(value)) meter.spend(value.size);
    return value;
  }
  return target
    ? celMethod(name, target, types, result, function method(...args) {
        return call(this, args);
      })
    : celFunc(name, types, result, (...args) => call(undefined, args));
}

/** In place of the library's own, whose work its arguments' sizes do not bound. */
function replacementsFor(meter: Meter): CelFunc[] {
  return [
    // The library chains lists, so that after n additions each item takes n steps to reach.
    celFunc('_+_', [LIST, LIST], LIST, (left, right) => {
      meter.spend((left.size + right.size) / BULK);
      return [...left, ...right];
    }),
    celMethod(
      'replace',
      STRING,
      [STRING, STRING],
      STRING,
      function replace(from, to) {
        return this.replaceAll(from, () => to);
      },
    ),
    celMethod('matches', STRING, [STRING], BOOL, function matches(pattern) {
      if (pattern.length > MAX_PATTERN_LENGTH)
        throw new Error(
          `a pattern has more than ${MAX_PATTERN_LENGTH} characters`,
        );
      meter.spend(SLOW_CALL);
      const program = RE2JS.compile(pattern);
      meter.spend(program.programSize() * (1 + this.length / BULK));
      return program.matcher(this).find();
    }),
  ];
}

/** `format`, and `replace` with a count, take their length of work from a number. */
const isUnbounded = ({ name, arguments: types }: CelFunc) =>
  name === 'format' || (name === 'replace' && types.length > 2);

/** CEL's standard functions and its string extensions, all of which pay `meter`. */
export function meteredEnv(meter: Meter): CelEnv {
  const { funcs } = celEnv({
    funcs: [
      ...strings.filter(func => !isUnbounded(func)),
      ...replacementsFor(meter),
    ],
  });
  const loop = celFunc(LOOP, [DYN, INT], DYN, (range, bodySize) => {
    if (isCelList(range) || isCelMap(range))
      meter.spend(range.size * Number(bodySize));
    return range;
  });
  const lookup = celFunc(LOOKUP, [DYN], DYN, indexed => {
    if (isCelMap(indexed)) meter.spend(indexed.size / BULK);
    return indexed;
  });
  return celEnv({
    funcs: [...[...funcs].map(func => metered(func, meter)), loop, lookup],
  });
}
