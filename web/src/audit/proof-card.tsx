import { witness } from '../../../src/client/index.js';
import { Download } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Game, LeagueClient } from '../../../src/client/index.js';
import { checkProof } from '../../../src/proofs/check-proof.js';
import type { ForkEvidence } from '../../../src/proofs/forks.js';
import { NOBLE } from '../../../src/proofs/noble.js';
import { MOST_PROOF_BYTES, parseProofFile } from '../../../src/proofs/proof-files.js';
import { playerIdsOf } from '../../../src/domain/events.js';
import { GAMES_WITHOUT_WORDS } from '../../../src/domain/games/built-in/index.js';
import { eventSentence } from '../../../src/domain/sentences.js';
import { useLeague } from '../data/league.js';
import { useAction } from '../data/use-action.js';
import { commitmentOf, drawsOf } from '../game/draws.js';
import { Button } from '../ui/button.js';
import { Card } from '../ui/card.js';
import { DropZone } from '../ui/drop-zone.js';
import { ErrorNotice, Notice } from '../ui/notice.js';
import { saveJson } from '../ui/save-file.js';
import { useLeagueKey } from './use-league-key.js';

interface Outcome {
  isSound: boolean;
  text: string;
  sentences?: string[];
  evidence?: ForkEvidence;
}

const CHECKER = {
  primitives: NOBLE,
  games: GAMES_WITHOUT_WORDS,
  commitmentOf,
  drawsOf: ({ capacity, seats }: Pick<Game, 'capacity'> & { seats: { nonce?: string }[] }, seed: string) =>
    drawsOf(seed, capacity > 1 ? seats.map(({ nonce = '' }) => nonce) : undefined),
};

async function check(api: LeagueClient, verifierKey: string, dropped: File): Promise<Outcome> {
  const file = dropped.size <= MOST_PROOF_BYTES ? parseProofFile(await dropped.text()) : undefined;
  if (!file)
    return {
      isSound: false,
      text: 'This is no proof, receipt or evidence. For an archive, run playledger verify.',
    };
  if (file.is === 'receipt' && file.proof.checkpoint === undefined)
    return {
      isSound: false,
      text: 'This receipt is not signed, so anybody could have written it. An audit can say whether the history holds it.',
    };
  const { problem, checkpoint, events, unchecked } = checkProof(file, { ...CHECKER, verifierKey });
  if (problem || !checkpoint) return { isSound: false, text: problem?.message ?? '' };
  const now = await witness(api, verifierKey, [checkpoint.note]);
  if ('problem' in now)
    return { isSound: false, text: `The league signed this. ${now.problem.message}`, evidence: now.evidence };
  const ofAGame = `${unchecked ? 'This page lacks its rules, so its moves were not judged.' : 'The game follows the rules.'} Its players’ names are not proven, and it may have been voided later.`;
  const nameless = Object.fromEntries(
    events.flatMap(playerIdsOf).map((id) => [id, `Player ${id.slice(0, 8)}`]),
  );
  const page = { names: { ...nameless, ...(file.is === 'game' && file.proof.names) }, texts: {} };
  return {
    isSound: true,
    text: `The league signed this, and today’s history still holds it. ${file.is === 'game' ? ofAGame : ''}`,
    sentences: events.map((event) => eventSentence(event, page)),
  };
}

export function ProofCard(): JSX.Element {
  const { api } = useLeague();
  const { verifierKey } = useLeagueKey();
  const action = useAction();
  const [checked, setChecked] = useState<Outcome & { name: string }>();
  const { evidence, sentences = [] } = checked ?? {};
  function onFile(file: File): void {
    setChecked(undefined);
    action.run(async () => setChecked({ ...(await check(api, verifierKey, file)), name: file.name }));
  }
  return (
    <Card
      title="Check a proof"
      lead="Your browser does the checking, with the key that it first saw for this league."
    >
      <DropZone
        fileName={checked?.name}
        hint="A saved proof, a signed receipt or evidence of a fork."
        onFile={onFile}
      />
      <ErrorNotice error={action.error} />
      <div role="status" class="stack">
        {checked && <Notice tone={checked.isSound ? 'good' : 'bad'}>{checked.text}</Notice>}
        {evidence && (
          <Button icon={Download} onClick={() => saveJson(`${api.slug}-evidence.json`, evidence)}>
            Save the evidence
          </Button>
        )}
        {sentences.length > 0 && (
          <ol class="rows">
            {sentences.map((sentence, at) => (
              <li key={at} class="notice-row">
                {sentence}
              </li>
            ))}
          </ol>
        )}
      </div>
    </Card>
  );
}
