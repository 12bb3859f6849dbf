import { defineConfig } from 'vite';

export default defineConfig({
  base: './',
  build: {
    outDir: '../dist/web',
    emptyOutDir: true,
    // The content security policy takes no font or script from a data: address.
    assetsInlineLimit: 0,
    // The page is one script, so that no screen needs the network to open.
    chunkSizeWarningLimit: 600,
  },
});
