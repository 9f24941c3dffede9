// One unit's changes, with their fields.
{
  const {h, badge, place} = stowage;
  const tones = {'+': 'create', '-': 'delete'};

  const value = (tone, sign, shown) => shown !== null &&
    h('div', {class: `line ${tone}`}, sign, shown === '(hidden)' ? shown : JSON.stringify(shown));

  const field = ({path, before, after, lines, random}) => h('div', {class: 'field'},
    h('div', {class: 'path'}, path, random && badge('note', 'differs at every render')),
    value('delete', '- ', before),
    value('create', '+ ', after),
    lines.map(line => h('div', {class: `line ${tones[line[0]] ?? 'faint'}`}, line)));

  const change = one => {
    const brief = one.action !== 'update' && one.action !== 'recreate';
    return h('div', {class: 'change'},
      h('div', {class: 'head'},
        badge(one.action), h('code', {}, one.object),
        brief && h('span', {class: 'faint'}, one.summary.join('; ')),
        h('span', {class: 'faint file', title: place(one)}, place(one))),
      !brief && one.summary.length + one.migration.length > 0 && h('div', {class: 'field'},
        one.summary.map(line => h('div', {class: line.startsWith('narrows') ? 'line delete' : 'line'}, line)),
        one.migration.map(step => h('div', {class: 'line update'}, `then     ${step}`))),
      one.fields.map(field));
  };

  const row = (tone, word, subject, remark) => h('div', {class: 'change'},
    h('div', {class: 'head'}, badge(tone, word), h('code', {}, subject), h('span', {class: 'faint'}, remark)));

  /** `shown` are those of the unit's changes that pass the filter; with `whole`, its hooks and steps follow. */
  stowage.changes = (unit, shown, {open, whole}) => {
    const body = () => h('div', {},
      shown.map(change),
      whole && unit.hooks.map(hook => row('note', 'hook', hook.object, hook.event)),
      whole && unit.steps.map(({step, result, cause}) =>
        row(result === 'assumed' ? 'note' : 'failed', result, step, cause && `because ${cause} failed`)),
      whole && unit.notes && h('pre', {}, unit.notes));
    // A platform has thousands of rows, so each unit's are made when it is first opened.
    const details = h('details', {class: 'unit', open, toggle: () => details.children.length > 1 || details.append(body())},
      h('summary', {},
        h('strong', {}, unit.name),
        h('span', {class: 'faint'}, [unit.namespace, unit.operation !== 'none' && unit.operation, unit.chart].filter(Boolean).join(' · ')),
        h('span', {class: 'counts'},
          unit.status === 'failed' && badge('failed'),
          Object.entries(unit.counts).map(([action, number]) => number > 0 && badge(action, `${number} ${action}`)),
          unit.hooks.length > 0 && badge('note', stowage.count(unit.hooks.length, 'hook')))),
      open && body());
    return details;
  };
}
