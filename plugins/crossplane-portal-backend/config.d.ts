export interface Config {
  crossplanePortal?: {
    /** The control planes. Each sets exactly one of `kubeconfig`, `inCluster`, `url` and `kubernetesCluster`. */
    clusters: Array<{
      /** A DNS label. It is part of every entity ref, so it must never change. */
      name: string;
      /** Shown in place of the name. */
      title?: string;
      /** A name such as `staging`, for namespaces without the annotation `crossplane-portal.io/environment`. A rollout can be narrowed by it. */
      environment?: string;
      /** The path of a kubeconfig file. Exec plugins work. */
      kubeconfig?: string;
      /** Defaults to the kubeconfig's current context. */
      context?: string;
      /** Use the pod's ServiceAccount. */
      inCluster?: boolean;
      /** The API server's https URL. Needs `token`. */
      url?: string;
      /**
       * The bearer token for `url`.
       * @visibility secret
       */
      token?: string;
      /** The server's CA, as PEM or as base64 of PEM. */
      caData?: string;
      /** The path of the server's CA. */
      caFile?: string;
      /** Accept any server certificate. Defaults to false. */
      skipTLSVerify?: boolean;
      /** The name of a cluster in Backstage's `kubernetes` config that has a `serviceAccountToken`. */
      kubernetesCluster?: string;
      /** How changes reach the cluster. Defaults to direct writes. */
      delivery?: {
        /** With `direct` and a `repository`, only resources that Argo CD or Flux manages go through Git. */
        mode: 'direct' | 'pull-request';
        /** Its web URL, on a host under `integrations`. */
        repository?: string;
        /** What pull requests are opened against. Defaults to `main`. */
        branch?: string;
        /** Takes `{offering}` too. Defaults to `{cluster}/{namespace}/{kind}-{name}.yaml`. */
        path?: string;
        /** The label by which Argo CD tracks what it manages, if its `application.instanceLabelKey` sets one. */
        argoCdLabel?: string;
        /** What the names of the portal's branches start with. Defaults to `crossplane-portal/`. */
        branchPrefix?: string;
        /**
         * The start of each commit message. Its first line is the pull request's title too. Takes `{title}`, `{action}`,
         * `{kind}`, `{cluster}`, `{offering}`, `{namespace}` and `{name}`. Defaults to `{title}`.
         */
        commitMessage?: string;
        /** The author of each commit, who is also named in a `Signed-off-by` line. */
        signOff?: { name: string; email: string };
        /** The first entry that matches replaces the keys that it sets. */
        overrides?: Array<{
          offerings?: string[];
          namespaces?: string[];
          mode?: 'direct' | 'pull-request';
          repository?: string;
          branch?: string;
          path?: string;
          branchPrefix?: string;
          commitMessage?: string;
          signOff?: { name: string; email: string };
        }>;
      };
      /** Previews changes with Crossplane's own renderer. Without it, none is previewed. */
      preview?: {
        /** The path of Crossplane's binary: `/bin/crossplane` in its image, v2.3 or later. */
        renderer: string;
        /** A folder with `tls.crt`, `tls.key` and `ca.crt`: the client certificate with which functions are called. */
        certificateDir?: string;
        /** `host:port` by a function's name. Defaults to its address inside the cluster. */
        functions?: { [name: string]: string };
      };
      /** Serve only these namespaces; `_` stands for cluster-scoped resources. Defaults to all. */
      namespaces?: string[];
      /** The groups that own each namespace, in place of its `backstage.io/owner` annotation. */
      owners?: { [namespace: string]: string | string[] };
      /** Act in the caller's name, so that cluster RBAC has the last word. */
      impersonation?: {
        /** Defaults to `crossplane-portal-user`. */
        user?: string;
        /** Put before each group's entity ref. Defaults to `backstage:`. */
        groupPrefix?: string;
        /** Send only these of the caller's groups. Defaults to all. */
        groups?: string[];
      };
      /** Replaces the connection card's `envFrom` snippet. */
      connectionSnippet?: {
        title: string;
        /** `{secret}`, `{namespace}`, `{name}` and `{cluster}` are filled in. */
        template: string;
      };
      /** Defaults to 30. */
      requestTimeoutSeconds?: number;
      /** A watch that is silent for this long is opened again. Defaults to 150. */
      watchSilenceSeconds?: number;
    }>;
    /** Groups that may do everything. */
    admins?: string[];
    /** Groups that may see everything but credentials. */
    viewers?: string[];
    /** Shown as the owner of resources in unowned namespaces, and given no access by that. Defaults to the first of `admins`. */
    defaultOwner?: string;
    /** Refuse every write and every reveal. Defaults to false. */
    readOnly?: boolean;
    /** Each entry refuses what matches all of its keys, also to admins. */
    restrictions?: Array<{
      /** Defaults to create, update, delete and reveal. */
      verbs?: Array<
        'read' | 'create' | 'update' | 'delete' | 'reveal' | 'platform'
      >;
      clusters?: string[];
      namespaces?: string[];
      offerings?: string[];
      /** Refuse only the choice of these Compositions, on create and on edit. Not with `verbs`. */
      compositions?: string[];
      /** Refuse only members of these groups. */
      groups?: string[];
      /** Members of these groups are exempt. */
      exceptGroups?: string[];
      /** What the refused user is told. */
      message?: string;
    }>;
    /** Rules that warn of a change, refuse it or have it approved, also an admin's. */
    policies?: Array<{
      name: string;
      clusters?: string[];
      namespaces?: string[];
      offerings?: string[];
      /** Defaults to create and update. */
      verbs?: Array<'create' | 'update' | 'delete'>;
      /** CEL over object, oldObject, namespaceObject, request, preview and cost. */
      when: string | boolean;
      effect: 'warn' | 'deny' | 'approve';
      /** With `approve`: the groups or users of whom one must approve. */
      approvers?: string[];
      /** What the requester is told. */
      message: string;
      /** The field that a refusal is shown on, such as spec.size. */
      fieldPath?: string;
    }>;
    approvals?: {
      /** How long a change waits for its approvers, and then for its secret values. Defaults to 168, a week. */
      lapseHours?: number;
    };
    history?: {
      /** How long an entry is kept, whether or not its resource still exists. Defaults to 365. */
      retentionDays?: number;
    };
    /** What service principals may do, beyond listing offerings and summaries. */
    services?: Array<{
      subject: string;
      /** `impact` runs a pipeline of the service's own with the portal's credential. It does nothing in an entry with `namespaces`. */
      verbs: Array<
        | 'read'
        | 'create'
        | 'update'
        | 'delete'
        | 'reveal'
        | 'platform'
        | 'impact'
      >;
      clusters?: string[];
      namespaces?: string[];
      offerings?: string[];
    }>;
    /** What owners and the platform team hear when a resource first turns ready, starts failing or recovers. */
    notifications?: {
      /** Defaults to true. */
      enabled?: boolean;
      /** The groups that are told when the platform team must act. Defaults to `admins`, or else `defaultOwner`. */
      platformTeam?: string[];
      /** How long a failure or a recovery must hold before it is announced. Defaults to 30. */
      settleSeconds?: number;
      /** How long after a recovery a new failure waits to be announced. Defaults to 900. */
      quietSeconds?: number;
    };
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
     * Where the app mounts the plugin's page, for links to it.
     * Defaults to `/infrastructure`.
     */
    pagePath?: string;
    /** Counted for each caller on each replica. */
    limits?: {
      /** Defaults to 60. */
      writesPerMinute?: number;
      /** Defaults to 300. */
      dryRunsPerMinute?: number;
      /** Defaults to 30. */
      revealsPerMinute?: number;
      /** Defaults to 20. */
      streamsPerUser?: number;
      /** For all callers together, of whom none gets more than half. Each runs one renderer at a time. Defaults to 4. */
      concurrentPreviews?: number;
      /** How long one preview may take, with the wait for its turn. At most 120. Defaults to 20. */
      previewSeconds?: number;
    };
  };
}
