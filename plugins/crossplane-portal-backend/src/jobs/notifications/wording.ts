/*
 * Of a cause, a notice takes only its title, since notifications are stored,
 * mailed and posted to chats.
 */
import {
  offeringTitleOf,
  type Health,
  type PageLinks,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Trouble } from '../../model/health/memory';
import type { News } from '../../model/health/news';
import type { Resource } from '../../model/resource';
import { whereaboutsOf, type Notice } from './Notices';

export interface Announcement {
  resource: Resource;
  news: News;
  /** When the health or the cause began. */
  since: number;
}

const NAMED_IN_DIGEST = 5;

interface Predicate {
  one: string;
  many: string;
}

const GOOD_NEWS: Record<Exclude<News, 'failing'>, Predicate> = {
  ready: { one: 'is ready', many: 'are ready' },
  recovered: { one: 'has recovered and is ready', many: 'have recovered' },
};

/** Each in the word that the resource's page has. */
const TROUBLES: Partial<Record<Health, Predicate>> = {
  failing: { one: 'is failing', many: 'are failing' },
  degraded: { one: 'is degraded', many: 'are degraded' },
  deleting: { one: 'is stuck deleting', many: 'are stuck deleting' },
  paused: {
    one: 'is paused and has a failing part',
    many: 'are paused and have failing parts',
  },
};
const MIXED: Predicate = { one: 'needs attention', many: 'need attention' };

const ACTORS = {
  requester: ' Your team needs to act.',
  platform: ' The platform team needs to act.',
  nobody: '',
};

function healthsOf(resources: Resource[]): Health[] {
  return [...new Set(resources.map(({ summary }) => summary.health))];
}

function titleOf(resources: Resource[], news: News): string {
  const [health, other] = healthsOf(resources);
  const { one, many } =
    news === 'failing'
      ? (!other && TROUBLES[health]) || MIXED
      : GOOD_NEWS[news];
  const [{ summary }] = resources;
  return resources.length > 1
    ? `${resources.length} resources ${many}`
    : `${offeringTitleOf(summary)} ${summary.name} ${one}`;
}

function descriptionOf(resources: Resource[]): string {
  const [{ summary, trouble }] = resources;
  const names = resources
    .slice(0, NAMED_IN_DIGEST)
    .map(resource => resource.summary.name);
  const more = resources.length - names.length;
  const which =
    resources.length > 1
      ? `${names.join(', ')}${more ? ` and ${more} more` : ''}.`
      : `It is ${whereaboutsOf(summary)}.`;
  const alike = resources.every(other => other.trouble?.key === trouble?.key);
  return trouble && alike
    ? `${which} ${trouble.title}.${ACTORS[trouble.actor]}`
    : which;
}

/** For one resource, or for several with the same owners and the same news. */
export function ownersNoticeOf(
  announcements: Announcement[],
  links: PageLinks,
): Notice {
  const [{ news, since, resource }] = announcements;
  const resources = announcements.map(item => item.resource);
  const filter = new URLSearchParams([
    ['owner', resource.summary.owner],
    ...healthsOf(resources).map((health): [string, string] => [
      'health',
      health,
    ]),
  ]);
  return {
    id: `${news}:${since}`,
    topic: news,
    title: titleOf(resources, news),
    description: descriptionOf(resources),
    severity: news === 'failing' ? 'high' : 'normal',
    link: resources.length > 1 ? `${links.resources()}?${filter}` : undefined,
  };
}

/** For all the resources of a cluster that have one cause. It leads to the first, whose page has the whole cause. */
export function platformNoticeOf(
  { key, causeSince }: Trouble,
  resources: Resource[],
): Notice {
  return {
    id: `platform:${key}:${causeSince}`,
    topic: 'platform',
    title: titleOf(resources, 'failing'),
    description: `${descriptionOf(resources)} You will not be told of more resources with this cause while it lasts.`,
    severity: 'high',
  };
}
