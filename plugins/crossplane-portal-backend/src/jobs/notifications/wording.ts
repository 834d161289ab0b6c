import type { PageLinks } from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Diagnosis } from '../../model/cause/diagnose';
import type { News } from '../../model/health/news';
import type { Resource } from '../../model/resource';
import { whereaboutsOf, type Notice } from './Notices';

export interface Announcement {
  resource: Resource;
  news: News;
  /** When the health began. */
  since: number;
}

const NAMED_IN_DIGEST = 5;

const wording: Record<
  News,
  { one: string; many: string; severity: Notice['severity'] }
> = {
  ready: { one: 'is ready', many: 'are ready', severity: 'normal' },
  failing: { one: 'is failing', many: 'are failing', severity: 'high' },
  recovered: {
    one: 'has recovered and is ready',
    many: 'have recovered',
    severity: 'normal',
  },
};

const ACTORS = {
  requester: ' Your team needs to act.',
  platform: ' The platform team needs to act.',
  nobody: '',
};

/** Of a diagnosis it takes only the title, since notifications are stored, mailed and posted to chats. */
export function noticeOf(
  { resource: { summary }, news, since }: Announcement,
  diagnosis?: Diagnosis,
): Notice {
  const { one, severity } = wording[news];
  const why = diagnosis
    ? ` ${diagnosis.title}.${ACTORS[diagnosis.cause.actor]}`
    : '';
  return {
    id: `${news}:${since}`,
    topic: news,
    title: `${summary.kind} ${summary.name} ${one}`,
    description: `It is ${whereaboutsOf(summary)}.${why}`,
    severity,
  };
}

/** One notice for many resources with the same owners and the same news. */
export function combinedNoticeOf(
  announcements: Announcement[],
  links: PageLinks,
): Notice {
  const [{ news, since, resource }] = announcements;
  const { many, severity } = wording[news];
  const names = announcements
    .slice(0, NAMED_IN_DIGEST)
    .map(({ resource: { summary } }) => summary.name);
  const health =
    news === 'failing' ? 'health=failing&health=degraded' : 'health=ready';
  return {
    id: `${news}:${since}`,
    topic: news,
    title: `${announcements.length} resources ${many}`,
    description: `${names.join(', ')} and ${announcements.length - names.length} more.`,
    severity,
    link: `${links.resources()}?owner=${encodeURIComponent(resource.summary.owner)}&${health}`,
  };
}
