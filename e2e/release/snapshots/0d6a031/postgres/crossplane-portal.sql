SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE public.knex_migrations (
    id integer NOT NULL,
    name character varying(255),
    batch integer,
    migration_time timestamp with time zone
);
CREATE SEQUENCE public.knex_migrations_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.knex_migrations_id_seq OWNED BY public.knex_migrations.id;
CREATE TABLE public.knex_migrations_lock (
    index integer NOT NULL,
    is_locked integer
);
CREATE SEQUENCE public.knex_migrations_lock_index_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.knex_migrations_lock_index_seq OWNED BY public.knex_migrations_lock.index;
CREATE TABLE public.pull_request_locks (
    resource character varying(640) NOT NULL,
    holder character varying(36) NOT NULL,
    expires_at bigint NOT NULL
);
COMMENT ON TABLE public.pull_request_locks IS 'Whichever replica inserts a row opens that pull request';
CREATE TABLE public.pull_requests (
    resource character varying(640) NOT NULL,
    url character varying(2048) NOT NULL,
    state character varying(16) NOT NULL,
    since bigint NOT NULL,
    request text NOT NULL
);
COMMENT ON TABLE public.pull_requests IS 'The latest pull request for each resource';
COMMENT ON COLUMN public.pull_requests.since IS 'When it got that state';
COMMENT ON COLUMN public.pull_requests.request IS 'JSON';
CREATE TABLE public.resource_health (
    cluster character varying(63) NOT NULL,
    uid character varying(63) NOT NULL,
    offering character varying(253) NOT NULL,
    health character varying(16) NOT NULL,
    since bigint NOT NULL,
    told character varying(16) NOT NULL,
    told_at bigint NOT NULL
);
COMMENT ON TABLE public.resource_health IS 'Since when each resource has had its health';
COMMENT ON COLUMN public.resource_health.told IS 'What its owners last heard, or are taken to know';
CREATE TABLE public.sent_notices (
    cluster character varying(63) NOT NULL,
    uid character varying(63) NOT NULL,
    notice character varying(255) NOT NULL
);
COMMENT ON TABLE public.sent_notices IS 'Whichever replica inserts a row sends that notification';
CREATE TABLE public.task_grants (
    task character varying(100) NOT NULL,
    resource character varying(700) NOT NULL,
    standing text NOT NULL,
    expires_at bigint NOT NULL
);
CREATE TABLE public.watched_clusters (
    cluster character varying(63) NOT NULL,
    since bigint NOT NULL
);
COMMENT ON TABLE public.watched_clusters IS 'What is older than this brings no first notification';
ALTER TABLE ONLY public.knex_migrations ALTER COLUMN id SET DEFAULT nextval('public.knex_migrations_id_seq'::regclass);
ALTER TABLE ONLY public.knex_migrations_lock ALTER COLUMN index SET DEFAULT nextval('public.knex_migrations_lock_index_seq'::regclass);
INSERT INTO public.knex_migrations VALUES (1, '20261225074100_health.js', 1, '2026-12-26 09:34:40.605+00');
INSERT INTO public.knex_migrations VALUES (2, '20261225074200_task_grants.js', 1, '2026-12-26 09:34:40.609+00');
INSERT INTO public.knex_migrations VALUES (3, '20261225080000_pull_requests.js', 1, '2026-12-26 09:34:40.644+00');
INSERT INTO public.knex_migrations_lock VALUES (1, 0);
INSERT INTO public.pull_requests VALUES ('local/buckets.storage.example.org/release-postgres-git/edited', 'http://git.example.org/acme/infra/pull/4', 'merged', 1798277700047, '{"address":{"cluster":"local","offering":"buckets.storage.example.org","namespace":"release-postgres-git","name":"edited"},"action":"update","requester":"user:default/team-a-dev","repository":"http://git.example.org/acme/infra","base":"main","uid":"8bb92b1e-086a-43c1-b340-348da781e0bc","fingerprint":"f3318f1b4f49","awaited":{"paths":[["spec","region"]],"digest":"1c101b5b4878"},"number":4,"createdAt":"2026-12-26T09:34:59.519Z"}');
INSERT INTO public.pull_requests VALUES ('local/buckets.storage.example.org/release-postgres-git/accepted', 'http://git.example.org/acme/infra/pull/3', 'merged', 1798277697022, '{"address":{"cluster":"local","offering":"buckets.storage.example.org","namespace":"release-postgres-git","name":"accepted"},"action":"create","requester":"user:default/team-a-dev","repository":"http://git.example.org/acme/infra","base":"main","fingerprint":"4fd68d4ae746","requestId":"first-accepted","manifest":{"apiVersion":"storage.example.org/v1alpha1","kind":"Bucket","metadata":{"name":"accepted","namespace":"release-postgres-git","annotations":{"crossplane-portal.io/components":"component:default/checkout","crossplane-portal.io/system":"system:default/shop","crossplane-portal.io/requested-by":"user:default/team-a-dev"}},"spec":{"region":"eu-nl","tags":{"cost-center":"billing"}}},"number":3,"createdAt":"2026-12-26T09:34:56.274Z"}');
INSERT INTO public.pull_requests VALUES ('local/buckets.storage.example.org/release-postgres-git/declined', 'http://git.example.org/acme/infra/pull/5', 'closed', 1798277702074, '{"address":{"cluster":"local","offering":"buckets.storage.example.org","namespace":"release-postgres-git","name":"declined"},"action":"create","requester":"user:default/team-a-dev","repository":"http://git.example.org/acme/infra","base":"main","fingerprint":"057779fb54f1","requestId":"first-declined","manifest":{"apiVersion":"storage.example.org/v1alpha1","kind":"Bucket","metadata":{"name":"declined","namespace":"release-postgres-git","annotations":{"crossplane-portal.io/components":"component:default/checkout","crossplane-portal.io/system":"system:default/shop","crossplane-portal.io/requested-by":"user:default/team-a-dev"}},"spec":{"region":"eu-nl","tags":{"cost-center":"billing"}}},"number":5,"createdAt":"2026-12-26T09:35:01.730Z"}');
INSERT INTO public.pull_requests VALUES ('local/buckets.storage.example.org/release-postgres-git/proposed', 'http://git.example.org/acme/infra/pull/6', 'open', 1798277702344, '{"address":{"cluster":"local","offering":"buckets.storage.example.org","namespace":"release-postgres-git","name":"proposed"},"action":"create","requester":"user:default/team-a-dev","repository":"http://git.example.org/acme/infra","base":"main","fingerprint":"34cade1fff34","requestId":"first-proposed","manifest":{"apiVersion":"storage.example.org/v1alpha1","kind":"Bucket","metadata":{"name":"proposed","namespace":"release-postgres-git","annotations":{"crossplane-portal.io/components":"component:default/checkout","crossplane-portal.io/system":"system:default/shop","crossplane-portal.io/requested-by":"user:default/team-a-dev"}},"spec":{"region":"eu-nl","tags":{"cost-center":"billing"}}},"number":6,"createdAt":"2026-12-26T09:35:02.344Z"}');
INSERT INTO public.pull_requests VALUES ('local/buckets.storage.example.org/release-postgres-git/retired', 'http://git.example.org/acme/infra/pull/7', 'open', 1798277702464, '{"address":{"cluster":"local","offering":"buckets.storage.example.org","namespace":"release-postgres-git","name":"retired"},"action":"delete","requester":"user:default/team-a-dev","repository":"http://git.example.org/acme/infra","base":"main","uid":"e97be89a-aa47-442f-a9c0-0ed8bedd8ace","fingerprint":"3f6eb56befb1","number":7,"createdAt":"2026-12-26T09:35:02.464Z"}');
INSERT INTO public.resource_health VALUES ('local', '774378f0-651e-4863-8f9f-370f6d444fd2', 'buckets.storage.example.org', 'ready', 1798277686000, 'ready', 1798277686876);
INSERT INTO public.resource_health VALUES ('local', 'cafa5056-cfee-4ff7-bf4e-0b829e4f97d0', 'buckets.storage.example.org', 'degraded', 1798277690693, 'failing', 1798277691703);
INSERT INTO public.resource_health VALUES ('local', '37c3127d-7143-400e-b779-23f1c94abcc0', 'buckets.storage.example.org', 'degraded', 1798277692800, 'failing', 1798277693806);
INSERT INTO public.resource_health VALUES ('local', '8bb92b1e-086a-43c1-b340-348da781e0bc', 'buckets.storage.example.org', 'ready', 1798277697000, 'ready', 1798277697954);
INSERT INTO public.resource_health VALUES ('remote', '8bb92b1e-086a-43c1-b340-348da781e0bc', 'buckets.storage.example.org', 'ready', 1798277697000, 'ready', 1798277697954);
INSERT INTO public.resource_health VALUES ('remote', 'e97be89a-aa47-442f-a9c0-0ed8bedd8ace', 'buckets.storage.example.org', 'ready', 1798277698000, 'ready', 1798277699199);
INSERT INTO public.resource_health VALUES ('local', 'e97be89a-aa47-442f-a9c0-0ed8bedd8ace', 'buckets.storage.example.org', 'ready', 1798277698000, 'ready', 1798277699199);
INSERT INTO public.sent_notices VALUES ('local', '774378f0-651e-4863-8f9f-370f6d444fd2', 'expired:1580428800000');
INSERT INTO public.task_grants VALUES ('nightly-export', 'local/buckets.storage.example.org/release-postgres/invoices', '{"kind":"user","ref":"user:default/team-a-dev","claims":["group:default/team-a","user:default/team-a-dev"],"decisions":{"read":{"id":"6814e4fd-1f70-4b4f-9d3a-58377750a56d","result":"ALLOW"},"create":{"id":"9bd9fc1a-3818-43af-8c27-0f4e7c90759b","result":"ALLOW"},"update":{"id":"f166b909-3007-46a7-845d-ec85b0bbe7d6","result":"ALLOW"},"delete":{"id":"7c676c8d-8d7d-4631-9ff5-ba4f80166d94","result":"ALLOW"},"reveal":{"id":"add21dc9-a12f-4b88-bbd3-cbff09fd6b18","result":"ALLOW"},"platform":{"id":"2cac793b-d16e-48bf-bf3b-c2bf6fbd1fda","result":"ALLOW"}}}', 1798364094853);
INSERT INTO public.watched_clusters VALUES ('local', 1798277680704);
INSERT INTO public.watched_clusters VALUES ('remote', 1798277680704);
SELECT pg_catalog.setval('public.knex_migrations_id_seq', 3, true);
SELECT pg_catalog.setval('public.knex_migrations_lock_index_seq', 1, true);
ALTER TABLE ONLY public.knex_migrations_lock
    ADD CONSTRAINT knex_migrations_lock_pkey PRIMARY KEY (index);
ALTER TABLE ONLY public.knex_migrations
    ADD CONSTRAINT knex_migrations_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.pull_request_locks
    ADD CONSTRAINT pull_request_locks_pkey PRIMARY KEY (resource);
ALTER TABLE ONLY public.pull_requests
    ADD CONSTRAINT pull_requests_pkey PRIMARY KEY (resource);
ALTER TABLE ONLY public.resource_health
    ADD CONSTRAINT resource_health_pkey PRIMARY KEY (cluster, uid);
ALTER TABLE ONLY public.sent_notices
    ADD CONSTRAINT sent_notices_pkey PRIMARY KEY (cluster, uid, notice);
ALTER TABLE ONLY public.task_grants
    ADD CONSTRAINT task_grants_pkey PRIMARY KEY (task, resource);
ALTER TABLE ONLY public.watched_clusters
    ADD CONSTRAINT watched_clusters_pkey PRIMARY KEY (cluster);
CREATE INDEX task_grants_expires_at_index ON public.task_grants USING btree (expires_at);
