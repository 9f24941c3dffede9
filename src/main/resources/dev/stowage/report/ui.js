// The page of `stowage ui`: the projects, and the one that the address names. It asks again for as long as it is visible.
{
  const {h, badge, count, section} = stowage;
  const PAUSE = 2000, MOST_LISTED = 300;
  const TONES = {
    applied: 'ready', deployed: 'ready', planned: 'pending', progressing: 'pending', pending: 'pending',
    suspended: 'unchanged', absent: 'unchanged', 'not ready': 'warning', drifted: 'drifted',
  };
  const URGENCY = ['failed', 'pending', 'unchanged', 'ready'];
  const toneOf = state => TONES[state] ?? 'failed';
  const stateBadge = state => badge(toneOf(state), state);
  const chosen = () => new URLSearchParams(location.hash.slice(1)).get('project') ?? projects[0]?.id;

  const title = h('header', {class: 'top'});
  const trouble = h('p', {class: 'finding error', role: 'alert', hidden: true});
  const list = h('nav', {'aria-label': 'Projects'});
  const detail = h('div', {class: 'project'});
  const search = h('input', {type: 'search', placeholder: 'Filter by name or state', 'aria-label': 'Filter',
    input: () => drawList()});
  let projects = [];

  const unread = view => view.unread.map(text => h('p', {class: 'finding warning'}, `Not shown: ${text}`));

  const drawList = () => {
    const text = search.value.trim().toLowerCase();
    const matching = projects.filter(({id, state}) => `${id} ${state}`.toLowerCase().includes(text));
    const current = chosen();
    list.replaceChildren(h('div', {},
      matching.slice(0, MOST_LISTED).map(({id, state, units}) =>
        h('a', {href: `#${new URLSearchParams({project: id})}`, 'aria-current': id === current && 'page'},
          h('span', {}, id, h('small', {class: 'faint'}, count(units, 'unit'))), stateBadge(state))),
      matching.length > MOST_LISTED && h('p', {class: 'faint'}, `and ${matching.length - MOST_LISTED} more`),
      matching.length === 0 && h('p', {class: 'faint'}, text ? 'Nothing matches.' : 'Nothing is installed.')));
  };

  const drawOverview = view => {
    const urgency = project => URGENCY.indexOf(toneOf(project.state));
    projects = view.projects.toSorted((one, other) => urgency(one) - urgency(other));
    document.title = `Stowage ${view.context}`;
    title.replaceChildren(
      h('p', {class: 'brand'}, 'stowage ui'),
      h('h1', {}, view.context || view.server, [...Map.groupBy(projects, project => project.state)]
        .map(([state, some]) => badge(toneOf(state), `${some.length} ${state}`))),
      ...unread(view));
    drawList();
  };

  /** The units that have a record here, then those that only the Project's status knows of. */
  const unitsOf = view => {
    const recorded = view.units.map(unit => {
      const troubles = [...Object.entries(unit.drift).map(([object, how]) => `${object} was ${how}`),
        ...Object.entries(unit.notReady).map(([object, why]) => `${object}: ${why}`)];
      const state = unit.status !== 'deployed' || troubles.length === 0 ? unit.status
        : Object.keys(unit.drift).length > 0 ? 'drifted' : 'not ready';
      return {...unit, id: `${unit.namespace}/${unit.unit}`, name: unit.unit, state, troubles};
    });
    const listed = (view.status?.units ?? []).map(unit => ({...unit, id: `${unit.namespace}/${unit.name}`, troubles: []}));
    return [...recorded, ...listed.filter(unit => !recorded.some(other => other.id === unit.id))];
  };

  /** Records do not hold what a source declares, but a Project's status does. */
  const orderOf = view => {
    const edges = structuredClone(view.order);
    for (const unit of view.status?.units ?? []) {
      const then = `${unit.namespace}/${unit.name}`;
      for (const first of unit.dependsOn ?? []) {
        const reason = {step: then, waitsFor: first, because: 'the source says so', count: 1};
        const known = edges.find(edge => edge.first === first && edge.then === then);
        if (known) known.reasons.push(reason);
        else edges.push({first, then, reasons: [reason]});
      }
    }
    return edges;
  };

  const facts = ({spec, status}) => {
    const source = spec.source.git ?? spec.source.oci;
    return h('dl', {}, Object.entries({
      Source: [source.url, source.ref].filter(Boolean).join(' at '),
      Path: spec.path,
      Applied: status.revision,
      Attempted: status.attemptedRevision !== status.revision && status.attemptedRevision,
      Account: spec.serviceAccountName,
      Cluster: spec.kubeConfigSecretRef && `the one in the Secret ${spec.kubeConfigSecretRef.name}`,
    }).map(([term, value]) => value && [h('dt', {class: 'faint'}, term), h('dd', {}, h('code', {}, value))]));
  };

  const table = units => h('table', {},
    h('tr', {}, ['Unit', 'State', 'Revision', 'Chart', 'Applied'].map(name => h('th', {}, name))),
    units.map(unit => h('tr', {},
      h('td', {}, h('strong', {}, unit.id), unit.troubles.map(text => h('p', {class: 'faint'}, text))),
      [stateBadge(unit.state), String(unit.revision ?? ''), unit.chart, unit.time && new Date(unit.time).toLocaleString()]
        .map(cell => h('td', {}, cell)))));

  const drawProject = view => {
    const units = unitsOf(view);
    const findings = (view.status?.findings ?? []).map(finding => ({file: finding.origin, evidence: [], ...finding}));
    const pending = view.status?.plan?.changes ?? [];
    const node = unit => ({id: unit.id, label: unit.name, detail: unit.state, tone: toneOf(unit.state)});
    detail.replaceChildren(h('div', {},
      h('h1', {}, view.id, stateBadge(view.state)),
      view.spec
        ? [h('p', {}, view.status.conditions?.find(condition => condition.type === 'Ready')?.message), facts(view)]
        : units.length > 0 && h('p', {class: 'faint'}, 'Applied from the command line.'),
      unread(view),
      findings.length > 0 && section('Findings', stowage.findings(findings)),
      pending.length > 0 && section('Pending changes', h('pre', {}, pending.join('\n'))),
      units.length > 1 && section('Order', stowage.graph(units.map(node), orderOf(view))),
      units.length > 0 && section('Units', table(units))));
  };

  /** Draws only what has changed, so that a selection on the page lasts. */
  const follower = draw => {
    let last = '';
    return async (address, stillWanted = () => true) => {
      const response = await fetch(address);
      const text = await response.text();
      if (!response.ok) throw new Error(text);
      if (text !== last && stillWanted()) draw(JSON.parse(last = text));
    };
  };
  const [overview, project] = [drawOverview, drawProject].map(follower);

  const loadProject = () => {
    const id = chosen();
    return id ? project(`project?${encodeURIComponent(id)}`, () => id === chosen()) : undefined;
  };
  const attempt = async work => {
    try {
      await work();
      trouble.hidden = true;
    } catch (error) {
      trouble.textContent = `This may be out of date. ${error instanceof TypeError ? 'stowage ui does not answer.' : error.message}`;
      trouble.hidden = false;
    }
  };
  const keepAsking = async () => {
    const started = performance.now();
    if (!document.hidden) await attempt(() => overview('projects').then(loadProject));
    // A large cluster is asked less often.
    setTimeout(keepAsking, Math.max(PAUSE, 2 * (performance.now() - started)));
  };

  document.getElementById('page').replaceChildren(title, trouble,
    h('div', {class: 'split'}, h('div', {}, h('div', {class: 'filters'}, search), list), detail));
  addEventListener('hashchange', () => {
    drawList();
    attempt(loadProject);
  });
  keepAsking();
}
