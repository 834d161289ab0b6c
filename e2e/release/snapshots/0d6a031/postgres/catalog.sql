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
CREATE TABLE public.crossplane_portal_entities (
    cluster character varying(63) NOT NULL,
    entity_ref character varying(255) NOT NULL,
    offering character varying(255) NOT NULL,
    summary text
);
CREATE TABLE public.crossplane_portal_leases (
    cluster character varying(63) NOT NULL,
    holder character varying(255) NOT NULL,
    beat character varying(255) NOT NULL
);
CREATE TABLE public.crossplane_portal_migrations (
    id integer NOT NULL,
    name character varying(255),
    batch integer,
    migration_time timestamp with time zone
);
CREATE SEQUENCE public.crossplane_portal_migrations_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.crossplane_portal_migrations_id_seq OWNED BY public.crossplane_portal_migrations.id;
CREATE TABLE public.crossplane_portal_migrations_lock (
    index integer NOT NULL,
    is_locked integer
);
CREATE SEQUENCE public.crossplane_portal_migrations_lock_index_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.crossplane_portal_migrations_lock_index_seq OWNED BY public.crossplane_portal_migrations_lock.index;
ALTER TABLE ONLY public.crossplane_portal_migrations ALTER COLUMN id SET DEFAULT nextval('public.crossplane_portal_migrations_id_seq'::regclass);
ALTER TABLE ONLY public.crossplane_portal_migrations_lock ALTER COLUMN index SET DEFAULT nextval('public.crossplane_portal_migrations_lock_index_seq'::regclass);
INSERT INTO public.crossplane_portal_entities VALUES ('remote', 'api:default/buckets.storage.example.org-49422b8e8db5', 'buckets.storage.example.org', NULL);
INSERT INTO public.crossplane_portal_entities VALUES ('remote', 'template:default/buckets.storage.example.org-49422b8e8db5', 'buckets.storage.example.org', NULL);
INSERT INTO public.crossplane_portal_entities VALUES ('local', 'api:default/buckets.storage.example.org-41485c2d1cfc', 'buckets.storage.example.org', NULL);
INSERT INTO public.crossplane_portal_entities VALUES ('local', 'template:default/buckets.storage.example.org-41485c2d1cfc', 'buckets.storage.example.org', NULL);
INSERT INTO public.crossplane_portal_entities VALUES ('local', 'resource:default/invoices-032045aeb81c', 'buckets.storage.example.org', '{"cluster":"local","offering":"buckets.storage.example.org","namespace":"release-postgres","name":"invoices","uid":"774378f0-651e-4863-8f9f-370f6d444fd2","kind":"Bucket","owner":"group:default/team-a","entityRef":"resource:default/invoices-032045aeb81c","health":"ready","ready":"True","synced":"True","stale":false,"incomplete":false,"components":["component:default/checkout"],"system":"system:default/shop","connectionSecrets":[],"createdAt":"2026-12-26T09:34:46Z","expiresAt":"2020-01-31"}');
INSERT INTO public.crossplane_portal_entities VALUES ('remote', 'resource:default/retired-508c3aeb629e', 'buckets.storage.example.org', '{"cluster":"remote","offering":"buckets.storage.example.org","namespace":"release-postgres-git","name":"retired","uid":"e97be89a-aa47-442f-a9c0-0ed8bedd8ace","kind":"Bucket","owner":"group:default/team-a","entityRef":"resource:default/retired-508c3aeb629e","health":"ready","ready":"True","synced":"True","stale":false,"incomplete":false,"components":["component:default/checkout"],"system":"system:default/shop","connectionSecrets":[],"createdAt":"2026-12-26T09:34:58Z"}');
INSERT INTO public.crossplane_portal_entities VALUES ('local', 'resource:default/broken-4163982867f6', 'buckets.storage.example.org', '{"cluster":"local","offering":"buckets.storage.example.org","namespace":"release-postgres","name":"broken","uid":"cafa5056-cfee-4ff7-bf4e-0b829e4f97d0","kind":"Bucket","owner":"group:default/team-a","entityRef":"resource:default/broken-4163982867f6","health":"degraded","ready":"True","synced":"False","stale":false,"incomplete":false,"components":["component:default/checkout"],"system":"system:default/shop","connectionSecrets":[],"createdAt":"2026-12-26T09:34:47Z"}');
INSERT INTO public.crossplane_portal_entities VALUES ('local', 'resource:default/mended-a5c092500f2a', 'buckets.storage.example.org', '{"cluster":"local","offering":"buckets.storage.example.org","namespace":"release-postgres","name":"mended","uid":"37c3127d-7143-400e-b779-23f1c94abcc0","kind":"Bucket","owner":"group:default/team-a","entityRef":"resource:default/mended-a5c092500f2a","health":"degraded","ready":"True","synced":"False","stale":false,"incomplete":false,"components":["component:default/checkout"],"system":"system:default/shop","connectionSecrets":[],"createdAt":"2026-12-26T09:34:48Z"}');
INSERT INTO public.crossplane_portal_entities VALUES ('local', 'resource:default/edited-82d08cadaf51', 'buckets.storage.example.org', '{"cluster":"local","offering":"buckets.storage.example.org","namespace":"release-postgres-git","name":"edited","uid":"8bb92b1e-086a-43c1-b340-348da781e0bc","kind":"Bucket","owner":"group:default/team-a","entityRef":"resource:default/edited-82d08cadaf51","health":"ready","ready":"True","synced":"True","stale":false,"incomplete":false,"components":["component:default/checkout"],"system":"system:default/shop","connectionSecrets":[],"createdAt":"2026-12-26T09:34:57Z"}');
INSERT INTO public.crossplane_portal_entities VALUES ('remote', 'resource:default/edited-321472f768a3', 'buckets.storage.example.org', '{"cluster":"remote","offering":"buckets.storage.example.org","namespace":"release-postgres-git","name":"edited","uid":"8bb92b1e-086a-43c1-b340-348da781e0bc","kind":"Bucket","owner":"group:default/team-a","entityRef":"resource:default/edited-321472f768a3","health":"ready","ready":"True","synced":"True","stale":false,"incomplete":false,"components":["component:default/checkout"],"system":"system:default/shop","connectionSecrets":[],"createdAt":"2026-12-26T09:34:57Z"}');
INSERT INTO public.crossplane_portal_entities VALUES ('local', 'resource:default/retired-ef24901fd08a', 'buckets.storage.example.org', '{"cluster":"local","offering":"buckets.storage.example.org","namespace":"release-postgres-git","name":"retired","uid":"e97be89a-aa47-442f-a9c0-0ed8bedd8ace","kind":"Bucket","owner":"group:default/team-a","entityRef":"resource:default/retired-ef24901fd08a","health":"ready","ready":"True","synced":"True","stale":false,"incomplete":false,"components":["component:default/checkout"],"system":"system:default/shop","connectionSecrets":[],"createdAt":"2026-12-26T09:34:58Z"}');
INSERT INTO public.crossplane_portal_leases VALUES ('local', '', 'cd36a2a5-376c-4b8f-b871-39da2d290eec');
INSERT INTO public.crossplane_portal_leases VALUES ('remote', '', '0329dedd-c074-4c20-bb8c-8e90d8a63ee9');
INSERT INTO public.crossplane_portal_migrations VALUES (1, '1-leases-and-entities', 1, '2026-12-26 09:34:40.562+00');
INSERT INTO public.crossplane_portal_migrations_lock VALUES (1, 0);
SELECT pg_catalog.setval('public.crossplane_portal_migrations_id_seq', 1, true);
SELECT pg_catalog.setval('public.crossplane_portal_migrations_lock_index_seq', 1, true);
ALTER TABLE ONLY public.crossplane_portal_entities
    ADD CONSTRAINT crossplane_portal_entities_pkey PRIMARY KEY (cluster, entity_ref);
ALTER TABLE ONLY public.crossplane_portal_leases
    ADD CONSTRAINT crossplane_portal_leases_pkey PRIMARY KEY (cluster);
ALTER TABLE ONLY public.crossplane_portal_migrations_lock
    ADD CONSTRAINT crossplane_portal_migrations_lock_pkey PRIMARY KEY (index);
ALTER TABLE ONLY public.crossplane_portal_migrations
    ADD CONSTRAINT crossplane_portal_migrations_pkey PRIMARY KEY (id);
