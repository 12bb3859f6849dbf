/** A players.txt: each name, then played, won, lost, tied and points. */
export const SAMPLE = `Amber Otter
24 15 7 2 265
Cobalt Heron
19 12 6 1 220
Velvet Lynx
21 11 8 2 185
Jade Gecko
12 7 4 1 150
Copper Fox
16 8 7 1 130
Indigo Wren
9 5 4 0 115
Silver Badger
0 0 0 0 100
Maple Hare
14 6 7 1 85
Coral Puffin
11 4 6 1 60
Misty Yak
8 2 6 0 35
`;
