import type {
  PortalClient,
  Rollout,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import {
  COMPOSITION,
  Fields,
  KubeObject,
  Manifest,
  refTo,
  State,
  waitFor,
} from 'sandbox';
import {
  Cluster,
  expect,
  Offer,
  OfferOptions,
  Portal,
  Scratch,
} from '../harness';
import { goTemplate, part, revisionsOf } from '../preview/fixtures';

export const LOCAL = { cluster: 'local' };
export const SPEC = {
  type: 'object',
  properties: { size: { type: 'integer' }, password: { type: 'string' } },
};

export const note = (name: string, text = 'one') =>
  part(name, `data: { text: ${text} }`);
/** A part that Crossplane never takes for ready. */
export const stuck = (name: string) =>
  note(name).replace('ready: "True"', 'ready: "False"');
export const FIRST = note('login') + note('settings');

/** Plugin options for an instance that can preview. */
export function previewing(state: State, cluster: Fields = {}) {
  const [{ name, portalKubeconfig: kubeconfig, preview }] = state.clusters;
  return [{ name, kubeconfig, preview, ...cluster }];
}

export const machineryOf = ({ spec }: KubeObject) =>
  (spec.crossplane ?? spec) as {
    compositionUpdatePolicy?: string;
    compositionRevisionRef?: { name: string };
  };

/** An offering of its own with one Composition, and the resources of that. */
export class Fleet {
  readonly resources: KubeObject[] = [];
  readonly revisions: string[] = [];
  admin: PortalClient;

  private constructor(
    private readonly cluster: Cluster,
    private readonly scratch: Scratch,
    readonly offer: Offer,
    portal: Portal,
  ) {
    this.admin = portal.as('platform-admin');
  }

  static async start(
    given: { cluster: Cluster; scratch: Scratch; portal: Portal },
    template = FIRST,
    options: OfferOptions = {},
  ): Promise<Fleet> {
    const { cluster, scratch, portal } = given;
    const offer = await scratch.offer({
      spec: SPEC,
      ...options,
      composition: false,
    });
    const fleet = new Fleet(cluster, scratch, offer, portal);
    scratch.track(refTo(COMPOSITION, offer.name));
    await fleet.publish(template);
    return fleet;
  }

  get params() {
    return { ...LOCAL, offering: this.offer.name };
  }

  address(name: string) {
    return {
      ...this.params,
      namespace: this.named(name).metadata.namespace,
      name,
    };
  }

  named(name: string): KubeObject {
    return this.resources.find(({ metadata }) => metadata.name === name);
  }

  composition(template: string): Manifest {
    return {
      ...COMPOSITION,
      metadata: { name: this.offer.name },
      spec: {
        compositeTypeRef: this.offer.type,
        mode: 'Pipeline',
        pipeline: [goTemplate(template, { step: 'compose' })],
      },
    };
  }

  /** Applies the Composition, and returns its new revision once the portal knows that. */
  async publish(template: string): Promise<string> {
    const { cluster, offer, revisions } = this;
    await cluster.apply(this.composition(template));
    const all = await revisionsOf(cluster, offer.name, revisions.length + 1);
    revisions.push(all.at(-1));
    await waitFor('the portal to know the revision', async () => {
      const { compositions, gaps } = await this.page();
      return !gaps.length && compositions[0].revisions[0].name === all.at(-1);
    });
    return all.at(-1);
  }

  page() {
    return this.admin.getOfferingFleet({ params: this.params });
  }

  /** Each is `name`, or `namespace/name`. They are ready in the portal when this returns. */
  async add(specs: Record<string, Fields>): Promise<void> {
    const { type, claimType = type } = this.offer;
    for (const [key, spec] of Object.entries(specs)) {
      const [name, namespace = 'team-a'] = key.split('/').reverse();
      this.resources.push(
        await this.scratch.create({
          ...claimType,
          metadata: { name, namespace },
          spec,
        }),
      );
    }
    await this.untilAll(
      ({ health, revision }) => health === 'ready' && revision,
    );
  }

  async untilAll(
    holds: (one: Awaited<ReturnType<Fleet['page']>>['resources'][0]) => unknown,
  ): Promise<void> {
    await expect
      .poll(async () => (await this.page()).resources.filter(holds).length, {
        timeout: 150_000,
        intervals: [250],
      })
      .toBe(this.resources.length);
  }

  /** By name: the number of the revision that the cluster says each is on. */
  async positions(): Promise<Record<string, number>> {
    const { type, claimType = type } = this.offer;
    return Object.fromEntries(
      (await this.cluster.list(claimType)).map(object => [
        object.metadata.name,
        this.revisions.indexOf(
          machineryOf(object).compositionRevisionRef?.name,
        ) + 1,
      ]),
    );
  }

  async impact(body: Fields) {
    const { id } = await this.admin.startImpact({ params: LOCAL, body });
    return this.untilPreviewed(id);
  }

  untilPreviewed(id: string) {
    return waitFor(
      'the impact to end',
      async () => {
        const impact = await this.admin.getImpact({ params: { ...LOCAL, id } });
        return impact.state !== 'running' && impact;
      },
      { timeoutMs: 150_000 },
    );
  }

  async hold(): Promise<Rollout> {
    const { params } = this;
    return this.until(
      await this.admin.holdOffering({ params, body: {} }),
      'done',
    );
  }

  rollOut(body: Fields = {}): Promise<Rollout> {
    return this.admin.startRollout({
      params: LOCAL,
      body: {
        revision: this.revisions.at(-1),
        waves: [1, '100%'],
        soakSeconds: 0,
        ...body,
      },
    });
  }

  /** Waits for a state, or for a test to pass. It fails at once if the rollout comes to rest otherwise. */
  async until(
    { id }: { id: string },
    wanted: Rollout['state'] | ((rollout: Rollout) => unknown),
  ): Promise<Rollout> {
    const holds = (rollout: Rollout) =>
      typeof wanted === 'string' ? rollout.state === wanted : wanted(rollout);
    const rollout = await waitFor(
      'the rollout',
      async () => {
        const now = await this.admin.getRollout({ params: { ...LOCAL, id } });
        if (holds(now) || now.state !== 'running') return now;
        throw new Error(JSON.stringify(now));
      },
      { timeoutMs: 150_000 },
    );
    expect(holds(rollout), JSON.stringify(rollout)).toBeTruthy();
    return rollout;
  }
}

export const at = ({ id }: { id: string }, body: Fields = {}) => ({
  params: { ...LOCAL, id },
  body,
});

/** By name: each resource's state, or why it was skipped. */
export const statesIn = ({ resources }: Rollout) =>
  Object.fromEntries(
    resources.map(({ name, state, skipped }) => [name, skipped ?? state]),
  );

export const partsIn = ({
  parts,
}: {
  parts: { action: string; resourceName: string }[];
}) => parts.map(({ action, resourceName }) => `${action} ${resourceName}`);
