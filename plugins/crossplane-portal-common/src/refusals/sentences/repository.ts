/** Layouts of a repository in which the portal cannot make a change. Most are the `cause` of `change-in-git`. */
export const repositorySentences = {
  'change-in-git': '{{cause}} Make this change in Git.',
  'too-many-yaml-files':
    'The repository has more than {{limit}} YAML files, which is more than the portal reads.',
  'file-with-cr':
    '{{path}} has CR line ends, at which Kustomize does not separate documents. Save it with LF or CRLF.',
  'file-ends-in-block':
    '{{path}} ends inside a block of text, which Kustomize and kubectl read differently. End it with a line break.',
  'file-encrypted':
    '{{path}} is encrypted with SOPS, so the portal can neither read all of it nor renew its checksum.',
  'file-is-json':
    '{{path}} holds one JSON object, so it has no room for another.',
  'file-with-anchors':
    'The portal cannot change {{path}} without changing something else in it, as happens with YAML anchors.',
  'file-not-editable':
    'The portal cannot change {{path}} without changing something else in it.',
  'kustomization-cycle': '{{file}} includes itself, so it cannot be built.',
  'too-many-builds':
    '{{path}} is part of more than {{limit}} builds, which is more than the portal follows.',
  'manifest-ambiguous':
    'Both {{first}} and {{second}} give a {{kind}} named {{name}}, and the portal cannot tell which is for {{cluster}}.',
  'kustomization-empty': '{{path}} is empty, so it cannot be built.',
  'file-linked':
    'The symbolic link {{link}} leads to {{path}}, so a change there would show in two places.',
  'marked-not-updated':
    '{{file}} gives {{name}} "{{mark}}", so Flux would not apply a change.',
  'marked-not-pruned':
    '{{name}} has "{{mark}}", so it would stay in the cluster after leaving Git. Remove that first.',
  'paused-in-git':
    'Resume {{name}} first. {{file}} pauses it, even if the cluster has yet to get that, and Crossplane does not finish deleting a paused resource.',
  'marked-not-pruned-in-git':
    '{{file}} gives {{name}} "{{mark}}", so it would stay in the cluster after leaving Git.',
  'agent-does-not-prune':
    'In {{file}}, {{agent}} does not prune, so {{name}} would stay in the cluster after leaving Git.',
  'applied-twice':
    '{{path}} would be applied by both {{first}} and {{second}}, so it would make two resources.',
  'name-needs-affixes':
    'Because of {{files}}, every name here has the form {{prefix}}NAME{{suffix}}. Choose such a name.',
  'dropped-from-build': '{{file}} would take {{name}} out of the build.',
  'matches-too-many':
    '{{file}} refers to exactly one object, and would match {{name}} too, which fails the build.',
  'build-adds-variables':
    '{{build}} adds Flux variables to {{name}}, so "${" or "$$" in one of its values would be replaced too.',
  'build-sets-namespace':
    '{{file}} would put it in the namespace {{namespace}}.',
  'build-sets-name': '{{file}} would name it {{name}}.',
  'build-sets-field':
    '{{file}} sets this, so the resource would not get the value that is given here.',
  'name-of-kustomization':
    'Choose another name: {{path}} would be a kustomization.',
  'name-dropped-from-build':
    '{{path}} has a {{kind}} of this name, which {{file}} leaves out of the build. Choose another name.',
  'name-of-patch': 'Choose another name: {{path}} is a patch.',
  'namespace-untraceable':
    'The portal cannot tell in which namespace {{build}} would put {{name}}.',
  'patch-not-removable':
    'A patch in {{file}} names {{name}}, and the portal cannot remove that patch with it.',
  'copied-from':
    '{{file}} copies a value of {{name}} into other objects, so the build would fail without it.',
  'still-built': '{{path}} would still give {{name}}.',
  'set-by-replacement': 'A replacement in {{file}} sets this.',
  'copied-to-others': '{{file}} copies this into other objects.',
  'set-by-images': '{{file}} sets images in this.',
  'set-for-all': '{{file}} sets this for every resource that it reaches.',
  'set-by-patch':
    'A patch in {{file}} sets this, and the portal can neither edit nor override that.',
  'retyped-by-patch':
    'This replaces text by way of a patch in {{file}}, and Kustomize may make text of the new value too.',
  'patches-interfere':
    'With the patches in {{file}}, {{field}} would not come out as requested.',
  'needs-encryption':
    '{{config}} has {{path}} encrypted with SOPS, which the portal cannot do.',
  'value-like-template':
    '{{path}} is part of the Helm chart {{chart}}, which would take "{{braces}}" in a value for a template.',
  'manifest-not-found':
    '{{name}} is changed through Git, but the portal finds it neither in {{path}} nor beside that, on the branch {{branch}} of {{repository}}. Change it where its manifest is kept.',
  'manifest-not-included':
    '{{path}} has {{name}}, but {{file}} does not include that file, so a change to it would have no effect.',
  'name-from-variable':
    '{{path}} takes its name from a Flux variable, so the portal cannot tell whether it is {{name}}.',
  'top-folder': 'its top folder',
  'file-not-listed':
    '{{file}} does not list {{path}}, and listing it would apply its other objects too.',
  'file-hidden-from-agent': '{{file}} hides {{path}} from {{agent}}.',
  'file-left-out': 'In {{file}}, {{agent}} leaves {{path}} out.',
  'folder-not-included':
    '{{file}} does not include {{folder}}, and no Flux or Argo CD object in the repository applies that folder.',
  'file-not-applied':
    'No Flux or Argo CD object in the repository applies {{path}}, though {{agent}} in {{file}} applies {{folder}}.',
  'manifest-shared':
    '{{path}} is applied by both {{first}} and {{second}}, and there is no overlay in which to change it for one alone.',
  'manifest-outside-root':
    '{{path}} lies outside {{root}}, and there is no overlay in which to change it.',
  'changes-another-object':
    'This would also change the {{kind}} {{name}} that {{build}} builds from {{path}}.',
} as const;
