const ts = require('typescript');

module.exports = {
  process: (source) => ({
    code: ts.transpileModule(source, { compilerOptions: { module: 'commonjs', target: 'es2023' } })
      .outputText,
  }),
};
