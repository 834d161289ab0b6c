export interface Config {
  crossplanePortal?: {
    /** The control planes. Each sets exactly one of `kubeconfig`, `inCluster`, `url` and `kubernetesCluster`. */
    clusters: Array<{
      /** A DNS label. It is part of every entity ref, so it must never change: change `title` instead. */
      name: string;
      /** What pages call the cluster. Defaults to its name. */
      title?: string;
      /** A name such as `staging`, for namespaces without the annotation `crossplane-portal.io/environment`. A rollout can be narrowed by it. */
      environment?: string;
      /** The path of a kubeconfig file. Its exec plugin, `tokenFile` and `proxy-url` work as with kubectl. */
      kubeconfig?: string;
      /** Defaults to the kubeconfig's current context. */
      context?: string;
      /** Use the pod's ServiceAccount. */
      inCluster?: boolean;
      /** The API server's https URL. Needs `token` or `credentialProvider`. */
      url?: string;
      /**
       * The bearer token for `url`.
       * @visibility secret
       */
      token?: string;
      /** With `url` or `kubernetesCluster`: the name under which a backend module has added the provider of this cluster's credential. */
      credentialProvider?: string;
      /** The server's CA, as PEM or as base64 of PEM. */
      caData?: string;
      /** The path of the server's CA. */
      caFile?: string;
      /** Accept any server certificate. Defaults to false. */
      skipTLSVerify?: boolean;
      /**
       * The name of a cluster in Backstage's `kubernetes` config. Unless `credentialProvider` is set, its `authProvider` must be
       * `aws`, `azure`, `googleServiceAccount`, or `serviceAccount` with a `serviceAccountToken`.
       */
      kubernetesCluster?: string;
      /** How changes reach the cluster. Defaults to direct writes. See docs/gitops.md. */
      delivery?: {
        /**
         * `pull-request` proposes changes in Git, and `direct` writes them to the cluster. With `direct` and a
         * `repository`, only resources that Argo CD or Flux manages go through Git.
         */
        mode: 'direct' | 'pull-request';
        /**
         * The repository's web URL, which the mode `pull-request` needs. Its host must be under `integrations` with a
         * credential.
         */
        repository?: string;
        /** What pull requests are opened against. Defaults to `main`. */
        branch?: string;
        /**
         * The file that a new resource is written to. Takes `{cluster}`, `{offering}`, `{kind}`, `{namespace}` and
         * `{name}`. Defaults to `{cluster}/{namespace}/{kind}-{name}.yaml`.
         */
        path?: string;
        /** The label by which Argo CD tracks what it manages, if its `application.instanceLabelKey` sets one. */
        argoCdLabel?: string;
        /** What the names of the portal's branches start with, in at most 100 characters. Defaults to `crossplane-portal/`. */
        branchPrefix?: string;
        /**
         * The start of each commit message. Its first line is the pull request's title too. Takes `{title}`, `{action}`,
         * `{kind}`, `{cluster}`, `{offering}`, `{namespace}` and `{name}`. Defaults to `{title}`.
         */
        commitMessage?: string;
        /**
         * The author of each commit, who is also named in a `Signed-off-by` line. Without it, the author is the
         * credential's owner.
         */
        signOff?: {
          /** The author's name. */
          name: string;
          /** The author's email address. */
          email: string;
        };
        /**
         * Other delivery for some resources. The first entry that matches replaces the keys that it sets. Each needs
         * `offerings`, `namespaces` or both.
         */
        overrides?: Array<{
          /** The offerings that it matches, by the names of their XRDs. Defaults to all. */
          offerings?: string[];
          /** The namespaces that it matches; `_` stands for cluster-scoped resources. Defaults to all. */
          namespaces?: string[];
          /** Replaces `delivery.mode`. */
          mode?: 'direct' | 'pull-request';
          /** Replaces `delivery.repository`. */
          repository?: string;
          /** Replaces `delivery.branch`. */
          branch?: string;
          /** Replaces `delivery.path`. */
          path?: string;
          /** Replaces `delivery.branchPrefix`. */
          branchPrefix?: string;
          /** Replaces `delivery.commitMessage`. */
          commitMessage?: string;
          /** Replaces `delivery.signOff`. */
          signOff?: {
            /** The author's name. */
            name: string;
            /** The author's email address. */
            email: string;
          };
        }>;
      };
      /** Previews changes with Crossplane's own renderer. Without it, none is previewed. See docs/preview.md#setting-it-up. */
      preview?: {
        /** The path of Crossplane's binary: `/bin/crossplane` in its image, v2.3 or later. */
        renderer: string;
        /** A folder with `tls.crt`, `tls.key` and `ca.crt`: the client certificate with which functions are called. */
        certificateDir?: string;
        /** `host:port` by a function's name. Defaults to its address inside the cluster. */
        functions?: { [name: string]: string };
      };
      /** Watch and serve only these namespaces; `_` stands for cluster-scoped resources. Defaults to all. */
      namespaces?: string[];
      /**
       * The groups that own each namespace, in place of its `backstage.io/owner` annotation. See
       * docs/configuration.md#owners.
       */
      owners?: { [namespace: string]: string | string[] };
      /**
       * Act in the caller's name, so that cluster RBAC has the last word. Off unless it is set. See
       * docs/security.md#impersonation.
       */
      impersonation?: {
        /** The Kubernetes user that calls go out as. It must not start with `system:`. Defaults to `crossplane-portal-user`. */
        user?: string;
        /** Put before each group's entity ref. It must not start with `system:`. Defaults to `backstage:`. */
        groupPrefix?: string;
        /** Send only these of the caller's groups. Defaults to all. */
        groups?: string[];
      };
      /** Replaces the connection card's `envFrom` snippet. See docs/connection-secrets.md#applications-in-another-cluster. */
      connectionSnippet?: {
        /** What the card calls the snippet. */
        title: string;
        /** Its text, in which `{secret}`, `{namespace}`, `{name}` and `{cluster}` are filled in. */
        template: string;
      };
      /** How long to wait for the API server, and before that for an exec plugin or another source of the credential. Defaults to 30. */
      requestTimeoutSeconds?: number;
      /** A watch that is silent for this long is resumed on a new connection, which costs one request. Defaults to 150. */
      watchSilenceSeconds?: number;
    }>;
    /** Groups that may do everything. Defaults to none. */
    admins?: string[];
    /** Groups that may see everything but credentials. Defaults to none. */
    viewers?: string[];
    /** Shown as the owner of resources in unowned namespaces, and given no access by that. Defaults to the first of `admins`. */
    defaultOwner?: string;
    /** Refuse every write and every reveal. Defaults to false. */
    readOnly?: boolean;
    /** Each entry refuses what matches all of its keys, also to admins. See docs/security.md. */
    restrictions?: Array<{
      /** What it refuses. Defaults to `create`, `update`, `delete` and `reveal`. */
      verbs?: Array<
        'read' | 'create' | 'update' | 'delete' | 'reveal' | 'platform'
      >;
      /** The clusters that it applies to. Defaults to all. */
      clusters?: string[];
      /** The namespaces that it applies to; `_` stands for cluster-scoped resources. Defaults to all. */
      namespaces?: string[];
      /** The offerings that it applies to, by the names of their XRDs. Defaults to all. */
      offerings?: string[];
      /** Refuse only the choice of these Compositions, on create and on edit. Not with `verbs`. */
      compositions?: string[];
      /** Refuse only members of these groups. Without it, the entry binds everyone, services too. */
      groups?: string[];
      /** Members of these groups are exempt. */
      exceptGroups?: string[];
      /** What the refused user is told. */
      message?: string;
    }>;
    /** Rules that warn of a change, refuse it or have it approved, also an admin's. See docs/policy.md. */
    policies?: Array<{
      /** Must be unique among the rules and the policies in code. */
      name: string;
      /** The clusters that it applies to. Defaults to all. */
      clusters?: string[];
      /** The namespaces that it applies to; `_` stands for cluster-scoped resources. Defaults to all. */
      namespaces?: string[];
      /** The offerings that it applies to, by the names of their XRDs. Defaults to all. */
      offerings?: string[];
      /** The changes that it judges. Defaults to `create` and `update`. */
      verbs?: Array<'create' | 'update' | 'delete'>;
      /**
       * CEL over `object`, `oldObject`, `namespaceObject`, `request`, `preview` and `cost`. The rule matches when it is
       * true. See docs/policy.md#rules.
       */
      when: string | boolean;
      /** What happens to a change that matches: it goes ahead with a warning, is refused, or waits for approval. */
      effect: 'warn' | 'deny' | 'approve';
      /** The groups or users of whom one must approve. The effect `approve` needs them, and no other takes them. */
      approvers?: string[];
      /** What the requester is told. */
      message: string;
      /** The field that a refusal is shown on, such as `spec.size`. */
      fieldPath?: string;
    }>;
    /** Changes that a policy holds for approval. See docs/policy.md#approval. */
    approvals?: {
      /** How long a change waits for its approvers, and then for its secret values. At most 8760. Defaults to 168, a week. */
      lapseHours?: number;
    };
    /** The record of who changed what. See docs/history.md. */
    history?: {
      /** How long an entry is kept, whether or not its resource still exists. Defaults to 365. */
      retentionDays?: number;
    };
    /** What service principals may do, beyond listing offerings and summaries. See docs/security.md. */
    services?: Array<{
      /** The principal's subject, such as `external:ci`. */
      subject: string;
      /**
       * What it may do. `update` and `reveal` need `read` too. `impact` runs a pipeline of the service's own with the
       * portal's credential, and does nothing in an entry with `namespaces`.
       */
      verbs: Array<
        | 'read'
        | 'create'
        | 'update'
        | 'delete'
        | 'reveal'
        | 'platform'
        | 'impact'
      >;
      /** The clusters that it applies to. Defaults to all. */
      clusters?: string[];
      /** The namespaces that it applies to; `_` stands for cluster-scoped resources. Defaults to all. */
      namespaces?: string[];
      /** The offerings that it applies to, by the names of their XRDs. Defaults to all. */
      offerings?: string[];
    }>;
    /**
     * What owners and the platform team hear when a resource first turns ready, starts failing or recovers. See
     * docs/diagnosis.md.
     */
    notifications?: {
      /** Whether notifications are sent. Defaults to true. */
      enabled?: boolean;
      /** The groups that are told when the platform team must act. Defaults to `admins`, or else `defaultOwner`. */
      platformTeam?: string[];
      /** How long a failure or a recovery must hold before it is announced. Defaults to 30. */
      settleSeconds?: number;
      /** How long after a recovery a new failure waits to be announced. Defaults to 900. */
      quietSeconds?: number;
    };
    /** When a resource is suggested for retirement. See docs/platform.md#what-can-be-retired. */
    retirement?: {
      /** A resource that has been failing for this long is listed as one to retire. Defaults to 7. */
      failingDays?: number;
      /** How old a resource must be before it is listed for having no component or dependent. Defaults to 7. */
      graceDays?: number;
      /** How long before its expiry date a resource's owners are told. Defaults to 7. */
      noticeDays?: number;
    };
    /** The ISO 4217 code of the currency that all prices are in. Nothing is converted. Defaults to `USD`. */
    currency?: string;
    /**
     * Registers the actions `preview-delete` and `delete-resource`, for Backstage's CLI. Where the
     * plugin's actions are served over MCP, assistants get them too. Defaults to false.
     */
    deleteAction?: boolean;
    /** How often Git hosts are asked about pending pull requests. Defaults to 30. */
    gitPollSeconds?: number;
    /**
     * Where the app mounts the plugin's page, for the links in entities, notifications and template outputs. Defaults to
     * `/infrastructure`.
     */
    pagePath?: string;
    /** How much one caller may ask of one replica. Past a rate or a number of streams, the answer is 429 with `Retry-After`. */
    limits?: {
      /** How many changes a caller may send. Defaults to 60. */
      writesPerMinute?: number;
      /** How many dry runs a caller may send. Each review of a form is one. Defaults to 300. */
      dryRunsPerMinute?: number;
      /** How often a caller may reveal credentials. Defaults to 30. */
      revealsPerMinute?: number;
      /** How many streams a user may have open. Those of services are not capped. Defaults to 20. */
      streamsPerUser?: number;
      /**
       * How many previews run at once for all callers together, of whom none gets more than half. Each runs one renderer
       * at a time. Defaults to 4.
       */
      concurrentPreviews?: number;
      /** How long one preview may take, with the wait for its turn. At most 120. Defaults to 20. */
      previewSeconds?: number;
    };
  };
}
