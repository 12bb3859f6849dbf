#!/usr/bin/env bash
# Installs the package outside the checkout as a user would, from its tarball and from a git URL, and tries each.
# Run it after a build. The tarball holds that build; the git URL holds the last commit, and npm builds it.
set -euo pipefail

checkout=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
server=
trap '[ -z "$server" ] || { kill "$server"; wait "$server"; } || true; rm -rf "$scratch"' EXIT
unset DATABASE_URL HOST PORT "${!PLAYLEDGER_@}"

fail() {
  echo "check-install: $*" >&2
  exit 1
}

start_server() {
  : >serve.out
  node_modules/.bin/playledger serve --port 0 "$@" >serve.out 2>serve.err &
  server=$!
  for _ in $(seq 600); do
    url=$(grep -o -m 1 'http://127\.0\.0\.1:[0-9]*' serve.out | head -n 1) && return
    kill -0 "$server" 2>/dev/null || break
    sleep 0.2
  done
  cat serve.err >&2
  fail 'serve printed no address'
}

check_page() {
  node --input-type=module - "$url" <<'JS'
async function get(path, type) {
  const response = await fetch(new URL(path, process.argv[2]));
  const got = `${response.status} ${response.headers.get('content-type')}`;
  if (!response.ok || !got.includes(type)) throw new Error(`${path} answered ${got}`);
  return response.text();
}

await get('/health', 'json');
const assets = (await get('/', 'html')).match(/(?<=(?:src|href)=")[^"]*assets\/[^"]+/g) ?? [];
if (!assets.some((path) => path.endsWith('.js'))) throw new Error('The page names no script.');
for (const path of assets) await get(path, { js: 'javascript', css: 'css' }[path.split('.').at(-1)] ?? '');
JS
}

check_client() {
  node --input-type=module - "$url" <<'JS'
import { readFileSync } from 'node:fs';
import { Playledger } from 'playledger/client';

const key = readFileSync('playledger-data/admin.key', 'utf8').trim();
const { slug } = await new Playledger({ url: process.argv[2], key }).league().get();
if (slug !== 'main') throw new Error(`The client read the league ${slug}.`);
JS
}

check_own_game() {
  node_modules/.bin/playledger check-game "$1" --plays 5 >check.out || fail "check-game said: $(cat check.out)"
  node --input-type=module - "$url" <<'JS'
import { readFileSync } from 'node:fs';
import { Playledger } from 'playledger/client';
import { checkGame } from 'playledger/game';

if (typeof checkGame !== 'function') throw new Error('playledger/game has no checkGame.');
const key = readFileSync('playledger-data/admin.key', 'utf8').trim();
const client = new Playledger({ url: process.argv[2], key });
const league = client.league((await client.createLeague('own')).slug);
const players = [await league.addPlayer('Ada'), await league.addPlayer('Bob')];
let game = await league.placeBid({ kind: 'connect-four', playerId: players[0].id, bid: 10, seats: 2 });
game = await league.joinGame(game.id, players[1].id);
for (const column of [0, 1, 0, 1, 0, 1, 0]) game = await league.makeMove(game.id, { column }, { playerId: game.turnOf });
if (game.seats[0].points !== 110) throw new Error(`Connect Four ended as ${JSON.stringify(game.seats)}.`);
JS
  node_modules/.bin/playledger archive --league own --output own.ndjson
  node_modules/.bin/playledger verify own.ndjson --games "$1" >verify.out || fail "verify said: $(cat verify.out)"
}

check_play() {
  printf 'Ada King\n0 0 0 0 100\n' >players.txt
  printf '%s\n' play 'Ada King' 10 r p quit | node_modules/.bin/playledger play >play.out
  grep -q 'you chose paper' play.out || fail "play did not play: $(cat play.out)"
  grep -Eqx '1 (1 0 0 110|0 1 0 90|0 0 1 100)' output.txt || fail "play saved: $(cat output.txt)"
}

check_match() {
  # The bot's --file, which it does not use here, marks its process as ours.
  local tmp bot before
  tmp=$(mktemp -d "$scratch/tmp.XXXXXX")
  bot="python3 node_modules/playledger/examples/bot.py --file $tmp/bot.json"
  : >match.out
  before=$(ls -A)
  TMPDIR=$tmp node_modules/.bin/playledger match --kind rock-paper-scissors-duel --count 2 "$bot" builtin:2 \
    >match.out 2>&1 || fail "match said: $(cat match.out)"
  grep -q 'finished, with 2 players' match.out && ! grep -q 'on time' match.out || fail "match said: $(cat match.out)"
  [ -z "$(ls -A "$tmp")" ] && [ "$(ls -A)" = "$before" ] || fail "match left files: $(ls -A "$tmp" .)"
  ! pgrep -f -- "--file $tmp/" >/dev/null || fail 'match left its bot running'
}

check_install() {
  echo "Installing from $1"
  cd "$(mktemp -d "$scratch/user.XXXXXX")"
  echo '{ "private": true }' >package.json
  npm install --no-audit --no-fund --loglevel=error "${@:2}"

  # The example goes to a folder with no package.json or node_modules in or above it.
  game=$(mktemp -d "$scratch/games.XXXXXX")/connect-four.js
  cp node_modules/playledger/examples/connect-four.js "$game"

  start_server --games "$game"
  check_page
  check_client
  check_own_game "$game"
  kill "$server"
  wait "$server" || fail 'serve did not exit with 0 on SIGTERM'
  server=
  check_play
  check_match
  echo "From $1: serve, the page, the client, a game of one's own, play and match work."
}

[ -f "$checkout/dist/web/index.html" ] || fail 'there is no build. Run npm run build first.'

(cd "$checkout" && npm pack --ignore-scripts --loglevel=error --pack-destination "$scratch")

check_install 'the tarball' "$scratch"/playledger-*.tgz
check_install 'a git URL' --allow-git=all "git+file://$checkout#$(git -C "$checkout" rev-parse HEAD)"
