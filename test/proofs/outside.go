// Checks playledger's checkpoints and proofs with the code of Go's checksum database. It reads cases as JSON.
package main

import (
	"encoding/hex"
	"encoding/json"
	"fmt"
	"os"
	"strconv"
	"strings"

	"golang.org/x/mod/sumdb/note"
	"golang.org/x/mod/sumdb/tlog"
)

type testCase struct {
	Key, Checkpoint, Older, Hash string
	Position                     int64
	Path, Hashes                 []tlog.Hash
}

func open(key, text string) (tree tlog.Tree, err error) {
	verifier, err := note.NewVerifier(key)
	if err != nil {
		return
	}
	opened, err := note.Open([]byte(text), note.VerifierList(verifier))
	if err != nil {
		return
	}
	lines := strings.Split(opened.Text, "\n")
	if tree.N, err = strconv.ParseInt(lines[1], 10, 64); err == nil {
		tree.Hash, err = tlog.ParseHash(lines[2])
	}
	return
}

func check(given testCase) error {
	tree, err := open(given.Key, given.Checkpoint)
	if err != nil {
		return err
	}
	if given.Older == "" {
		leaf, _ := hex.DecodeString(given.Hash)
		return tlog.CheckRecord(given.Path, tree.N, tree.Hash, given.Position-1, tlog.RecordHash(leaf))
	}
	older, err := open(given.Key, given.Older)
	if err != nil {
		return err
	}
	return tlog.CheckTree(given.Hashes, tree.N, tree.Hash, older.N, older.Hash)
}

func main() {
	var cases []testCase
	if err := json.NewDecoder(os.Stdin).Decode(&cases); err != nil {
		panic(err)
	}
	for _, given := range cases {
		fmt.Println(check(given) == nil)
	}
}
