import { Fields, isTrue, KubeObject } from '../../kube/types';
import { Part } from './types';

/** A part that is ready when its own Ready condition says so. */
export function resource(
  apiVersion: string,
  kind: string,
  observed: KubeObject | undefined,
  spec: Fields,
): Part {
  return { apiVersion, kind, ready: isTrue(observed, 'Ready'), body: { spec } };
}
