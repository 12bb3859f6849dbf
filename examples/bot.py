#!/usr/bin/env python3
"""A playledger bot, in Python's standard library alone. Make the play_ functions better.

  python3 bot.py http://127.0.0.1:3000 --code K7M-Q2X-9PD --name Ada   join, and take your turns
  python3 bot.py http://127.0.0.1:3000 --practise word-zap             later runs need no code
  python3 bot.py SIGN_IN_LINK                                          if you were given a link
  playledger match --kind word-zap 'python3 bot.py' builtin:2          try it at home

Its key and its last receipt are kept in bot.json. Keep that file to yourself.
With no address it plays by PLAYLEDGER_URL and PLAYLEDGER_KEY, and keeps no file.
"""
import argparse
import http.client
import itertools
import json
import os
import random
import secrets
import time
import urllib.error
import urllib.request


def play_dilemma(mine, theirs):
    """The prisoner's dilemma. Each list holds the choices so far: "cooperate" or "defect". This is tit for tat."""
    return theirs[-1] if theirs else "cooperate"


def play_duel(mine, theirs):
    """Rock-Paper-Scissors. Each list holds the hands thrown so far."""
    return random.choice(["rock", "paper", "scissors"])


def play_code_break(guesses):
    """Each guess so far is like {"guess": "012", "correct": 1, "misplaced": 0}."""
    tried = [guess["guess"] for guess in guesses]
    return random.choice([code for code in map("".join, itertools.permutations("0123456789", 3)) if code not in tried])


def play_word_zap(letters, words):
    """A word from your letters, or None to pass."""
    short = (word for word in words if len(word) <= 3)
    return next((word for word in short if all(word.count(letter) <= letters.count(letter) for letter in word)), None)


def play_other(game, seat):
    """Any other game, with any number of seats. game["view"] is what your seat sees, and seats count from 0."""
    return random.choice(game["legalMoves"])


# Nothing below needs to change.


class Refused(Exception):
    def __init__(self, problem):
        super().__init__(problem["detail"])
        self.code = problem["code"]


class Bot:
    def __init__(self, url, path):
        self.url, self.path, self.words = url.rstrip("/"), path, None
        self.kept = {}
        if path and os.path.exists(path):
            with open(path) as file:
                self.kept = json.load(file)

    def keep(self, **more):
        self.kept.update(more)
        if not self.path:
            return
        with open(os.open(self.path + ".new", os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "w") as file:
            json.dump(self.kept, file)
        os.replace(self.path + ".new", self.path)

    def send(self, path, body=None, once=None):
        """Every try has the same Idempotency-Key, so a write acts once, however often it is sent."""
        headers = {"Content-Type": "application/json", "Idempotency-Key": once or secrets.token_hex(16)}
        if "key" in self.kept:
            headers["Authorization"] = "Bearer " + self.kept["key"]
        request = urllib.request.Request(self.url + path, None if body is None else json.dumps(body).encode(), headers)
        for tries in itertools.count():
            try:
                with urllib.request.urlopen(request, timeout=40) as answer:
                    return answer.read().decode()
            except urllib.error.HTTPError as error:
                if error.code not in (429, 502, 503, 504):
                    raise Refused(json.load(error)) from None
            except (OSError, http.client.HTTPException) as error:
                print("No answer, so trying again:", error)
            time.sleep(min(5, 0.1 * 2 ** min(tries, 6)))

    def ask(self, path, body=None):
        answer = json.loads(self.send("/v1/leagues/" + self.kept["league"] + path, body))
        if "receipt" in answer:
            self.keep(receipt=answer["receipt"])
        return answer

    def join(self, code, name):
        self.keep(joining=self.kept.get("joining", secrets.token_hex(16)))
        joined = json.loads(self.send("/v1/joins", {"code": code, "name": name}, self.kept["joining"]))
        self.keep(key=joined["key"], league=joined["league"], player=joined["player"]["id"], receipt=joined["receipt"])
        print("Joined", joined["league"], "as", name, flush=True)

    def sign_in(self, key):
        self.kept["key"] = key
        me = json.loads(self.send("/v1/me"))
        self.keep(league=me["league"], player=me["playerId"])

    def choose(self, game):
        seat = [seat["playerId"] for seat in game["seats"]].index(self.kept["player"])
        if game["kind"] == "dilemma":
            rounds = game["view"]["rounds"]
            return {"choice": play_dilemma([both[seat] for both in rounds], [both[1 - seat] for both in rounds])}
        if game["kind"] == "rock-paper-scissors-duel":
            throws = game["view"]["throws"]
            return {"hand": play_duel([hands[seat] for hands in throws], [hands[1 - seat] for hands in throws])}
        if game["kind"] == "code-break":
            return {"guess": play_code_break(game["moves"])}
        if game["kind"] == "word-zap":
            self.words = self.words or self.send("/v1/dictionaries/english").split()
            word = play_word_zap(game["seats"][seat]["letters"], self.words)
            return {"word": word} if word else {"pass": True}
        return play_other(game, seat)

    def take_turns(self, game):
        try:
            while self.kept["player"] in game["toMove"]:
                game = self.ask(f"/games/{game['id']}/moves", {"move": self.choose(game), "turn": game["turn"]})
        except Refused as refusal:
            if refusal.code not in ("game-over", "stale-turn", "not-your-turn", "not-seated"):
                raise

    def begin(self, kind, seats):
        if kind in ("code-break", "rock-paper-scissors"):
            return self.ask("/games", {"kind": kind, "bid": 1})
        return self.ask("/queue", {"kind": kind, "nonce": secrets.token_hex(16), **({"seats": seats} if seats else {})})

    def play(self, kind, seats, games):
        own = None
        while games != 0:
            own = own or (kind and self.begin(kind, seats))
            for game in self.ask("/turns?wait=" + ("1" if own else "25"))["items"]:
                self.take_turns(game)
            own = own and self.ask("/games/" + own["id"])
            if own and own["deadline"] is None:
                print(", ".join(f"{seat['name']}: {seat.get('result', 'no game')}" for seat in own["seats"]), flush=True)
                own, games = None, games - 1


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("url", nargs="?")
    parser.add_argument("--code", help="the code from your organiser")
    parser.add_argument("--name", help="your name on the leaderboard")
    parser.add_argument("--practise", metavar="KIND", help="keep a game of this kind open")
    parser.add_argument("--seats", type=int, help="how many play in it (default: the game's fewest)")
    parser.add_argument("--games", type=int, default=-1, help="stop after so many of those")
    parser.add_argument("--file", default="bot.json", help="where to keep the key")
    flags = parser.parse_args()
    url, _, key = (flags.url or os.environ.get("PLAYLEDGER_URL", "")).partition("#key=")
    if not flags.url:
        key = key or os.environ.get("PLAYLEDGER_KEY")
        if not (url and key):
            parser.error("give an address or a sign-in link, or set PLAYLEDGER_URL and PLAYLEDGER_KEY")
    bot = Bot(url, flags.file if flags.url else None)
    if "key" not in bot.kept and not key and not (flags.code and flags.name):
        parser.error("the first run needs a sign-in link, or --code and --name")
    try:
        if key:
            bot.sign_in(key)
        elif "key" not in bot.kept:
            bot.join(flags.code, flags.name)
        bot.play(flags.practise, flags.seats, flags.games)
    except Refused as refusal:
        parser.exit(1, f"Refused: {refusal}\n")
    except KeyboardInterrupt:
        pass
