import { CalendarPlus, LockKeyhole, LockKeyholeOpen, Trash2 } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { LeagueSettings } from '../../../src/client/index.js';
import { useLeague, useShowsPoints } from '../data/league.js';
import { useAction } from '../data/use-action.js';
import { DeleteLeagueDialog } from '../leagues/delete-league-dialog.js';
import { NewTermDialog } from '../leagues/new-term-dialog.js';
import { SettingsFields } from '../leagues/settings-fields.js';
import { useSettingsDraft } from '../leagues/use-settings-draft.js';
import { addressForLinks } from '../links/sign-in-links.js';
import { NewBoardButton } from '../scores/boards-tab.js';
import { Button, LinkButton } from '../ui/button.js';
import { Card } from '../ui/card.js';
import { CopyButton } from '../ui/copy-button.js';
import { TextField } from '../ui/fields.js';
import { Form } from '../ui/form.js';
import { ErrorNotice } from '../ui/notice.js';
import { toast } from '../ui/toasts.js';

export function SettingsTab(): JSX.Element {
  const { api, league, offered, scoreBoards, scoresOnly, me, may, link, showLeague } = useLeague();
  const showsPoints = useShowsPoints();
  const [startingTerm, setStartingTerm] = useState(false);
  const [deleting, setDeleting] = useState(false);
  const draft = useSettingsDraft(league);
  const [title, setTitle] = useState<string>();
  const closing = useAction();
  const { closed } = league;

  async function configure(
    settings: Partial<LeagueSettings> & { title?: string | null },
    done: string,
  ): Promise<void> {
    showLeague(await api.configure(settings));
    toast(done);
  }

  async function save(): Promise<void> {
    await configure(
      { ...draft.changes, title: title === undefined ? undefined : title.trim() || null },
      'The settings were saved.',
    );
    draft.onSaved();
    setTitle((latest) => (latest === title ? undefined : latest));
  }

  return (
    <div class="split">
      <Card title={`Settings of ${league.slug}`}>
        <Form
          onSubmit={save}
          footer={({ busy }) => (
            <Button submit look="primary" busy={busy}>
              Save
            </Button>
          )}
        >
          <TextField
            label="Title"
            name="title"
            optional
            value={title ?? league.title ?? ''}
            onInput={(event) => setTitle(event.currentTarget.value)}
          />
          <SettingsFields {...draft} {...{ scoresOnly, scoreBoards, showsPoints }} />
        </Form>
      </Card>
      <div class="stack">
        <Card
          title={closed ? 'This league is closed' : scoresOnly ? 'End the league' : 'End the term'}
          lead={
            scoresOnly
              ? 'A closed league takes no more runs, and its boards stay on show.'
              : offered.length === 0
                ? 'A closed league takes no new results, joins or tournament entries, and its board stays on show.'
                : 'A closed league takes no new bids, joins or tournament entries. Its open games run to their end, and its board stays on show.'
          }
        >
          <ErrorNotice error={closing.error} />
          <div class="actions">
            <Button
              icon={closed ? LockKeyholeOpen : LockKeyhole}
              busy={closing.busy}
              onClick={() =>
                closing.run(() =>
                  configure({ closed: !closed }, closed ? 'The league is open.' : 'The league is closed.'),
                )
              }
            >
              {closed ? 'Reopen the league' : 'Close the league'}
            </Button>
            {closed && may.createLeagues && (
              <Button look="danger" icon={Trash2} onClick={() => setDeleting(true)}>
                Delete the league
              </Button>
            )}
          </div>
        </Card>
        {league.public && (
          <Card title="On another site" lead="The top ten, in a frame that refreshes itself and uses no key.">
            <div class="actions">
              <CopyButton
                text={`<iframe src="${addressForLinks(me)}v1/leagues/${league.slug}/embed" title="Leaderboard" width="360" height="480"></iframe>`}
              >
                Copy the HTML
              </CopyButton>
            </div>
          </Card>
        )}
        {!scoresOnly && (
          <Card
            title="The next term"
            lead={`A new league with the same names, in which everybody starts again.${may.createLeagues ? '' : ' Only the admin can create one.'}`}
          >
            {may.createLeagues && (
              <div class="actions">
                <Button icon={CalendarPlus} onClick={() => setStartingTerm(true)}>
                  Start a new term
                </Button>
                <LinkButton look="quiet" href={link('leagues')}>
                  All leagues
                </LinkButton>
              </div>
            )}
          </Card>
        )}
        {!scoresOnly && scoreBoards.length === 0 && (
          <div class="actions">
            <NewBoardButton look="quiet" />
          </div>
        )}
      </div>
      {deleting && <DeleteLeagueDialog onClose={() => setDeleting(false)} />}
      {startingTerm && <NewTermDialog onClose={() => setStartingTerm(false)} />}
    </div>
  );
}
