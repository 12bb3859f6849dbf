import { Download, Printer } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { useLeague } from '../data/league.js';
import { Button } from '../ui/button.js';
import { Card } from '../ui/card.js';
import { FormDialog } from '../ui/dialog.js';
import { Pager } from '../ui/pager.js';
import { saveFile } from '../ui/save-file.js';
import { Loaded } from '../ui/states.js';
import { counted, figure } from '../ui/words.js';
import { LinkCard } from './link-card.js';
import { linksCsv } from '../../../src/formats/links-csv.js';
import { forgetLinks, type MadeLink, markSaved } from './made-links.js';
import { type NamedLink, useLinksInForce } from './use-links-in-force.js';

/** Twelve sheets of paper. */
const CARDS_AT_A_TIME = 120;
const BY_NAME = new Intl.Collator(undefined, { numeric: true });

function Forget({ links }: { links: MadeLink[] }): JSX.Element {
  const [asking, setAsking] = useState(false);
  return (
    <>
      <Button look="quiet" onClick={() => setAsking(true)}>
        Forget them
      </Button>
      {asking && (
        <FormDialog
          title={`Forget ${counted(links.length, 'link')}?`}
          confirm="Forget"
          danger
          onSubmit={() => forgetLinks(new Set(links.map(({ keyId }) => keyId)))}
          onClose={() => setAsking(false)}
        >
          <p>They go on working, but can never be shown again.</p>
        </FormDialog>
      )}
    </>
  );
}

function Cards({ links }: { links: NamedLink[] }): JSX.Element {
  const { league } = useLeague();
  const [wanted, setFirst] = useState(0);
  const first = wanted < links.length ? wanted : 0;
  const shown = links.slice(first, first + CARDS_AT_A_TIME);
  const end = first + shown.length;

  function printShown(): void {
    markSaved(shown);
    print();
  }

  function saveCsv(): void {
    markSaved(links);
    saveFile(`${league.slug}-links.csv`, new Blob([linksCsv(links)], { type: 'text/csv' }));
  }

  return (
    <Card
      title={counted(links.length, 'new link')}
      lead="Print or save them. Once you close this tab or sign out, they cannot be shown again."
      aside={
        <div class="actions">
          <Button look="primary" icon={Printer} onClick={printShown}>
            Print the cards
          </Button>
          <Button icon={Download} onClick={saveCsv}>
            Save as CSV
          </Button>
          <Forget links={links} />
        </div>
      }
    >
      <div class="card-sheet">
        {shown.map((link) => (
          <LinkCard key={link.keyId} {...link} />
        ))}
      </div>
      <Pager
        back={first > 0 ? () => setFirst(first - CARDS_AT_A_TIME) : undefined}
        forward={end < links.length ? () => setFirst(end) : undefined}
      >
        Cards {figure(first + 1)} to {figure(end)}
      </Pager>
    </Card>
  );
}

export function CardSheet({ links }: { links: MadeLink[] }): JSX.Element {
  const news = useLinksInForce(links);
  const sorted = news.inForce.sort((a, b) => BY_NAME.compare(a.holder, b.holder));
  return <Loaded query={news}>{() => <Cards links={sorted} />}</Loaded>;
}
