// An oxlint plugin. Whatever can reach a pixel must give the same bits on every machine.

/** The functions of Math whose results ECMAScript leaves to the implementation. */
export const INEXACT = Object.getOwnPropertyNames(Math).filter((name) =>
  /^(a?(sin|cos|tan)|exp|log|pow|cbrt|hypot|random)/.test(name),
);

const MEND = 'Use the portable functions, or createRandom.';

const isMath = (node) => node?.name === 'Math' || (node?.type === 'MemberExpression' && node.property.name === 'Math');

function create(context) {
  const report = (node, what) => context.report({ node, message: `${what} differs between machines. ${MEND}` });
  const checkKey = (key) => {
    const name = key?.name ?? key?.value;
    if (INEXACT.includes(name)) report(key, `Math.${name}`);
  };
  const checkOperator = (node) => node.operator.startsWith('**') && report(node, 'The ** operator');
  return {
    MemberExpression: ({ object, property }) => isMath(object) && checkKey(property),
    VariableDeclarator: ({ id, init }) => isMath(init) && id.properties?.forEach(({ key }) => checkKey(key)),
    BinaryExpression: checkOperator,
    AssignmentExpression: checkOperator,
  };
}

export default { meta: { name: 'portable' }, rules: { 'exact-maths': { create } } };
