// The page of a plan, a check or an apply.
{
  const {h, badge, section, data: report} = stowage;
  const FEW = 60;
  const filter = {text: '', unit: '', off: new Set()};
  const lists = h('div', {});
  const texts = new Map();

  const matches = (thing, unitName) => {
    if (!filter.text) return true;
    if (!texts.has(thing)) texts.set(thing, `${unitName} ${JSON.stringify(Object.values(thing))}`.toLowerCase());
    return texts.get(thing).includes(filter.text);
  };

  const refresh = () => {
    const chosen = report.units.find(unit => unit.id === filter.unit);
    const findings = report.findings.filter(finding =>
      !filter.off.has(finding.severity) && (!chosen || finding.unit === chosen.name) && matches(finding, ''));
    const whole = !filter.text && filter.off.size === 0;
    const units = (chosen ? [chosen] : report.units)
      .map(unit => [unit, unit.changes.filter(change => !filter.off.has(change.action) && matches(change, unit.id))])
      .filter(([unit, shown]) => shown.length > 0 || (whole && unit.status !== 'unchanged'));
    const open = units.length === 1 || units.reduce((sum, [, shown]) => sum + shown.length, 0) <= FEW;
    lists.replaceChildren(h('div', {},
      findings.length > 0 && section('Findings', stowage.findings(findings)),
      units.length > 0 && section('Changes', units.map(([unit, shown]) => stowage.changes(unit, shown, {open, whole}))),
      findings.length + units.length === 0 && h('p', {class: 'faint'}, 'Nothing to show.')));
  };

  const toggle = (word, number) => number > 0 && h('button', {
    class: `badge ${word}`, 'aria-pressed': 'true',
    click: event => {
      if (!filter.off.delete(word)) filter.off.add(word);
      event.currentTarget.setAttribute('aria-pressed', String(!filter.off.has(word)));
      refresh();
    },
  }, `${number} ${word}`);

  const node = unit => {
    const counts = Object.entries(unit.counts).filter(([, number]) => number > 0);
    const blocked = report.findings.some(finding =>
      finding.unit === unit.name && ['error', 'refusal'].includes(finding.severity));
    const tone = blocked || unit.status === 'failed' ? 'failed'
      : unit.status === 'unchanged' ? 'unchanged'
      : {install: 'create', delete: 'delete'}[unit.operation] ?? 'update';
    const detail = counts.map(([action, number]) => `${number} ${action}`).join(', ') || unit.status;
    return {id: unit.id, label: unit.name, detail, tone};
  };

  document.title = `Stowage ${report.command} ${report.project}`;
  document.getElementById('page').replaceChildren(h('div', {},
    h('header', {class: 'top'},
      h('p', {class: 'brand'}, `stowage ${report.command}`),
      h('h1', {}, report.project, badge(report.status)),
      h('p', {}, report.summary),
      report.status === 'pending' && report.digest && h('p', {class: 'faint'},
        'To apply exactly this plan, add ', h('code', {}, `--expect ${report.digest}`))),
    report.units.length > 1 && section('Order', stowage.graph(report.units.map(node), report.order, id => {
      filter.unit = id;
      refresh();
    })),
    h('div', {class: 'filters'},
      h('input', {type: 'search', placeholder: 'Filter by unit, object, field or rule', 'aria-label': 'Filter',
        input: event => {
          filter.text = event.target.value.trim().toLowerCase();
          refresh();
        }}),
      Object.entries(report.counts).map(([action, number]) => toggle(action, number)),
      [...Map.groupBy(report.findings, finding => finding.severity)].map(([word, list]) => toggle(word, list.length))),
    lists,
    report.notRehearsed.length > 0 &&
      section('Not rehearsed', h('ul', {}, report.notRehearsed.map(gap => h('li', {}, gap))))));
  refresh();
}
