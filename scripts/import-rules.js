// ESLint rules that keep imports pointing one way. Imports of types count too, which the published rules leave out:
// they load nothing, but a reader must follow them all the same.
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import ts from 'typescript';

const SOURCE = resolve(import.meta.dirname, '../src');

/** These know no database and no HTTP. */
export const PURE = ['domain', 'proofs', 'formats', 'verifier', 'game-sdk'];
/** Each imports only those before it. `app` is the files at the top of src/. */
const SERVICE = [...PURE, 'database', 'event-store', 'http', 'modules', 'app'];
const OUTSIDE_THE_SERVICE = {
  client: PURE,
  cli: [...PURE, 'client', 'app'],
  web: ['domain', 'proofs', 'formats', 'client'],
};

function placeOf(file) {
  const [folder, name, ...rest] = file.split(sep);
  if (folder === '..') return { folder: name };
  return {
    folder: name ? folder : 'app',
    module: folder === 'modules' ? name : undefined,
    path: rest.join('/'),
  };
}

/** The order of the modules is that of their imports in app.module.ts. */
function moduleOrder() {
  const app = readFileSync(join(SOURCE, 'app.module.ts'), 'utf8');
  return [...app.matchAll(/'\.\/modules\/([\w-]+)\/index\.js'/g)].map(([, name]) => name);
}

function faultOf(file, target) {
  const [from, to] = [placeOf(file), placeOf(target)];
  if (!SERVICE.includes(to.folder) && !(to.folder in OUTSIDE_THE_SERVICE)) return undefined;
  const allowed =
    OUTSIDE_THE_SERVICE[from.folder] ?? SERVICE.slice(0, Math.max(SERVICE.indexOf(from.folder), 0));
  if (to.folder !== from.folder && !allowed.includes(to.folder))
    return `Imports point one way: ${from.folder} may import ${allowed.join(', ') || 'no other folder'}.`;
  if (!to.module || to.module === from.module) return undefined;
  if (to.path !== 'index.ts') return `Import the module ${to.module} through its index.ts.`;
  const order = moduleOrder();
  if (from.module && order.indexOf(to.module) > order.indexOf(from.module))
    return `The module ${from.module} may import only those before it in app.module.ts, and ${to.module} comes later.`;
  return undefined;
}

const targetOf = (file, specifier) => join(dirname(file), specifier.replace(/\.js$/, '.ts'));

function readImports() {
  const files = readdirSync(SOURCE, { recursive: true }).filter((name) => name.endsWith('.ts'));
  return new Map(
    files.map((file) => {
      const { importedFiles } = ts.preProcessFile(readFileSync(join(SOURCE, file), 'utf8'));
      const own = importedFiles.filter(({ fileName }) => fileName.startsWith('.'));
      return [file, own.map(({ fileName }) => targetOf(file, fileName))];
    }),
  );
}

let imports;

function wayBetween(from, to, seen = new Set()) {
  if (from === to) return [to];
  if (seen.has(from)) return undefined;
  seen.add(from);
  for (const next of (imports ??= readImports()).get(from) ?? []) {
    const way = wayBetween(next, to, seen);
    if (way) return [from, ...way];
  }
  return undefined;
}

function circleOf(file, target) {
  const way = wayBetween(target, file);
  return way && `This closes a circle: ${[file, ...way].join(' → ')}.`;
}

function ruleOf(judge) {
  return {
    create(context) {
      const file = relative(SOURCE, context.filename);
      const check = (node) => {
        const specifier = node.source?.value;
        const message = specifier?.startsWith('.') && judge(file, targetOf(file, specifier));
        if (message) context.report({ node, message });
      };
      return {
        'ImportDeclaration, ImportExpression, TSImportType, ExportNamedDeclaration, ExportAllDeclaration':
          check,
      };
    },
  };
}

export const importRules = { 'in-order': ruleOf(faultOf), 'no-circles': ruleOf(circleOf) };
