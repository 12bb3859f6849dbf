import { defineConfig } from 'vite';

export default defineConfig({
  base: './',
  build: {
    outDir: '../dist/web',
    emptyOutDir: true,
    // The content security policy takes no font or script from a data: address.
    assetsInlineLimit: 0,
  },
});
