import { FileUp } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';

/** The whole window takes the drop: a near miss would otherwise open the file in place of the page. */
export function DropZone({
  fileName,
  hint,
  onFile,
}: {
  fileName?: string;
  hint: string;
  onFile: (file: File) => void;
}): JSX.Element {
  const [over, setOver] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    const drag = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      setOver(event.type === 'dragover');
      const file = event.dataTransfer.files[0];
      if (event.type === 'drop' && file) onFile(file);
    };
    for (const type of ['dragover', 'dragleave', 'drop'] as const)
      addEventListener(type, drag, { signal: listening.signal });
    return () => listening.abort();
  }, [onFile]);

  return (
    <label class={`drop-zone ${over ? 'over' : ''} ${fileName ? 'filled' : ''}`}>
      <input
        type="file"
        class="unseen"
        onChange={({ currentTarget }) => {
          const file = currentTarget.files?.[0];
          if (file) onFile(file);
          // Lets the same file be chosen again once it has been mended.
          currentTarget.value = '';
        }}
      />
      <FileUp />
      <b>{fileName ?? 'Drop a file here, or choose one'}</b>
      <span class="muted">{fileName ? 'Choose another file' : hint}</span>
    </label>
  );
}
