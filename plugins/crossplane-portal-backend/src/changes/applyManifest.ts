import type { KeyObject } from 'node:crypto';
import type {
  ApplyQuery,
  ResourceAddress,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Access } from '../access/Access';
import { findOffering } from '../index/findOffering';
import type { PortalIndex } from '../index/PortalIndex';
import type { Manifest } from '../model/declared/readManifest';
import { findResource } from '../queries/readResource';
import type { ChangePipeline, RunOptions } from './ChangePipeline';
import {
  declaredCreateIntent,
  declaredEditIntent,
  declaredPreviewId,
  unlessDestructive,
} from './intents/declare';
import type { Outcome } from './Outcome';

export interface ApplyServices {
  index: PortalIndex;
  pipeline: ChangePipeline;
  maskKey: KeyObject;
}

/** Sends a manifest through the pipeline, as a create or an edit. `previewId` is given for the dry run of a destructive change. */
export async function applyManifest(
  { index, pipeline, maskKey }: ApplyServices,
  access: Access,
  { address, manifest }: { address: ResourceAddress; manifest: Manifest },
  options: ApplyQuery & Pick<RunOptions, 'signal'>,
): Promise<{ outcome: Outcome; previewId?: string }> {
  const { resource } = await findResource(index, access, 'read', address);
  if (!resource) {
    const { xrd } = findOffering(index, address);
    const intent = declaredCreateIntent(address, xrd, manifest);
    return { outcome: await pipeline.run(access, intent, options) };
  }

  const { uid } = resource.summary;
  const edit = declaredEditIntent(
    { ...address, uid },
    manifest,
    options,
    maskKey,
  );
  const intent = options.dryRun
    ? edit
    : unlessDestructive(edit, options.previewId);
  const outcome = await pipeline.run(access, intent, options);
  return outcome.type === 'dry-run' && outcome.preview?.destructive
    ? {
        outcome,
        previewId: declaredPreviewId(resource.object.metadata, outcome),
      }
    : { outcome };
}
