// An ESLint rule against circles of imports in src/, between files and between folders. Imports of types count too,
// which the published rules leave out: they load nothing, but a reader must follow them all the same.
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import ts from 'typescript';

const SOURCE = resolve(import.meta.dirname, '../src');

const folderOf = (file) => file.split(sep)[0];
const targetOf = (file, specifier) => join(dirname(file), specifier.replace(/\.js$/, '.ts'));

/** From each file, and from each folder, to those that it imports. */
function readImports() {
  const imports = new Map();
  const add = (from, to) => from !== to && imports.set(from, (imports.get(from) ?? new Set()).add(to));
  for (const file of readdirSync(SOURCE, { recursive: true }).filter((name) => name.endsWith('.ts'))) {
    const { importedFiles } = ts.preProcessFile(readFileSync(join(SOURCE, file), 'utf8'));
    for (const { fileName } of importedFiles.filter(({ fileName }) => fileName.startsWith('.'))) {
      add(file, targetOf(file, fileName));
      add(folderOf(file), folderOf(targetOf(file, fileName)));
    }
  }
  return imports;
}

function wayBetween(imports, from, to, seen = new Set()) {
  if (from === to) return [to];
  if (seen.has(from)) return undefined;
  seen.add(from);
  for (const next of imports.get(from) ?? []) {
    const way = wayBetween(imports, next, to, seen);
    if (way) return [from, ...way];
  }
  return undefined;
}

let imports;

export const noCircles = {
  create(context) {
    imports ??= readImports();
    const file = relative(SOURCE, context.filename);
    const check = (node) => {
      if (!node.source?.value?.startsWith('.')) return;
      const target = targetOf(file, node.source.value);
      const level = folderOf(target) === folderOf(file) ? (path) => path : folderOf;
      const way = wayBetween(imports, level(target), level(file));
      if (way)
        context.report({ node, message: `This closes a circle: ${[level(file), ...way].join(' → ')}.` });
    };
    return { 'ImportDeclaration, ImportExpression, ExportNamedDeclaration, ExportAllDeclaration': check };
  },
};
