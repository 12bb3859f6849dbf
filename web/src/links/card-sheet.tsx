import { Download, Printer } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { useLeague } from '../data/league.js';
import { Button } from '../ui/button.js';
import { Card } from '../ui/card.js';
import { Pager } from '../ui/pager.js';
import { saveFile } from '../ui/save-file.js';
import { counted, figure } from '../ui/words.js';
import { LinkCard } from './link-card.js';
import { linksCsv } from './links-csv.js';
import type { SignInLink } from './sign-in-links.js';

/** Twelve sheets of paper. */
const CARDS_AT_A_TIME = 120;

export function CardSheet({ links }: { links: SignInLink[] }): JSX.Element {
  const { league } = useLeague();
  const [first, setFirst] = useState(0);
  const [kept, setKept] = useState(false);
  const end = Math.min(links.length, first + CARDS_AT_A_TIME);

  useEffect(() => {
    if (kept) return;
    const askFirst = (event: Event): void => event.preventDefault();
    addEventListener('beforeunload', askFirst);
    return () => removeEventListener('beforeunload', askFirst);
  }, [kept]);

  const keep = (how: () => void) => (): void => {
    setKept(true);
    how();
  };
  const saveCsv = (): void =>
    saveFile(`${league.slug}-links.csv`, new Blob([linksCsv(links)], { type: 'text/csv' }));

  return (
    <Card
      title={counted(links.length, 'new link')}
      lead="Print or save them now. They cannot be shown again."
      aside={
        <div class="actions">
          <Button look="primary" icon={Printer} onClick={keep(() => print())}>
            Print the cards
          </Button>
          <Button icon={Download} onClick={keep(saveCsv)}>
            Save as CSV
          </Button>
        </div>
      }
    >
      <div class="card-sheet">
        {links.slice(first, end).map((link) => (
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
