import {
  labelOf,
  type Column,
  type OfferingAddress,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Fact } from '../ui/Facts';
import { useFieldLabel, useFieldSchema } from './fieldLabel';
import { Value } from './Value';

/** Gives an XRD's printer columns as labelled values. One that shows a setting is worded as the form words that. */
export function useColumnFacts(address: OfferingAddress) {
  const labelAt = useFieldLabel(address);
  const schemaAt = useFieldSchema(address);
  return (columns: Column[]) =>
    columns.map(({ name, description, path, value }): Fact => {
      // Printer columns are mostly named in capitals, for kubectl.
      const own =
        name === name.toUpperCase() ? labelOf(name.toLowerCase()) : name;
      return [
        path ? labelAt(path) : own,
        <span title={description}>
          <Value value={value} schema={path && schemaAt(path)} brief />
        </span>,
      ];
    });
}
