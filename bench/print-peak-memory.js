// Loaded with --import into a command whose memory is measured.
process.on('exit', () => console.error(`peak ${process.resourceUsage().maxRSS} KiB`));
